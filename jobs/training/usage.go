package training

import (
	"cmp"
	"errors"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/dcmlda"
	"github.com/polyshelf/polyshelf/model/naming"
	"github.com/polyshelf/polyshelf/model/passages"
)

// use is one book's counts for one of the library's topics, on its way from the
// shard that has the book to the shard that has the topic.
type use struct {
	dcmlda.Use
	Topic int32
	Book  int32
	// Observed is gathered only from the final labels.
	Observed observation
}

// observation is what a book shows of a topic, besides its counts.
type observation struct {
	Phrases  []naming.Phrase
	Capitals model.Vector
	Sample   passages.Sample
}

// Families are by part, and then by batch. The first is also by round.
const (
	uses      artifact[[]use] = "uses/"
	finalUses artifact[[]use] = "final-uses/"
)

// usage sorts a batch's uses into parts.
type usage struct {
	*run
	byPart [][]use
}

func (r *run) newUsage() usage { return usage{r, make([][]use, r.parts)} }

// add takes a book's uses of the library's topics, with the observation of each
// slot if there are any, and returns the uses of its own topics.
func (u usage) add(s source, labels *model.Labels, observations []observation) (own []dcmlda.Use) {
	shares := labels.Shares()
	for slot, counts := range labels.Counts(s.Document) {
		topic := labels.Topics[slot]
		next := use{Use: dcmlda.Use{Creator: u.creators[s.Book], Counts: counts, Share: shares[slot]}, Topic: topic, Book: int32(s.Book)}
		switch {
		case len(counts) == 0, topic == model.GeneralLanguage:
		case topic == model.OwnTopic:
			own = append(own, next.Use)
		default:
			if observations != nil {
				next.Observed = observations[slot]
			}
			u.byPart[int(topic)%u.parts] = append(u.byPart[int(topic)%u.parts], next)
		}
	}
	return own
}

func (u usage) save(t *task, family artifact[[]use]) error {
	var err error
	for part, list := range u.byPart {
		err = errors.Join(err, family.at(part).at(t.shard).save(t, list))
	}
	return err
}

// usesByTopic returns the uses of each topic of the task's part that has any, in
// order of topic and then of book.
func (r *run) usesByTopic(t *task, family artifact[[]use]) ([][]use, error) {
	all, err := joined(t, family.at(t.shard), r.batchCount())
	family.spend(t)
	slices.SortStableFunc(all, func(a, b use) int { return cmp.Compare(a.Topic, b.Topic) })
	var byTopic [][]use
	for start, end := 0, 0; start < len(all); start = end {
		for end < len(all) && all[end].Topic == all[start].Topic {
			end++
		}
		byTopic = append(byTopic, all[start:end])
	}
	return byTopic, err
}

func plainUses(group []use) []dcmlda.Use {
	plain := make([]dcmlda.Use, len(group))
	for i := range group {
		plain[i] = group[i].Use
	}
	return plain
}

// sharesOf returns a topic's share of each book that uses it.
func sharesOf(group []use) model.Vector {
	shares := make(model.Vector, len(group))
	for i, u := range group {
		shares[i] = model.Entry{Index: u.Book, Value: u.Share}
	}
	return shares
}
