package admin

import (
	"net/url"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web/sheet"
)

// Withdrawn is the value of the parameter "show" that lists the withdrawn books.
const Withdrawn = "withdrawn"

// EntryPath is the path at which a book is corrected.
func EntryPath(key string) string { return "/admin/books/" + url.PathEscape(key) }

// EntryView is a book as its correction page shows it.
type EntryView struct {
	Book                        *model.Book
	Withdrawn, Corrected, Saved bool
	// Form holds the values shown, Imported those of the imported record, and
	// Problems what is wrong with each value.
	Form, Imported, Problems model.RecordForm
	History                  []model.Amendment
}

// hint explains a field, and recalls the imported value where that differs.
func hint(advice, value, imported string) string {
	switch imported {
	case value:
		return advice
	case "":
		return advice + " The imported record has none."
	}
	return advice + " Imported as: " + strings.ReplaceAll(imported, "\n", "; ")
}

var paginations = map[model.Pagination]string{
	model.PagesPrinted:   "as printed",
	model.PagesRecovered: "recovered from running heads",
	model.PagesInvented:  "cut by Polyshelf, since the file marks none",
}

// Entries lists the books that match a query, either withdrawn or not.
func Entries(query, show string, books []*model.Book) sheet.Page {
	t := sheet.New("books", "Books", pageSize, books,
		sheet.Words("Title", func(b *model.Book) sheet.Cell { return titleCell(b.Title, EntryPath(b.Key)) }),
		sheet.Words("Authors", func(b *model.Book) sheet.Cell { return sheet.Text(strings.Join(b.Authors, "; ")) }),
		sheet.Words("Key", func(b *model.Book) sheet.Cell { return sheet.Text(b.Key) }),
		sheet.Figure("Pages", func(b *model.Book) sheet.Cell { return sheet.Count(b.Pages) }),
	)
	return sheet.NewPage(entriesPage(query, show, t), t)
}

// Entry is the page on which one book is corrected, withdrawn and reinstated.
func Entry(e EntryView) sheet.Page {
	history := sheet.New("changes", "Changes to this book", pageSize, e.History,
		sheet.Words("When", func(a model.Amendment) sheet.Cell { return sheet.Moment(a.At) }),
		sheet.Words("Who", func(a model.Amendment) sheet.Cell { return sheet.Text(a.By) }),
		sheet.Words("What", func(a model.Amendment) sheet.Cell { return sheet.Text(strings.Join(a.Changes, " ")) }),
	)
	return sheet.NewPage(entryPage(e, history), history)
}
