// Package spreadsheet reads catalogues saved as CSV or TSV: Project Gutenberg's,
// or any other whose header names a column of titles.
package spreadsheet

import (
	"encoding/csv"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

const (
	// The header must be among the first maxTitleRows rows and headSize bytes.
	maxTitleRows = 50
	headSize     = 64 << 10
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Read yields a record for each row. A bad row is reported by its line, and the
// rest are still read.
func Read(r io.Reader) iter.Seq2[model.Item, error] {
	return decode.KeyRecords(func(yield func(model.Item, error) bool) {
		text, head, err := open(r)
		if err != nil {
			yield(model.Item{}, err)
			return
		}
		for row, err := range rows(text, head.separator) {
			if row.line <= head.line || err == nil && head.isFiller(row) {
				continue
			}
			var item model.Item
			if err == nil {
				item, err = head.item(row)
			}
			if err != nil {
				err = model.Errorf(model.ErrInvalid, "line %d: %v", row.line, err)
			}
			if !yield(item, err) {
				return
			}
		}
	})
}

func open(r io.Reader) (string, *header, error) {
	data, err := decode.All(r)
	if err != nil {
		return "", nil, err
	}
	text := lineEnds.Replace(decode.Text(data))
	head := findHeader(text[:min(len(text), headSize)])
	if head == nil {
		return "", nil, model.Errorf(model.ErrInvalid,
			`not a catalogue: none of the first %d rows is a header with a "Title" column`, maxTitleRows)
	}
	return text, head, nil
}

// header is the row that names the columns.
type header struct {
	row
	separator rune
	columns   []column
	known     int // How many columns are recognised.
}

// findHeader returns the first row, under any separator, that has a title
// column and the most others. It returns nil if there is none.
func findHeader(text string) *header {
	var best *header
	for _, separator := range ",;\t|" {
		for row, err := range rows(text, separator) {
			if row.line > maxTitleRows {
				break
			}
			h := newHeader(row, separator)
			if err == nil && h.has(title) && (best == nil || h.known > best.known) {
				best = h
			}
		}
	}
	return best
}

func newHeader(r row, separator rune) *header {
	h := &header{row: r, separator: separator}
	for _, name := range r.cells {
		c := columnNamed(name)
		h.columns = append(h.columns, c)
		if c != unknown {
			h.known++
		}
	}
	return h
}

func (h *header) has(c column) bool { return slices.Contains(h.columns, c) }

// isFiller reports whether a row is blank or repeats the header.
func (h *header) isFiller(r row) bool { return isBlank(r.cells) || slices.Equal(r.cells, h.cells) }

func isBlank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }

// original is the row under its header, as a spreadsheet of its own.
func (h *header) original(r row) model.Original {
	var out strings.Builder
	_ = csv.NewWriter(&out).WriteAll([][]string{h.cells, r.cells}) // A Builder never fails.
	return model.Original{MediaType: "text/csv", Data: []byte(out.String())}
}
