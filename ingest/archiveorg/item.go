package archiveorg

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/archivemeta"
	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/remote"
)

// item is the metadata service's description of an item.
type item struct {
	id       string
	Metadata archivemeta.Metadata `json:"metadata"`
	Files    []file               `json:"files"`
	Dark     bool                 `json:"is_dark"`
	Error    string               `json:"error"`
}

type file struct {
	Name    string        `json:"name"`
	Format  string        `json:"format"`
	MD5     string        `json:"md5"`
	Private decode.Values `json:"private"`
}

// part is a kind of file: the Archive's name for its format, and how its name ends.
type part struct{ format, suffix string }

var (
	// textForms are the ways to a book's text, the cheapest that has pages first.
	textForms = [][]part{
		{{"OCR Search Text", "_hocr_searchtext.txt.gz"}, {"OCR Page Index", "_hocr_pageindex.json.gz"}},
		{{"Djvu XML", "_djvu.xml"}},
		{{"hOCR", "_hocr.html"}},
		{{"DjVuTXT", "_djvu.txt"}},
	}
	// pageData tells which leaves are shown, and their printed numbers.
	pageData = []part{{"Page Numbers JSON", "_page_numbers.json"}, {"Scandata", "_scandata.xml"}}

	errRestricted = errors.New("it is for lending only, and its text is not public")
)

// describe asks about an item. The service may fail on one item and still answer
// for the next, so its failure is the item's until several have come in a row.
func (f *fetch) describe(ctx context.Context, id string) (*item, error) {
	const mostFailures = 3
	described := &item{id: id}
	err := f.getJSON(ctx, "/metadata/"+url.PathEscape(id), described)
	status, refused := errors.AsType[remote.StatusError](err)
	if f.failures++; !refused || status == http.StatusNotFound || status == http.StatusForbidden {
		f.failures = 0
	}
	if refused && f.failures < mostFailures {
		described.Error, err = status.Error(), nil
	}
	return described, err
}

// refusal is why the item cannot be had, or nil.
func (it *item) refusal() error {
	switch {
	case it.Dark:
		return errors.New("the Archive has withdrawn it")
	case it.Error != "":
		return fmt.Errorf("the Archive cannot describe it: %s", it.Error)
	case len(it.Metadata) == 0:
		return errors.New("the Archive has no such item")
	case it.Metadata["access-restricted-item"].First() == "true" || slices.Contains(it.Metadata["collection"], "inlibrary"):
		return errRestricted
	}
	return nil
}

// volume is the files to fetch for one of an item's books.
type volume struct {
	stem  string
	files []file
}

// volumes chooses the files of each book. Their names share a stem, which need
// not be the item's identifier.
func (it *item) volumes() ([]volume, error) {
	var volumes []volume
	absent := errors.New("it has no OCR text")
	for _, form := range textForms {
		for _, f := range it.Files {
			stem, named := strings.CutSuffix(f.Name, form[0].suffix)
			if !named || f.Format != form[0].format || slices.ContainsFunc(volumes, func(v volume) bool { return v.stem == stem }) {
				continue
			}
			if files := it.find(stem, form); len(files) == len(form) {
				volumes = append(volumes, volume{stem, append(files, it.find(stem, pageData)...)})
			} else if f.Private.First() == "true" {
				absent = errRestricted
			}
		}
	}
	if volumes == nil {
		return nil, absent
	}
	return volumes, nil
}

// find returns those of a book's parts that are public.
func (it *item) find(stem string, parts []part) []file {
	var found []file
	for _, f := range it.Files {
		if suffix, ok := strings.CutPrefix(f.Name, stem); ok && slices.Contains(parts, part{f.Format, suffix}) && f.Private.First() != "true" {
			found = append(found, f)
		}
	}
	return found
}

// marcFile prefers the XML, whose encoding the Archive has corrected.
func (it *item) marcFile() (file, bool) {
	for _, format := range []string{"MARC", "MARC Binary"} {
		if i := slices.IndexFunc(it.Files, func(f file) bool { return f.Format == format }); i >= 0 {
			return it.Files[i], true
		}
	}
	return file{}, false
}
