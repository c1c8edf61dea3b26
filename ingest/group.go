package ingest

import (
	"cmp"
	"regexp"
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
	pages []*file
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

// pageName splits the stem of a page's file around its number.
var pageName = regexp.MustCompile(`^(.*?)[-_. ]*(\d+)(\D*)$`)

// gatherPages finds the books that have a file for each page. A folder with a
// METS document is left to that.
func gatherPages(dir *folder) []*book {
	var books []*book
	bySeries := map[string]*book{}
	for _, f := range dir.files {
		m := pageName.FindStringSubmatch(f.stem())
		if f.claimed || m == nil || !isPage(f, m[1], m[2]) {
			continue
		}
		series := m[1] + "/" + m[3] + f.ext()
		if bySeries[series] == nil {
			bySeries[series] = &book{dir: dir, stem: m[1]}
			books = append(books, bySeries[series])
		}
		bySeries[series].pages = append(bySeries[series].pages, f)
	}
	books = slices.DeleteFunc(books, func(b *book) bool { return !b.isSeries() })
	for _, b := range books {
		slices.SortStableFunc(b.pages, func(a, b *file) int { return cmp.Compare(len(a.name), len(b.name)) })
		for _, f := range b.pages {
			f.claimed = true
		}
	}
	return books
}

// isPage reports whether a numbered file may be one page. Plain text is, only
// if it is numbered as HathiTrust's pages are, or calls itself a page.
func isPage(f *file, prefix, number string) bool {
	const hathiDigits, largestPage = 8, 64 << 10
	if f.ext() == ".txt" {
		return f.size <= largestPage && (len(number) == hathiDigits && number[0] == '0' || strings.EqualFold(prefix, "page"))
	}
	return f.format == alto || f.format == hOCR && !derivative.MatchString(f.name)
}

// isSeries tells a book's pages from numbered books: text files must start at
// the first page, and scanned volumes are larger than pages.
func (b *book) isSeries() bool {
	const largestScannedPage = 4 << 20
	if len(b.pages) < 2 || b.pages[0].size > largestScannedPage {
		return false
	}
	if b.pages[0].ext() != ".txt" {
		return true
	}
	return slices.ContainsFunc(b.pages, func(f *file) bool {
		return strings.TrimLeft(pageName.FindStringSubmatch(f.stem())[2], "0") == "1"
	})
}
