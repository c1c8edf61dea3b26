package scan

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/prose"
)

// PageIndex has a row for each leaf, which opens with the offsets at which its
// search text starts and ends. They count code points, not bytes.
type PageIndex [][2]int

// ReadPageIndex reads a "_hocr_pageindex.json" file.
func ReadPageIndex(r io.Reader) (PageIndex, error) {
	var index PageIndex
	err := decode.MetadataJSON(r, &index)
	if err == nil && len(index) == 0 {
		err = errors.New("it lists no pages")
	}
	return index, err
}

// ReadSearchText cuts a "_hocr_searchtext.txt" file, which has a paragraph on
// each line, into leaves.
func (index PageIndex) ReadSearchText(r io.Reader) (*Book, error) {
	data, err := decode.All(r)
	if err != nil {
		return nil, err
	}
	var book prose.Builder
	rest, offset := decode.Text(data), 0
	for i, row := range index {
		end := 0
		for ; offset < row[1] && end < len(rest); offset++ {
			_, width := utf8.DecodeRuneInString(rest[end:])
			end += width
		}
		if offset < row[1]-1 || offset > row[1] {
			return nil, errors.New("it is cut short, or its page index belongs to another text")
		}
		if i == len(index)-1 {
			end = len(rest)
		}
		book.Turn("")
		book.WriteVerbatim(strings.ReplaceAll(rest[:end], "\n", "\n\n"))
		rest = rest[end:]
	}
	pages, err := book.Pages()
	return &Book{Pages: pages}, err
}
