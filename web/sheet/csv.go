package sheet

import (
	"bytes"
	"context"
	"encoding/csv"
	"regexp"
	"strconv"
)

// Parameter is the one by which a URL asks for a table as CSV, giving its ID.
const Parameter = "csv"

// byteOrderMark tells spreadsheets that the file is UTF-8.
const byteOrderMark = "\ufeff"

// formula finds the signs that make a spreadsheet run a cell: at its start, or after a
// semicolon or tab, where some locales split cells.
var formula = regexp.MustCompile(`(^|[;\t\r\n])([\s"]*[=+\-@＝＋－＠])`)

// CSV writes every row, in the order that the request's URL gives. Text that a
// spreadsheet would take for a formula gets an apostrophe before it.
func (t *Table) CSV(ctx context.Context) ([]byte, error) {
	columns := t.without(control)
	records := [][]string{make([]string, len(columns))}
	for i, c := range columns {
		records[0][i] = c.label
	}
	for _, row := range t.order(ctx) {
		record := make([]string, len(columns))
		for i, c := range columns {
			record[i] = field(c.cell(row), c.role)
		}
		records = append(records, record)
	}
	file := bytes.NewBufferString(byteOrderMark)
	w := csv.NewWriter(file)
	w.UseCRLF = true
	err := w.WriteAll(records)
	return file.Bytes(), err
}

func field(c Cell, r role) string {
	if r == figure && c.Text != "" {
		return strconv.FormatFloat(c.Number, 'f', -1, 32)
	}
	return formula.ReplaceAllString(c.Text, "$1'$2")
}
