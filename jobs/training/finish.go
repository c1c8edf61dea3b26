package training

import (
	"errors"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/naming"
	"github.com/polyshelf/polyshelf/model/shelving"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// labelling is a book's final topics.
type labelling struct {
	Labels model.Labels
	Slots  [][]byte
}

// outcome is the finished lexicon, with the place in it of each learned topic that
// some book backed in the end.
type outcome struct {
	Lexicon *model.Lexicon
	Places  map[int32]int32
}

// Families are by batch.
const (
	// learned holds the topics that either method leaves for the stages that finish a run.
	learned    artifact[[]model.DCM]     = "learned/"
	labellings artifact[[]labelling]     = "labellings/"
	finished   artifact[outcome]         = "finished/"
	profiles   artifact[[]model.Profile] = "profiles/"
)

func (r *run) finishing() []Stage {
	return []Stage{
		r.stage("label", "Giving every word its topic", r.batchCount(), 0.23, r.label),
		r.stage("draft", "Describing the topics", r.parts, 0.023, r.draft),
		r.stage("measure", "Measuring the topics", r.batchCount(), 0.03, r.measure),
		r.stage("name", "Naming and grouping the topics", 1, 0.045, r.name),
		r.stage("profile", "Describing the books", r.batchCount(), 0.027, r.profile),
		r.stage("shelve", "Shelving the books", r.batchCount(), 0.08, r.shelve),
	}
}

func (r *run) label(t *task) error {
	type needs struct {
		encoder  *vocabulary.Encoder
		labeller shelving.Labeller
		repeats  []bool
	}
	n, err := once(t, func() (needs, error) {
		topics, err := learned.load(t)
		if err != nil {
			return needs{}, err
		}
		lexicon, err := r.lexicon(t, topics)
		if err != nil {
			return needs{}, err
		}
		k, err := kin.load(t)
		if err != nil {
			return needs{}, err
		}
		return needs{vocabulary.NewEncoder(&lexicon.Vocabulary), shelving.NewLabeller(lexicon), k.Repeats}, nil
	})
	if err != nil {
		return err
	}
	var batch []labelling
	used := r.newUsage()
	err = r.texts(t, func(book *model.Book, position int, tokens *text.Tokens) {
		d, origins := n.encoder.Encode(tokens, book.Language)
		labels := n.labeller(d, shelving.Seed(r.Settings.Seed, book.Digest))
		batch = append(batch, labelling{labels, shelving.Slots(tokens, origins, &labels)})
		if !n.repeats[position] {
			used.add(source{Book: position, Document: d}, &labels,
				naming.Phrases(tokens, d, origins, &labels), naming.Capitals(tokens, d, origins, &labels))
		}
	})
	if err != nil {
		return err
	}
	return errors.Join(labellings.at(t.shard).save(t, batch), used.save(t, finalUses))
}

// labelled calls use with each book of the task's batch and its labels.
func (r *run) labelled(t *task, use func(source, labelling)) error {
	batch, err := sources.at(t.shard).load(t)
	if err != nil {
		return err
	}
	labels, err := labellings.at(t.shard).load(t)
	if err != nil {
		return err
	}
	for i, s := range batch {
		if err := t.ctx.Err(); err != nil {
			return err
		}
		use(s, labels[i])
	}
	return nil
}

// renumber restates labels in the finished lexicon's order of topics.
func (o outcome) renumber(labels *model.Labels) {
	for slot, topic := range labels.Topics {
		if place, ok := o.Places[topic]; ok {
			labels.Topics[slot] = place
		} else if topic >= 0 {
			labels.Topics[slot] = model.OwnTopic
		}
	}
}

func (r *run) profile(t *task) error {
	o, err := once(t, func() (outcome, error) { return finished.load(t) })
	if err != nil {
		return err
	}
	prints, err := fingerprints.at(t.shard).load(t)
	if err != nil {
		return err
	}
	var batch []model.Profile
	err = r.labelled(t, func(s source, l labelling) {
		o.renumber(&l.Labels)
		profile := shelving.Profile(&r.Books[s.Book], s.Document, &l.Labels, o.Lexicon)
		profile.Fingerprints = prints[len(batch)]
		batch = append(batch, profile)
	})
	if err != nil {
		return err
	}
	fingerprints.spend(t)
	return profiles.at(t.shard).save(t, batch)
}

func (r *run) shelve(t *task) error {
	type needs struct {
		outcome
		profiles []model.Profile
		shelver  *shelving.Shelver
		suspects [][]int32
	}
	n, err := once(t, func() (needs, error) {
		o, err := finished.load(t)
		if err != nil {
			return needs{}, err
		}
		all, err := joined(t, profiles, r.batchCount())
		if err != nil {
			return needs{}, err
		}
		k, err := kin.load(t)
		if err != nil {
			return needs{}, err
		}
		return needs{o, all, shelving.New(o.Lexicon, all), k.Suspects}, nil
	})
	if err != nil {
		return err
	}
	return r.labelled(t, func(s source, l labelling) {
		n.renumber(&l.Labels)
		book := shelving.Labelled{Document: s.Document, Labels: l.Labels, Slots: l.Slots}
		t.result.Analyses = append(t.result.Analyses, n.shelver.Complete(r.Books[s.Book], book, n.profiles[s.Book], n.suspects[s.Book]...))
	})
}
