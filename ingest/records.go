package ingest

import (
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/polyshelf/polyshelf/model"
)

// readRecords yields the items of a file and returns how many there were. The
// first is held back, since a sole record belongs to the text beside it.
func (w *walker) readRecords(b *book, f *file, text *model.Item) (count int) {
	var first model.Item
	err := w.try(func() error {
		return f.read(func(r io.Reader) error {
			return w.sift(f, recordReaders[f.format](r), func(item model.Item) {
				if count++; count == 1 {
					first = item
					return
				}
				if count == 2 {
					w.emit(first, nil)
				}
				w.emit(item, nil)
			})
		})
	})
	if count == 1 {
		w.emit(b.pair(first, text), nil)
	}
	w.fail(f.source, err)
	return count
}

// sift hands a file's good items to use, and reports the bad ones.
func (w *walker) sift(f *file, items iter.Seq2[model.Item, error], use func(model.Item)) error {
	good, bad := 0, 0
	for item, err := range items {
		switch {
		case w.done():
			return nil
		case err != nil:
			if bad++; bad <= maxReports {
				w.fail(f.source, err)
			}
		default:
			good++
			item.Source = f.source
			if item.Text != nil {
				item.Text.Language = detectLanguage(item.Text)
			}
			use(item)
		}
	}
	switch {
	case bad > maxReports:
		return fmt.Errorf("%d more of its items were skipped", bad-maxReports)
	case good+bad == 0:
		return errors.New("it holds no records")
	}
	return nil
}
