package ingest

import (
	"cmp"
	"slices"
	"strings"
)

// book is the files of a folder that make one book.
type book struct {
	dir  *folder
	stem string
	// texts and records are alternatives, the best first.
	texts, records []*file
	// pages are the files of a book that has one for each page, in order.
	pages    []*file
	manifest *manifest
	// archived is true if the files are named as the Internet Archive's are.
	archived bool
}

func (b *book) hasText() bool { return len(b.texts)+len(b.pages) > 0 }

// findBooks sorts a folder's texts and records into books. Records that belong
// to no text here come first, so that a catalogue is known before its books.
func findBooks(dir *folder) []*book {
	books := gatherPages(dir)
	byStem := map[string]*book{}
	for _, b := range books {
		byStem[strings.ToLower(b.stem)] = b
	}
	for _, f := range dir.files {
		if f.claimed || !f.format.isText() && !f.format.isRecord() {
			continue
		}
		stem := strings.ToLower(f.stem())
		if byStem[stem] == nil {
			byStem[stem] = &book{dir: dir, stem: f.stem()}
			books = append(books, byStem[stem])
		}
		byStem[stem].add(f)
	}
	books = adoptRecords(books)
	var records, texts []*book
	for _, b := range books {
		slices.SortStableFunc(b.texts, byMerit)
		slices.SortStableFunc(b.records, byMerit)
		if b.hasText() {
			texts = append(texts, b)
		} else {
			records = append(records, b)
		}
	}
	dir.texts = len(texts)
	return append(records, texts...)
}

func byMerit(a, b *file) int { return cmp.Compare(a.format, b.format) }

func (b *book) add(f *file) {
	f.claimed = true
	b.archived = b.archived || derivative.MatchString(f.name)
	if f.format.isText() {
		b.texts = append(b.texts, f)
	} else {
		b.records = append(b.records, f)
	}
}

// adoptRecords gives the only book of a folder the records that can describe no
// other: those with names such as "metadata.opf", and those of the Archive item
// that the folder is named after.
func adoptRecords(books []*book) []*book {
	var only *book
	for _, b := range books {
		if b.hasText() {
			if only != nil {
				return books
			}
			only = b
		}
	}
	return slices.DeleteFunc(books, func(b *book) bool {
		if only == nil || b == only || !genericName.MatchString(b.stem) && (!b.archived || b.stem != b.dir.name) {
			return false
		}
		only.records = append(only.records, b.records...)
		return true
	})
}
