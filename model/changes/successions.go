// Package changes tells how one model differs from another: what becomes of each
// topic, and of the librarians' edits to it.
package changes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
)

// Successions says what becomes of each topic of one model when another replaces
// it, in order of ID. The new model may have been trained after the old one,
// before it, or beside it.
func Successions(from, to *model.Model) []model.Succession {
	present := make(map[model.TopicID]bool, len(to.Topics))
	for _, t := range to.Topics {
		present[t.ID] = true
	}
	forward := make(map[model.TopicID][]model.TopicID)
	for _, s := range to.Successions {
		forward[s.Topic] = s.Successors
	}
	backward := make(map[model.TopicID][]model.TopicID)
	for _, s := range from.Successions {
		for _, successor := range s.Successors {
			if present[s.Topic] && s.Topic != successor {
				backward[successor] = append(backward[successor], s.Topic)
			}
		}
	}
	byWord := indexWords(to)

	successions := make([]model.Succession, len(from.Topics))
	for i, t := range from.Topics {
		successors, recorded := forward[t.ID]
		switch {
		case present[t.ID] && !slices.Contains(successors, t.ID):
			successors = []model.TopicID{t.ID}
		case recorded:
		case len(backward[t.ID]) > 0:
			successors = backward[t.ID]
		default:
			successors = byWord.alike(t)
		}
		successions[i] = model.Succession{Topic: t.ID, Name: t.Name, Successors: successors}
	}
	return successions
}

// wordIndex lists the topics that show each word.
type wordIndex map[string][]model.TopicID

func indexWords(m *model.Model) wordIndex {
	index := make(wordIndex)
	for _, t := range m.Topics {
		for _, w := range t.Words {
			word := strings.ToLower(w.Word)
			index[word] = append(index[word], t.ID)
		}
	}
	return index
}

// alike returns the topics that show at least half of t's words, most first.
func (index wordIndex) alike(t model.Topic) []model.TopicID {
	shared := make(map[model.TopicID]int)
	for _, w := range t.Words {
		for _, id := range index[strings.ToLower(w.Word)] {
			shared[id]++
		}
	}
	var ids []model.TopicID
	for id, n := range shared {
		if 2*n >= len(t.Words) {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, func(a, b model.TopicID) int { return cmp.Or(shared[b]-shared[a], cmp.Compare(a, b)) })
	return ids
}
