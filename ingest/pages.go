package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/alto"
	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/prose"
	"github.com/polyshelf/polyshelf/ingest/scan"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/pagination"
)

// pageName splits the stem of a page's file around its number.
var pageName = regexp.MustCompile(`^(.*?)[-_. ]*(\d+)(\D*)$`)

// gatherPages finds the books that have a file for each page: those that a METS
// document lists, and those whose files are numbered.
func gatherPages(dir *folder) []*book {
	var books []*book
	bySeries := map[string]*book{}
	for _, f := range slices.SortedStableFunc(slices.Values(dir.files), byMerit) {
		series, b := seriesOf(f)
		if b == nil {
			continue
		}
		if bySeries[series] == nil {
			bySeries[series] = b
			books = append(books, b)
		}
		bySeries[series].pages = append(bySeries[series].pages, f)
	}
	return slices.DeleteFunc(books, func(b *book) bool { return !b.claimPages() })
}

// seriesOf returns the name of the series of pages that a file may belong to,
// and an empty book for it. Plain text must be numbered as HathiTrust's pages
// are, or call itself a page.
func seriesOf(f *file) (string, *book) {
	const hathiDigits, largestPage = 8, 64 << 10
	isText := f.ext() == ".txt" && f.size <= largestPage
	if !isText && f.format != altoXML && (f.format != hOCR || derivative.MatchString(f.name)) {
		return "", nil
	}
	if m := f.dir.manifestOf(f); m != nil {
		return m.file.source + f.ext(), &book{dir: f.dir, stem: m.stem, manifest: m}
	}
	m := pageName.FindStringSubmatch(f.stem())
	if m == nil || isText && (len(m[2]) != hathiDigits || m[2][0] != '0') && !strings.EqualFold(m[1], "page") {
		return "", nil
	}
	return m[1] + "/" + m[3] + f.ext(), &book{dir: f.dir, stem: m[1]}
}

// claimPages puts the book's files in order, if they are its pages and not
// numbered books. It reports whether the book is to be read: a METS document
// may list the same pages in several formats, and the first is enough.
func (b *book) claimPages() bool {
	m := b.manifest
	if m == nil && !b.isSeries() {
		return false
	}
	for _, f := range b.pages {
		f.claimed = true
	}
	if m == nil {
		slices.SortStableFunc(b.pages, func(a, b *file) int { return cmp.Compare(len(a.name), len(b.name)) })
		return true
	}
	slices.SortStableFunc(b.pages, func(a, b *file) int { return cmp.Compare(m.page(a).order, m.page(b).order) })
	first := !m.used
	m.used = true
	return first
}

// isSeries holds text files to start at the first page, and OCR files to have
// one page each.
func (b *book) isSeries() bool {
	if len(b.pages) < 2 {
		return false
	}
	first := b.pages[0]
	if first.ext() == ".txt" {
		return slices.ContainsFunc(b.pages, func(f *file) bool {
			return strings.TrimLeft(pageName.FindStringSubmatch(f.stem())[2], "0") == "1"
		})
	}
	var pages []model.Page
	_ = first.walker.try(func() (err error) { // An error is met again when the file is read.
		pages, err = readPageFile(first)
		return err
	})
	return len(pages) <= 1
}

// readPages reads a book that has a file for each page. A file that cannot be
// read leaves its page blank.
func (b *book) readPages() (model.Item, error) {
	item := model.Item{}
	if b.manifest != nil {
		item = b.manifest.item
	}
	item.Source = b.dir.source
	if b.dir.texts > 1 {
		item.Source = b.pages[0].source
	}
	var text prose.Builder
	var failures []error
	for _, f := range b.pages {
		pages, err := readPageFile(f)
		if errors.Is(err, model.ErrTooLarge) || f.walker.done() {
			return model.Item{}, cmp.Or(err, f.walker.ctx.Err())
		}
		if err != nil {
			failures, pages = append(failures, fmt.Errorf("%s: %w", f.name, err)), make([]model.Page, 1)
		}
		for _, page := range pages {
			text.Turn(cmp.Or(b.manifest.page(f).label, page.Label))
			text.WriteVerbatim(page.Text)
		}
	}
	if len(failures) == len(b.pages) {
		return model.Item{}, failures[0]
	}
	if len(failures) > 0 {
		item.Warnings = append(item.Warnings, fmt.Sprintf("%d of its pages could not be read, the first being %v", len(failures), failures[0]))
	}
	pages, err := text.Pages()
	if b.manifest != nil && len(b.pages) < b.manifest.pages {
		item.Warnings = append(item.Warnings, fmt.Sprintf("%s lists %d pages, and only %d are here", b.manifest.file.name, b.manifest.pages, len(b.pages)))
	}
	item.Text = pagination.Printed(pages)
	return item, err
}

func readPageFile(f *file) ([]model.Page, error) {
	switch f.format {
	case altoXML:
		return parse(f, alto.Read)
	case hOCR:
		ocr, err := parse(f, scan.ReadHOCR)
		if err != nil {
			return nil, err
		}
		return ocr.Pages, nil
	default:
		data, err := parse(f, decode.All)
		return []model.Page{{Text: decode.Text(data)}}, err
	}
}
