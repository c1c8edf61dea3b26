package collection

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

func (s *Snapshot) place(placements []model.Placement) {
	for i := range placements {
		p := &placements[i]
		b := s.booksByID[p.Book]
		if b == nil || b.Digest != p.Digest {
			continue
		}
		b.Placed, b.Late, b.neighbours = true, p.Late, p.Neighbours
		s.hold(b, p.Topics)
		for _, overlap := range p.Overlaps {
			s.addEdition(b, overlap)
		}
	}
	for _, b := range s.Books {
		if b.Late {
			s.introduce(b)
		}
	}
	s.gatherHoldings()
}

// gatherHoldings gives each topic its holdings and totals. There are a hundred to a book,
// so it reads each only once, in the order in which they lie in memory.
func (s *Snapshot) gatherHoldings() {
	type entry struct {
		holding *Holding
		share   float32
		notable bool
	}
	sizes, lists := make([]int, len(s.Topics)), make([][]entry, len(s.Topics))
	for _, b := range s.Books {
		for _, topic := range b.held {
			sizes[topic]++
		}
	}
	for topic, size := range sizes {
		lists[topic] = make([]entry, 0, size)
	}
	for _, b := range s.Books {
		for i, topic := range b.held {
			h := &b.Holdings[i]
			lists[topic] = append(lists[topic], entry{h, h.Share, h.Notable()})
			h.Topic.Tokens += int(h.Tokens)
			if h.Notable() {
				h.Topic.Pages += int(h.Pages)
			}
		}
	}
	for _, t := range s.Topics {
		list := lists[t.Index]
		slices.SortFunc(list, func(a, b entry) int {
			if a.share == b.share {
				return a.holding.Book.Index - b.holding.Book.Index
			}
			return cmp.Compare(b.share, a.share)
		})
		t.Holdings = make([]*Holding, len(list))
		for i, e := range list {
			if t.Holdings[i] = e.holding; e.notable {
				t.Notable = append(t.Notable, e.holding)
			}
		}
	}
}

// hold gives a book its topics, adding up those that librarians have merged.
func (s *Snapshot) hold(b *Book, topics []model.BookTopic) {
	b.Holdings, b.held = make([]Holding, 0, len(topics)), make([]int32, 0, len(topics))
	for _, part := range topics {
		t := s.topicsByID[part.Topic]
		if t == nil {
			continue
		}
		if len(t.Merged) > 0 && b.Holding(t) != nil {
			h := b.Holding(t)
			h.Share += part.Share
			h.Tokens += part.Tokens
			h.Pages = min(h.Pages+part.Pages, int32(b.Pages))
			continue
		}
		b.Holdings, b.held = append(b.Holdings, Holding{BookTopic: part, Book: b, Topic: t}), append(b.held, int32(t.Index))
	}
	slices.SortStableFunc(b.Holdings, func(a, b Holding) int { return cmp.Compare(b.Share, a.Share) })
	for i := range b.Holdings {
		b.held[i] = int32(b.Holdings[i].Topic.Index)
	}
}

// introduce makes a late book known to its neighbours, whose own lists were
// drawn up before it came.
func (s *Snapshot) introduce(late *Book) {
	for _, n := range late.neighbours {
		b := s.booksByID[n.Book]
		if b == nil || slices.ContainsFunc(b.neighbours, func(m model.Neighbour) bool { return m.Book == late.ID }) {
			continue
		}
		at, _ := slices.BinarySearchFunc(b.neighbours, n.Similarity, func(m model.Neighbour, similarity float32) int {
			return cmp.Compare(similarity, m.Similarity)
		})
		b.neighbours = slices.Insert(slices.Clip(b.neighbours), at, model.Neighbour{Book: late.ID, Similarity: n.Similarity})
	}
}
