package training

import (
	"errors"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/naming"
	"github.com/polyshelf/polyshelf/model/passages"
	"github.com/polyshelf/polyshelf/model/shelving"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// labelling is a book's final topics.
type labelling struct {
	Labels model.Labels
	Slots  [][]byte
}

const (
	// learned holds the topics that either method leaves for the stages that finish a run.
	learned    artifact[[]model.DCM] = "learned/"
	labellings artifact[[]labelling] = "labellings/" // By batch.
)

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
			used.add(source{Book: position, Document: d}, &labels, observe(tokens, d, origins, &labels))
		}
	})
	if err != nil {
		return err
	}
	return errors.Join(labellings.at(t.shard).save(t, batch), used.save(t, finalUses))
}

// labelled calls use with each book of a batch and its labels.
func (r *run) labelled(t *task, number int, use func(source, labelling)) error {
	batch, err := sources.at(number).load(t)
	if err != nil {
		return err
	}
	labels, err := labellings.at(number).load(t)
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

// observe returns what each slot of a labelled book shows of its topic.
func observe(tokens *text.Tokens, d *model.Document, origins [][]vocabulary.Origin, labels *model.Labels) []observation {
	phrases, capitals := naming.Phrases(tokens, d, origins, labels), naming.Capitals(tokens, d, origins, labels)
	observations := make([]observation, len(labels.Topics))
	for slot, sample := range passages.Samples(d, labels) {
		observations[slot] = observation{phrases[slot], capitals[slot], sample}
	}
	return observations
}
