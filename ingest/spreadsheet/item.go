package spreadsheet

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

var (
	listSeparator = regexp.MustCompile(`[;|\n]`)
	// role matches "[Translator]" after a name.
	role = regexp.MustCompile(`\s+\[[^\]\d]+\]$`)
	// formattedNumber matches what a spreadsheet makes of 20762: "20,762", "20762.0".
	formattedNumber = regexp.MustCompile(`^(?:pg|#)?0*([1-9]\d*|[1-9]\d{0,2}(?:[,.' ]\d{3})+)(?:[.,]00?)?$`)
	notDigit        = regexp.MustCompile(`\D`)
)

// entry is a row's cells by meaning. Blank cells are left out.
type entry map[column][]string

func (h *header) item(r row) (model.Item, error) {
	if len(r.cells) > len(h.cells) && !isBlank(r.cells[len(h.cells):]) {
		return model.Item{}, fmt.Errorf("the row has %d cells and the header %d; put quotation marks around any cell that contains %q",
			len(r.cells), len(h.cells), h.separator)
	}
	e := entry{}
	for i, cell := range r.cells[:min(len(r.cells), len(h.cells))] {
		if cell = strings.TrimSpace(cell); cell != "" {
			e[h.columns[i]] = append(e[h.columns[i]], cell)
		}
	}
	item, err := e.item(h.has(gutenbergNumber))
	if err == nil {
		item.Record.Original = h.original(r)
	}
	return item, err
}

func (e entry) item(fromGutenberg bool) (model.Item, error) {
	record := &model.Record{
		Title:       decode.Title(strings.Join(slices.Concat(e[title][:min(1, len(e[title]))], e[subtitle]), "\n")),
		Publisher:   e.first(publisher),
		Place:       e.first(place),
		Description: e.first(description),
	}
	if record.Title == "" {
		return model.Item{}, errors.New("the row has no title")
	}
	item := model.Item{Record: record}
	if err := e.identify(&item); err != nil {
		return model.Item{}, err
	}
	e.addAuthors(record)
	e.addHeadings(record, fromGutenberg)
	if languages := e.list(language); len(languages) > 0 {
		first, _, _ := strings.Cut(languages[0], ",")
		record.Language = decode.Language(first)
	}
	when := e.first(date)
	if when == "" && !fromGutenberg {
		when = e.first(issued)
	}
	if record.Year = model.ParseYear(when); record.Year == 0 && strings.ContainsAny(when, "123456789") {
		item.Warnings = append(item.Warnings, fmt.Sprintf("the date %q was left out: write its year with four digits", when))
	}
	return item, nil
}

func (e entry) first(c column) string {
	if len(e[c]) == 0 {
		return ""
	}
	return model.Tidy(e[c][0])
}

// list splits the cells of a column into their values.
func (e entry) list(c column) []string {
	var values []string
	for _, cell := range e[c] {
		for _, value := range listSeparator.Split(cell, -1) {
			if value = model.Tidy(value); value != "" {
				values = append(values, value)
			}
		}
	}
	return values
}

// identify finds the row's identifiers, and keys it as its text will be keyed.
func (e entry) identify(item *model.Item) error {
	record := item.Record
	if id := e.first(identifier); id != "" {
		item.Key = decode.Key(id)
		record.AddIdentifier(model.NewIdentifier(model.SchemeLocal, id))
	}
	item.TextFile = strings.ReplaceAll(e.first(fileName), `\`, "/")
	if name := path.Base(item.TextFile); name != "." {
		item.Key = decode.Key(strings.TrimSuffix(name, path.Ext(name)))
	}
	if cell := e.first(gutenbergNumber); cell != "" {
		match := formattedNumber.FindStringSubmatch(strings.ToLower(cell))
		if match == nil {
			return fmt.Errorf("%q is not a Project Gutenberg number", cell)
		}
		id := model.NewIdentifier(model.SchemeGutenberg, notDigit.ReplaceAllString(match[1], ""))
		item.Key = "pg" + id.Value
		item.Identify(id.Scheme, id.Value)
	}
	for _, c := range []struct {
		column column
		scheme model.Scheme
	}{{isbn, model.SchemeISBN}, {lccn, model.SchemeLCCN}, {oclc, model.SchemeOCLC}} {
		for _, value := range e.list(c.column) {
			record.AddIdentifier(model.NewIdentifier(c.scheme, strings.Trim(value, `="`))) // ="…" keeps zeros in Excel.
		}
	}
	for _, value := range slices.Concat(e[identifier], e[address]) {
		record.AddIdentifier(model.ParseIdentifier(value))
	}
	return nil
}

// addAuthors puts the writers before the translators and editors.
func (e entry) addAuthors(record *model.Record) {
	var others []string
	for _, name := range e.list(authors) {
		if role.MatchString(name) {
			others = append(others, name)
		} else {
			record.AddAuthor(name)
		}
	}
	for _, name := range append(others, e.list(contributors)...) {
		record.AddAuthor(role.ReplaceAllString(name, ""))
	}
}

func (e entry) addHeadings(record *model.Record, fromGutenberg bool) {
	thesaurus := ""
	if fromGutenberg {
		thesaurus = model.LCSH
	}
	for _, value := range e.list(lcshSubjects) {
		record.AddHeading(model.ParseHeading(value, model.LCSH))
	}
	for _, value := range e.list(subjects) {
		record.AddHeading(model.ParseHeading(value, thesaurus))
	}
	words := e.list(keywords)
	if len(words) == 1 && !strings.Contains(words[0], "--") {
		words = strings.Split(words[0], ",")
	}
	for _, value := range words {
		record.AddHeading(model.ParseHeading(value, ""))
	}
	for _, value := range e.list(genres) {
		genre := model.ParseHeading(value, "")
		genre.Kind = model.HeadingGenre
		record.AddHeading(genre)
	}
}
