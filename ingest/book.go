package ingest

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/polyshelf/polyshelf/model"
)

// readBook yields a book's text, and then its records under the same key.
func (w *walker) readBook(b *book) {
	var first *model.Item
	for _, alternatives := range b.editions() {
		if item, ok := w.readBestText(b, alternatives); ok && first == nil {
			first = &item
		}
	}
	for _, f := range b.records {
		// The Archive's records of an item all say the same, some of them better.
		if w.readRecords(b, f, first) == 1 && derivative.MatchString(f.name) {
			break
		}
	}
	for _, f := range slices.Concat(b.texts, b.pages, b.records) {
		f.count(f.size)
	}
}

// editions returns the book's texts, each as a list of alternatives. Files of
// one stem are the same text only where the Archive, Calibre or Project Gutenberg
// made them.
func (b *book) editions() [][]*file {
	if len(b.pages) > 0 {
		return slices.Collect(slices.Chunk(append(b.pages[:1:1], b.texts...), 1))
	}
	together := len(b.texts)
	if !b.archived && b.dir.find("metadata.opf") == nil && !b.isGutenberg() {
		together = 1
	}
	return slices.Collect(slices.Chunk(b.texts, max(together, 1)))
}

// readBestText yields the first of the alternatives that can be read.
func (w *walker) readBestText(b *book, alternatives []*file) (model.Item, bool) {
	var failures []*FileError
	for _, f := range alternatives {
		var item model.Item
		err := w.try(func() (err error) {
			item, err = b.readText(f)
			return err
		})
		if err == nil && !hasWords(item.Text) {
			err = errNoText
		}
		if err != nil {
			failures = append(failures, &FileError{Source: f.source, Err: err})
			continue
		}
		for _, failure := range failures {
			item.Warnings = append(item.Warnings, "a better copy could not be read: "+failure.Error())
		}
		item.Source = cmp.Or(item.Source, f.source)
		b.giveKey(&item)
		item.Text.Language = detectLanguage(item.Text)
		w.emit(item, nil)
		return item, true
	}
	for _, failure := range failures {
		w.fail(failure.Source, failure.Err)
	}
	return model.Item{}, false
}

func hasWords(text *model.Text) bool {
	return slices.ContainsFunc(text.Pages, func(p model.Page) bool { return strings.ContainsFunc(p.Body(), isWordy) })
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
