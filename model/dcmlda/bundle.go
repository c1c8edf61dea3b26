package dcmlda

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

const (
	bundlePages = 600
	// A bundle has this many topics besides one for every few pages, and needs many sweeps.
	bundleTopics = 3
	bundleSweeps = 400
	// An item backs a topic that has this share of one of its pages.
	backingPageShare = 0.2
)

// Bundle is some short items, bound together to be sampled as one book.
type Bundle struct {
	Document *model.Document
	// Owners holds, for each page, the position of its item among those bundled.
	Owners []int
}

// Bundles binds items into books of like size, keeping together those that have
// the same most telling word.
func Bundles(items []*model.Document, v *model.Vocabulary) []Bundle {
	order, keywords, pages := make([]int, len(items)), make([]int32, len(items)), 0
	for i, d := range items {
		order[i], keywords[i] = i, keyword(d, v)
		pages += len(d.Pages)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(keywords[a], keywords[b]) })

	count := (pages + bundlePages - 1) / bundlePages
	bound, owners, done := make([][][]int32, count), make([][]int, count), 0
	for _, i := range order {
		for _, page := range items[i].Pages {
			b := done * count / pages
			words := make([]int32, len(page))
			for t, word := range page {
				words[t] = items[i].Words[word]
			}
			bound[b], owners[b] = append(bound[b], words), append(owners[b], i)
			done++
		}
	}
	bundles := make([]Bundle, count)
	for b := range bundles {
		bundles[b] = Bundle{vocabulary.NewDocument(bound[b]), owners[b]}
	}
	return bundles
}

// Exploring is the first round's recipe for a bundle, whose pages have less in
// common than a book's.
func (b Bundle) Exploring() Recipe {
	return Recipe{Own: len(b.Owners)/pagesPerOwn + bundleTopics, Sweeps: bundleSweeps}
}

// Propose makes candidates of a labelled bundle's topics, given the creator of each
// item.
func (b Bundle) Propose(labels *model.Labels, creators []int32) []Candidate {
	backers := make([][]int32, len(labels.Topics))
	for p, page := range labels.Pages {
		one := model.Labels{Topics: labels.Topics, Pages: [][]uint8{page}}
		for slot, share := range one.Shares() {
			if share >= backingPageShare {
				backers[slot] = append(backers[slot], creators[b.Owners[p]])
			}
		}
	}
	var candidates []Candidate
	for slot, counts := range labels.Counts(b.Document) {
		if backers[slot] != nil {
			candidates = append(candidates, Propose(counts, backers[slot]))
		}
	}
	return candidates
}

func keyword(d *model.Document, v *model.Vocabulary) int32 {
	weights := d.Counts().Map(func(e model.Entry) float64 {
		return float64(e.Value) * v.Rarity(e.Index)
	})
	if len(weights) == 0 {
		return 0
	}
	return weights.Top(1)[0].Index
}
