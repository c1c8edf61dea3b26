// Package lineage matches the topics of a new model with those of the last, so
// that a topic keeps its ID, its links and its edits.
package lineage

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/cluster"
)

const (
	// A new topic this similar to an old one may take its ID. One that is less
	// similar may still be listed among its successors.
	sameTopic      = 0.35
	successor      = 0.25
	mostSuccessors = 4
	neighbours     = 20
	// An old topic brings this many of its words to the new vocabulary.
	translatedWords = 300
)

// Match returns an ID for each of the new lexicon's topics, and what became of each
// topic of the old model, which may be nil. Topics that are new take IDs from next on.
func Match(old *model.Model, oldLexicon, lexicon *model.Lexicon, next model.TopicID) ([]model.TopicID, []model.Succession) {
	ids := make([]model.TopicID, len(lexicon.DCMs))
	var links []cluster.Link
	var successions []model.Succession
	if old != nil {
		links = link(oldLexicon, lexicon)
		for _, t := range old.Topics {
			successions = append(successions, model.Succession{Topic: t.ID, Name: t.Name})
		}
	}
	for _, l := range links {
		if s := &successions[l.From]; l.Similarity >= sameTopic && ids[l.To] == 0 && s.Successors == nil {
			ids[l.To], s.Successors = s.Topic, []model.TopicID{s.Topic}
		}
	}
	for t := range ids {
		if ids[t] == 0 {
			ids[t] = next
			next++
		}
	}
	for _, l := range links {
		// A kept topic has split only if a topic that is new has taken a part of it.
		s, id := &successions[l.From], ids[l.To]
		kept := len(s.Successors) > 0 && s.Successors[0] == s.Topic
		_, existed := slices.BinarySearch(oldLexicon.Topics, id)
		if (!kept || !existed) && len(s.Successors) < mostSuccessors {
			s.Successors = append(s.Successors, id)
		}
	}
	return ids, successions
}

// link returns the links from old topics to similar new ones, best first.
func link(old, lexicon *model.Lexicon) []cluster.Link {
	var topics []model.Vector
	for _, dcm := range old.DCMs {
		var translated model.Vector
		for _, e := range dcm.Mean.Top(translatedWords) {
			if word, ok := lexicon.Vocabulary.Find(old.Vocabulary.Words[e.Index]); ok {
				translated = append(translated, model.Entry{Index: word, Value: e.Value})
			}
		}
		topics = append(topics, translated)
	}
	for _, dcm := range lexicon.DCMs {
		topics = append(topics, dcm.Mean)
	}
	space, first := cluster.NewSpace(topics), int32(len(old.DCMs))
	var links []cluster.Link
	var sums model.Accumulator
	for t := range first {
		for _, l := range space.Neighbours(t, neighbours, &sums) {
			if l.To >= first && l.Similarity >= successor {
				l.To -= first
				links = append(links, l)
			}
		}
	}
	slices.SortStableFunc(links, func(a, b cluster.Link) int { return cmp.Compare(b.Similarity, a.Similarity) })
	return links
}
