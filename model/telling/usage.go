// Package telling finds how a book tells a topic: which words it uses for it,
// and how they differ from another book's.
package telling

import (
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
)

// Place is a word's position: its page, from 1, and its index among the words
// that [text.Words] finds there.
type Place struct{ Page, Word int }

// Word is a word that a book uses for a topic.
type Word struct {
	// Form is in lower case, unless the book always capitalises the word.
	Form   string
	Places []Place
}

// Usage is the words that one book uses for one topic.
type Usage struct {
	// Words are keyed by their folded spelling.
	Words map[string]*Word
	Total int
}

// Count returns the uses of a folded word.
func (u Usage) Count(word string) int {
	if w := u.Words[word]; w != nil {
		return len(w.Places)
	}
	return 0
}

// Gather collects the words of a book that are assigned to a topic. The halves of
// a word that a line break divides count as one.
func Gather(tokens *text.Tokens, assignments *model.Assignments, isTopic func(model.TopicID) bool) Usage {
	usage := Usage{Words: make(map[string]*Word)}
	for p, page := range tokens.Pages {
		for i, token := range page {
			if token.Joint() == text.LineHyphen || !isTopic(assignments.At(p, i)) {
				continue
			}
			form := tokens.Forms[token.Form()]
			if next, ok := following(tokens, p, i); ok && next.Joint() == text.LineHyphen {
				form += tokens.Forms[next.Form()]
			}
			usage.add(form, Place{p + 1, i})
		}
	}
	return usage
}

func following(tokens *text.Tokens, page, word int) (text.Token, bool) {
	if word+1 < len(tokens.Pages[page]) {
		return tokens.Pages[page][word+1], true
	}
	if page+1 < len(tokens.Pages) && len(tokens.Pages[page+1]) > 0 {
		return tokens.Pages[page+1][0], true
	}
	return 0, false
}

func (u *Usage) add(form string, place Place) {
	folded := text.Fold(form)
	w := u.Words[folded]
	if w == nil {
		w = &Word{Form: form}
		u.Words[folded] = w
	}
	// Of "LOCK", "Lock" and "lock", each sorts after the one before.
	w.Form = max(w.Form, form)
	w.Places = append(w.Places, place)
	u.Total++
}

// PageUses lists the positions on one page at which a word is used.
type PageUses struct {
	Page  int
	Words []int
}

// Pages returns the uses of a folded word, page by page.
func (u Usage) Pages(word string) []PageUses {
	if u.Words[word] == nil {
		return nil
	}
	var pages []PageUses
	for _, place := range u.Words[word].Places {
		if len(pages) == 0 || pages[len(pages)-1].Page != place.Page {
			pages = append(pages, PageUses{Page: place.Page})
		}
		last := &pages[len(pages)-1]
		last.Words = append(last.Words, place.Word)
	}
	return pages
}
