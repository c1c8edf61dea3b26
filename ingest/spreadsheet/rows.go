package spreadsheet

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"strings"
)

// maxOpenQuotes bounds the rereading that unclosed quotation marks cause.
const maxOpenQuotes = 100

var (
	errOpenQuote     = errors.New("a quotation mark is not closed")
	errTooManyQuotes = errors.New("too many quotation marks are not closed; the rest of the file was not read")
)

// row is a line of cells. A cell may run on over further lines.
type row struct {
	line  int // From 1.
	cells []string
}

// rows splits text into rows. It reads strictly, because a lenient reader lets
// one open quotation mark swallow the rest of the file. A row that breaks the
// rules is taken to be a single line, and read again leniently.
func rows(text string, separator rune) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		rest, line, openQuotes := text, 1, 0
		reader := newReader(rest, separator)
		for {
			before := reader.InputOffset()
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			from := strings.TrimLeft(rest, "\n")
			start := line + len(rest) - len(from)
			length := int(reader.InputOffset() - before)
			if err != nil {
				first, _, _ := strings.Cut(from, "\n")
				length = min(len(rest)-len(from)+len(first)+1, len(rest))
				cells, err = splitLeniently(first, separator)
				reader = newReader(rest[length:], separator)
			}
			line += strings.Count(rest[:length], "\n")
			rest = rest[length:]
			if err != nil {
				if openQuotes++; openQuotes > maxOpenQuotes {
					yield(row{line: start}, errTooManyQuotes)
					return
				}
			}
			if !yield(row{start, cells}, err) {
				return
			}
		}
	}
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// splitLeniently reads a line with stray quotation marks.
func splitLeniently(line string, separator rune) ([]string, error) {
	if separator == '\t' {
		return strings.Split(line, "\t"), nil // Many programs write TSV with no quoting.
	}
	reader := newReader(line+"\n", separator)
	reader.LazyQuotes = true
	cells, err := reader.Read()
	if err != nil || strings.HasSuffix(cells[len(cells)-1], "\n") {
		return nil, errOpenQuote
	}
	return cells, nil
}
