package training

import (
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/quality"
)

// measures is what a batch of books adds to the topics' coherence.
type measures struct {
	Pages       int
	Frequencies model.Vector
	Topics      map[int32]*quality.Cooccurrence
}

const measured artifact[measures] = "measured/" // By batch.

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
	err = r.labelled(t, t.shard, func(s source, l labelling) {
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
