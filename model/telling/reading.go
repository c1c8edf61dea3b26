package telling

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

// onTopic is the share of a page that makes it a page on a topic.
const onTopic = 0.12

// Reading is a book's topics in detail, as librarians have left them: merged
// topics are one, and blocked words are gone.
type Reading struct {
	Snapshot *collection.Snapshot
	*model.Reading
}

// Version returns the book's own version of a topic.
func (r Reading) Version(t *collection.Topic) model.Version {
	version := model.Version{Topic: t.ID}
	for _, v := range r.Versions {
		if t.Includes(v.Topic) {
			version.Words = r.addWords(version.Words, v.Words)
			version.Distinctive = r.addWords(version.Distinctive, v.Distinctive)
			version.Passages = append(version.Passages, v.Passages...)
		}
	}
	slices.SortStableFunc(version.Passages, func(a, b model.Passage) int { return cmp.Compare(a.First, b.First) })
	return version
}

func (r Reading) addWords(list, words []string) []string {
	earlier := list
	list = slices.Grow(list, len(words))
	for _, word := range words {
		if !r.Snapshot.Blocked(word) && !slices.Contains(earlier, word) {
			list = append(list, word)
		}
	}
	return list
}

// Share returns a topic's part in a page, counting from 1.
func (r Reading) Share(page int, t *collection.Topic) float32 {
	var share float32
	for _, part := range r.page(page) {
		if t.Includes(part.Topic) {
			share += part.Share
		}
	}
	return share
}

func (r Reading) page(page int) []model.PageTopic {
	if page < 1 || page > len(r.Pages) {
		return nil
	}
	return r.Pages[page-1]
}

// Topics returns the visible topics of a page, strongest first.
func (r Reading) Topics(page int) []*collection.Topic {
	var topics []*collection.Topic
	for _, part := range r.page(page) {
		if t := r.Snapshot.Topic(part.Topic); t != nil && !t.Hidden && !slices.Contains(topics, t) {
			topics = append(topics, t)
		}
	}
	return topics
}

// Seek returns the nearest page on a topic after a page (step 1) or before it
// (step -1), or 0 if there is none.
func (r Reading) Seek(page, step int, t *collection.Topic) int {
	for page += step; page >= 1 && page <= len(r.Pages); page += step {
		if r.Share(page, t) >= onTopic {
			return page
		}
	}
	return 0
}

// Course returns a topic's mean share of each of at most n equal parts of the book.
func (r Reading) Course(t *collection.Topic, n int) []float32 {
	course := make([]float32, min(n, len(r.Pages)))
	for i := range course {
		first, end := i*len(r.Pages)/len(course), (i+1)*len(r.Pages)/len(course)
		for page := first; page < end; page++ {
			course[i] += r.Share(page+1, t)
		}
		course[i] /= float32(end - first)
	}
	return course
}

// Strongest returns up to n passages that say most, in page order. Their peaks are
// at least the given number of pages apart.
func Strongest(passages []model.Passage, n int, apart int32) []model.Passage {
	passages = slices.Clone(passages)
	slices.SortStableFunc(passages, func(a, b model.Passage) int { return cmp.Compare(b.Tokens, a.Tokens) })
	chosen := passages[:0]
	for _, p := range passages {
		near := func(c model.Passage) bool { return max(c.Peak-p.Peak, p.Peak-c.Peak) < apart }
		if len(chosen) < n && !slices.ContainsFunc(chosen, near) {
			chosen = append(chosen, p)
		}
	}
	slices.SortFunc(chosen, func(a, b model.Passage) int { return cmp.Compare(a.First, b.First) })
	return chosen
}
