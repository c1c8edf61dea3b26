package training

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/dcmlda"
	"github.com/polyshelf/polyshelf/model/naming"
	"github.com/polyshelf/polyshelf/model/passages"
	"github.com/polyshelf/polyshelf/model/quality"
)

const (
	draftWords   = 200
	draftPhrases = 25
	draftBooks   = 100
)

// draft is a topic as the books used it in the end, before it is judged and named.
type draft struct {
	// Topic is its position among the learned topics.
	Topic int32
	naming.Evidence
	// Concentration completes the DCM whose mean is in the evidence.
	Concentration float32
	// Telling holds its candidate words and their weights, best first.
	Telling     []model.Entry
	Nameability float64
	// Shares holds its share of every book that uses it.
	Shares  model.Vector
	Quality model.Quality
}

const drafts artifact[[]draft] = "drafts/" // By part.

func (r *run) draft(t *task) error {
	list, err := r.wordList(t)
	if err != nil {
		return err
	}
	byTopic, err := r.usesByTopic(t, finalUses)
	if err != nil {
		return err
	}
	namer, err := once(t, func() (*naming.Namer, error) { return r.newNamer(list), nil })
	if err != nil {
		return err
	}
	var part []draft
	for _, group := range byTopic {
		if d := newDraft(group, &list.Vocabulary); d.Quality.Works > 0 {
			d.Nameability = namer.Nameability(&d.Evidence)
			part = append(part, d)
		}
	}
	return drafts.at(t.shard).save(t, part)
}

func newDraft(uses []use, v *model.Vocabulary) draft {
	dcm, backers := dcmlda.Fit(plainUses(uses))
	d := draft{Topic: uses[0].Topic, Concentration: dcm.Concentration, Shares: sharesOf(uses), Telling: v.Telling(dcm.Mean, quality.CandidateWords)}
	d.Mean = dcm.Mean
	var counts, capitals, spread model.Accumulator
	var phrases []naming.Phrase
	var samples []passages.Sample
	var creators []int32
	var largest float64
	for _, u := range uses {
		counts.AddVector(u.Counts, 1)
		capitals.AddVector(u.Observed.Capitals, 1)
		phrases = append(phrases, u.Observed.Phrases...)
		samples, creators = append(samples, u.Observed.Sample), append(creators, u.Creator)
		size := u.Counts.Sum()
		d.Tokens, largest = d.Tokens+size, max(largest, size)
		if u.Backs() {
			d.Books = append(d.Books, model.Entry{Index: u.Book, Value: u.Share})
			spread.AddVector(u.Counts.Map(func(model.Entry) float64 { return 1 }), 1)
		}
	}
	d.Quality = model.Quality{Works: len(d.Books), Creators: len(backers), TopWorkShare: float32(largest / d.Tokens)}
	d.Counts = counts.TakeTop(draftWords)
	d.Capitals = capitals.TakeTop(draftWords)
	d.Spread = spread.TakeTop(draftWords).Scale(1 / float64(max(1, len(d.Books))))
	d.Phrases = naming.MergePhrases(phrases, draftPhrases)
	d.Gist = passages.NewGist(samples, creators, v)
	d.Books = d.Books.Top(draftBooks)
	return d
}

func (d *draft) dcm() model.DCM { return model.DCM{Mean: d.Mean, Concentration: d.Concentration} }

func (d *draft) candidateWords() []int32 {
	words := make([]int32, len(d.Telling))
	for i, e := range d.Telling {
		words[i] = e.Index
	}
	return words
}

// allDrafts returns the drafts, largest first. That is the order in which topics take
// new IDs and choose their names.
func (r *run) allDrafts(t *task) ([]draft, error) {
	all, err := joined(t, drafts, r.parts)
	slices.SortFunc(all, func(a, b draft) int {
		return cmp.Or(cmp.Compare(b.Tokens, a.Tokens), cmp.Compare(a.Topic, b.Topic))
	})
	return all, err
}
