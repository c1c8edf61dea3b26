package training

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/dcmlda"
	"github.com/polyshelf/polyshelf/model/naming"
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
	DCM   model.DCM
	// Telling holds its candidate words and their weights, best first.
	Telling []model.Entry
	// Evidence lacks its sources, which Books stands for: the topic's share of the
	// books that back it, by position in [Input.Books].
	Evidence naming.Evidence
	Books    model.Vector
	// Shares holds its share of every book that uses it.
	Shares  model.Vector
	Quality model.Quality
}

// measures is what a batch of books adds to the topics' coherence.
type measures struct {
	Pages       int
	Frequencies model.Vector
	Topics      map[int32]*quality.Cooccurrence
}

const (
	drafts   artifact[[]draft]  = "drafts/"   // By part.
	measured artifact[measures] = "measured/" // By batch.
)

func (r *run) draft(t *task) error {
	list, err := r.wordList(t)
	if err != nil {
		return err
	}
	byTopic, err := r.usesByTopic(t, finalUses)
	if err != nil {
		return err
	}
	var part []draft
	for _, group := range byTopic {
		if d := newDraft(group, &list.Vocabulary); d.Quality.Works > 0 {
			part = append(part, d)
		}
	}
	return drafts.at(t.shard).save(t, part)
}

func newDraft(uses []use, v *model.Vocabulary) draft {
	dcm, backers := dcmlda.Fit(plainUses(uses))
	d := draft{Topic: uses[0].Topic, DCM: dcm, Shares: sharesOf(uses), Telling: v.Telling(dcm.Mean, quality.CandidateWords)}
	var counts, capitals, spread model.Accumulator
	var phrases []naming.Phrase
	var largest float64
	for _, u := range uses {
		counts.AddVector(u.Counts, 1)
		capitals.AddVector(u.Capitals, 1)
		phrases = append(phrases, u.Phrases...)
		size := u.Counts.Sum()
		d.Evidence.Tokens, largest = d.Evidence.Tokens+size, max(largest, size)
		if u.Backs() {
			d.Books = append(d.Books, model.Entry{Index: u.Book, Value: u.Share})
			spread.AddVector(u.Counts.Map(func(model.Entry) float64 { return 1 }), 1)
		}
	}
	d.Quality = model.Quality{Works: len(d.Books), Creators: len(backers), TopWorkShare: float32(largest / d.Evidence.Tokens)}
	d.Evidence.Counts = counts.TakeTop(draftWords)
	d.Evidence.Capitals = capitals.TakeTop(draftWords)
	d.Evidence.Spread = spread.TakeTop(draftWords).Scale(1 / float64(max(1, len(d.Books))))
	d.Evidence.Phrases = naming.MergePhrases(phrases, draftPhrases)
	d.Books = d.Books.Top(draftBooks)
	return d
}

func (d *draft) candidateWords() []int32 {
	words := make([]int32, len(d.Telling))
	for i, e := range d.Telling {
		words[i] = e.Index
	}
	return words
}

// shownWords lists the candidate words in the given order. Those that are not
// presentable only make up the number.
func (d *draft) shownWords(order []int, v *model.Vocabulary) []model.WordWeight {
	var shown, spare []model.WordWeight
	for _, position := range order {
		word := d.Telling[position].Index
		entry := model.WordWeight{Word: d.Evidence.Form(word, v), Weight: d.DCM.Mean.At(word)}
		if quality.Presentable(v.Words[word]) {
			shown = append(shown, entry)
		} else {
			spare = append(spare, entry)
		}
	}
	return append(shown, spare...)[:min(len(order), quality.ShownWords)]
}

// allDrafts returns the drafts in order of topic.
func (r *run) allDrafts(t *task) ([]draft, error) {
	all, err := joined(t, drafts, r.parts)
	slices.SortFunc(all, func(a, b draft) int { return cmp.Compare(a.Topic, b.Topic) })
	return all, err
}

func (r *run) measure(t *task) error {
	candidates, err := once(t, func() (map[int32][]int32, error) {
		candidates := make(map[int32][]int32)
		err := drafts.each(t, r.parts, func(part []draft) {
			for _, d := range part {
				candidates[d.Topic] = d.candidateWords()
			}
		})
		return candidates, err
	})
	if err != nil {
		return err
	}
	m := measures{Topics: make(map[int32]*quality.Cooccurrence)}
	var frequencies model.Accumulator
	err = r.labelled(t, func(s source, l labelling) {
		if s.Repeat {
			return
		}
		pages := quality.NewPageSets(s.Document)
		m.Pages += len(s.Document.Pages)
		frequencies.AddVector(pages.Frequencies(), 1)
		for _, topic := range l.Labels.Topics {
			if words := candidates[topic]; words != nil {
				m.add(topic, pages.Count(words))
			}
		}
	})
	if err != nil {
		return err
	}
	m.Frequencies = frequencies.Take()
	return measured.at(t.shard).save(t, m)
}

func (m *measures) add(topic int32, more quality.Cooccurrence) {
	if m.Topics[topic] == nil {
		m.Topics[topic] = new(quality.Cooccurrence)
	}
	m.Topics[topic].Add(more)
}

func (r *run) allMeasures(t *task) (measures, error) {
	total := measures{Topics: make(map[int32]*quality.Cooccurrence)}
	var frequencies model.Accumulator
	err := measured.each(t, r.batchCount(), func(m measures) {
		total.Pages += m.Pages
		frequencies.AddVector(m.Frequencies, 1)
		for topic, c := range m.Topics {
			total.add(topic, *c)
		}
	})
	total.Frequencies = frequencies.Take()
	return total, err
}
