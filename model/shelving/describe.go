package shelving

import (
	"cmp"
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/passages"
)

const (
	// A book holds a topic to which it gives this many tokens and this share, and a
	// short item one to which it gives the larger share. Less is the sampler's noise.
	leastTokens     = 10
	leastShare      = 0.0005
	leastShortShare = 0.05
	shortTokens     = 3000

	topicsPerPage  = 5
	leastPageShare = 0.08
)

// describe works out a book's topics, their passages and its own words for them.
func describe(book Labelled, lexicon *model.Lexicon) model.Analysis {
	labels := &book.Labels
	byPage, pageSizes := labels.PageSizes()
	counts, sizes, shares := labels.Counts(book.Document), labels.Sizes(), labels.Shares()

	a := model.Analysis{
		Assignments: model.Assignments{Topics: make([]model.TopicID, len(labels.Topics)), Slots: book.Slots},
		Reading:     model.Reading{Pages: make([][]model.PageTopic, len(pageSizes))},
	}
	for _, slot := range heldSlots(book, sizes, shares) {
		id, mean := lexicon.Topics[labels.Topics[slot]], lexicon.DCMs[labels.Topics[slot]].Mean
		version, novelty := retell(counts[slot], mean, &lexicon.Vocabulary)
		version.Topic, version.Passages = id, passages.Find(byPage[slot], pageSizes)
		topic := model.BookTopic{Topic: id, Share: shares[slot], Tokens: sizes[slot], Novelty: novelty}
		best := &version.Passages[0]
		for i, passage := range version.Passages {
			topic.Pages += passage.Last - passage.First + 1
			if weight(passage) > weight(*best) {
				best = &version.Passages[i]
			}
		}
		best.Peak, topic.Clarity = clearestPage(*best, book, slot, mean)
		topic.Best = *best
		a.Placement.Topics = append(a.Placement.Topics, topic)
		a.Reading.Versions = append(a.Reading.Versions, version)
		a.Assignments.Topics[slot] = id
		addToPages(a.Reading.Pages, id, byPage[slot], pageSizes)
	}
	for p, topics := range a.Reading.Pages {
		slices.SortStableFunc(topics, func(a, b model.PageTopic) int { return cmp.Compare(b.Share, a.Share) })
		a.Reading.Pages[p] = topics[:min(len(topics), topicsPerPage)]
	}
	return a
}

// heldSlots returns the slots of the library's topics that a book holds, largest first.
func heldSlots(book Labelled, sizes []int32, shares []float32) []int {
	short := book.Document.Len() < shortTokens
	var held []int
	for slot, topic := range book.Labels.Topics {
		if topic >= 0 && (!short && sizes[slot] >= leastTokens && shares[slot] >= leastShare || shares[slot] >= leastShortShare) {
			held = append(held, slot)
		}
	}
	slices.SortStableFunc(held, func(a, b int) int { return cmp.Compare(sizes[b], sizes[a]) })
	return held
}

// addToPages lists a topic on the pages of which it has a real part, given its tokens
// on each and their sizes.
func addToPages(pages [][]model.PageTopic, topic model.TopicID, tokens, sizes []int32) {
	for p, n := range tokens {
		if share := float32(n) / float32(max(1, sizes[p])); n > 1 && share >= leastPageShare {
			pages[p] = append(pages[p], model.PageTopic{Topic: topic, Share: share, Tokens: uint16(min(n, math.MaxUint16))})
		}
	}
}

// weight prefers a passage that is both long and much about its topic.
func weight(p model.Passage) float32 { return float32(p.Tokens) * p.Strength }

// clearestPage returns the page of a passage that best shows a topic, and the share of
// the topic's distribution that its words there make up.
func clearestPage(passage model.Passage, book Labelled, slot int, mean model.Vector) (number int32, clarity float32) {
	number = passage.Peak
	var used []int32
	for p := passage.First; p <= passage.Last; p++ {
		used = used[:0]
		for i, word := range book.Document.Pages[p-1] {
			if int(book.Labels.Pages[p-1][i]) == slot && !slices.Contains(used, word) {
				used = append(used, word)
			}
		}
		var covered float32
		for _, word := range used {
			covered += mean.At(book.Document.Words[word])
		}
		if covered > clarity {
			number, clarity = p, covered
		}
	}
	return number, clarity
}
