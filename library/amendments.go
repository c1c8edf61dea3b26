package library

import (
	"context"
	"fmt"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// amend changes a book's entry, and logs the difference under someone's name.
func (l *Library) amend(ctx context.Context, by, key string, change func(*store.Entry)) error {
	return l.Store.Transact(ctx, func(tx *store.Store) error {
		var book model.BookID
		var changes []string
		err := tx.AmendEntry(ctx, key, func(e *store.Entry) {
			before := *e
			change(e)
			book, changes = e.ID, changesBetween(&before, e)
		})
		if err != nil || len(changes) == 0 {
			return err
		}
		return tx.LogAmendment(ctx, book, by, changes)
	})
}

func changesBetween(before, after *store.Entry) []string {
	var changes []string
	was, is := model.FormOf(before.Correction.Apply(before.Imported)), model.FormOf(after.Correction.Apply(after.Imported))
	for _, field := range []struct{ name, was, is string }{
		{"title", was.Title, is.Title},
		{"authors", was.Authors, is.Authors},
		{"year", was.Year, is.Year},
		{"language", was.Language, is.Language},
		{"headings", was.Headings, is.Headings},
	} {
		if field.was != field.is {
			changes = append(changes, fmt.Sprintf("Changed the %s from %s to %s.", field.name, quoted(field.was), quoted(field.is)))
		}
	}
	switch {
	case after.Withdrawn && !before.Withdrawn:
		changes = append(changes, "Withdrew the book.")
	case before.Withdrawn && !after.Withdrawn:
		changes = append(changes, "Reinstated the book.")
	}
	return changes
}

func quoted(lines string) string {
	if lines == "" {
		return "none"
	}
	return "“" + strings.ReplaceAll(lines, "\n", "; ") + "”"
}
