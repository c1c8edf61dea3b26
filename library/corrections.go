package library

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// Correct makes a book's record read as a form has it. Only the fields that then
// differ from the imported record are kept, so the others still follow the
// catalogue. If the form has problems, it returns them and changes nothing.
func (l *Library) Correct(ctx context.Context, by, key string, form model.RecordForm) (problems model.RecordForm, err error) {
	form.Title, form.Year, form.Language = model.Tidy(form.Title), model.Tidy(form.Year), model.Tidy(form.Language)
	if form.Title == "" {
		problems.Title = "A book needs a title."
	}
	year, yearErr := strconv.Atoi(form.Year)
	if form.Year != "" && (yearErr != nil || year < 1 || year > 9999) {
		problems.Year = "Give the year in figures, such as 1859, or leave it empty."
	}
	language := decode.Language(form.Language)
	if form.Language != "" && language == "" {
		problems.Language = "Give a language's English name or its code, such as French or fr."
	}
	if problems != (model.RecordForm{}) {
		return problems, nil
	}
	return problems, l.amend(ctx, by, key, func(e *store.Entry) {
		imported, c := &e.Imported, &e.Correction
		c.Title = differing(form.Title, form.Title == imported.Title)
		c.Year = differing(year, year == imported.Year)
		c.Language = differing(language, language == imported.Language)
		authors := linesOf(form.Authors)
		c.Authors = differing(authors, slices.Equal(authors, imported.Authors))
		headings := headingsOf(form.Headings, slices.Concat(c.Apply(*imported).Headings, imported.Headings))
		c.Headings = differing(headings, slices.EqualFunc(headings, imported.Headings, model.Heading.Equal))
	})
}

func differing[T any](value T, same bool) *T {
	if same {
		return nil
	}
	return &value
}

// linesOf never returns nil, which a stored correction could not tell from no change.
func linesOf(s string) []string {
	lines := []string{}
	for line := range strings.Lines(store.Storable(s)) {
		if line = model.Tidy(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// headingsOf reads one heading from each line. Those that are known keep their kind
// and thesaurus.
func headingsOf(s string, known []model.Heading) []model.Heading {
	record := model.Record{Headings: []model.Heading{}}
	for _, line := range linesOf(s) {
		heading := model.ParseHeading(line, "")
		for _, h := range slices.Backward(known) {
			if h.String() == line && !slices.ContainsFunc(record.Headings, h.Equal) {
				heading = h
			}
		}
		record.AddHeading(heading)
	}
	return record.Headings
}

// DropCorrection returns a book to its imported record.
func (l *Library) DropCorrection(ctx context.Context, by, key string) error {
	return l.amend(ctx, by, key, func(e *store.Entry) { e.Correction = model.Correction{} })
}

// Withdraw takes a book out of every page, search and export, or puts it back.
// Nothing is deleted, and no import brings it back.
func (l *Library) Withdraw(ctx context.Context, by, key string, withdrawn bool) error {
	return l.amend(ctx, by, key, func(e *store.Entry) { e.Withdrawn = withdrawn })
}
