package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/etext"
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
	if !b.archived && b.dir.find("metadata.opf") == nil && etext.Number(b.stem) == "" {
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
		w.emitText(item)
		return item, true
	}
	for _, failure := range failures {
		w.fail(failure.Source, failure.Err)
	}
	return model.Item{}, false
}

func hasWords(text *model.Text) bool {
	return slices.ContainsFunc(text.Pages, func(p model.Page) bool { return strings.ContainsFunc(p.Text, isWordy) })
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// emitText yields a text unless the walk has met the same book already: the two
// copies would otherwise replace each other at every import.
func (w *walker) emitText(item model.Item) {
	if item.Identified {
		if earlier, ok := w.sources[item.Key]; ok {
			w.fail(item.Source, fmt.Errorf("it is another copy of %s, which was read from %s", item.Key, earlier))
			return
		}
		w.sources[item.Key] = item.Source
	}
	item.Text.Language = detectLanguage(item.Text)
	w.emit(item, nil)
}

// giveKey names an item after its files, unless its content has identified it.
// Project Gutenberg's file names are surer than its headers.
func (b *book) giveKey(item *model.Item) {
	if number := etext.Number(b.stem); number != "" {
		etext.Identify(item, number)
		return
	}
	if id := b.archiveID(); id != "" {
		b.identify(item, id)
	}
	if item.Key == "" {
		item.Key = cmp.Or(decode.Key(b.name()), "book")
	}
}

// identify makes an item the Archive's. One of the Archive's items may hold
// several books, which their files' stems then tell apart.
func (b *book) identify(item *model.Item, id string) {
	item.Key = decode.Key(id)
	if b.dir.texts > 1 && b.stem != id {
		item.Key, item.Identified = decode.Key(id+"-"+b.stem), true
		return
	}
	item.Identify(model.SchemeArchive, id)
}

// name is the book's stem or, if that would suit any book, its folder's name.
func (b *book) name() string {
	generic := genericName.MatchString(b.stem) && b.dir.texts <= 1 || len(b.pages) > 0 && b.dir.texts == 1
	if b.manifest != nil {
		generic = genericName.MatchString(b.stem)
	}
	if !generic || b.dir.selected && len(b.texts) > 0 {
		return b.stem
	}
	dir := b.dir
	if b.manifest != nil {
		dir = b.manifest.file.dir
	}
	for dir.parent != nil && genericName.MatchString(dir.name) {
		dir = dir.parent
	}
	return dir.name
}

// archiveID returns the Internet Archive's identifier of the book, where the
// names of its files and folder vouch for one.
func (b *book) archiveID() string {
	switch {
	case b.dir.find(b.stem+metaSuffix) != nil || b.archived && b.stem == b.dir.name:
		return b.stem
	case b.dir.texts == 1 && b.hasText() && b.dir.find(b.dir.name+metaSuffix) != nil:
		return b.dir.name
	}
	return ""
}

// readRecords yields the items of a file and returns how many there were. A
// sole record belongs to the text beside it.
func (w *walker) readRecords(b *book, f *file, text *model.Item) (count int) {
	var first model.Item
	failures := 0
	err := w.try(func() error {
		return f.read(func(r io.Reader) error {
			for item, err := range recordReaders[f.format](r) {
				if w.done() {
					break
				}
				if err != nil {
					failures++
					w.fail(f.source, err)
					continue
				}
				item.Source = f.source
				if item.Text != nil {
					item.Text.Language = detectLanguage(item.Text)
				}
				if count++; count == 1 {
					first = item
					continue
				}
				if count == 2 {
					w.emit(first, nil)
				}
				w.emit(item, nil)
			}
			return nil
		})
	})
	if count == 1 {
		w.emit(b.pair(first, text), nil)
	}
	if err == nil && count+failures == 0 {
		err = errors.New("it holds no records")
	}
	w.fail(f.source, err)
	return count
}

// pair settles the key of a file's only record.
func (b *book) pair(record model.Item, text *model.Item) model.Item {
	switch {
	case record.Text != nil || record.Record == nil:
	case text != nil && record.Identified && text.Identified && !b.archived:
	case text != nil:
		record.Key, record.Identified = text.Key, text.Identified
	case record.Key == "" || b.archived && !record.Identified:
		record.Key = ""
		b.giveKey(&record)
	}
	return record
}
