package model

// Page is one page of a book, as it was printed.
type Page struct {
	// Text separates paragraphs by a blank line. Single line breaks are the
	// printer's.
	Text string
	// Label is the printed page number, if known: "14", "xii".
	Label string
	// ScanURL links to the page's image at its source, if there is one.
	ScanURL string
	// Head and Foot are the lengths in bytes of what opens and closes Text
	// without being the author's: running heads, page numbers, scanning notices.
	Head, Foot int
}

// Body is the page without its running heads. Topics and search see only this.
func (p Page) Body() string { return p.Text[p.Head : len(p.Text)-p.Foot] }

// Pagination says where a text's page breaks came from.
type Pagination string

// The sources of page breaks.
const (
	PagesPrinted   Pagination = "printed"   // The file marks them.
	PagesRecovered Pagination = "recovered" // Found from running heads.
	PagesInvented  Pagination = "invented"  // Cut by length at a paragraph's end.
)

// Text is the full text of a book.
type Text struct {
	Pages      []Page
	Pagination Pagination
	// CountsOnly marks pages whose words stand in no meaningful order.
	CountsOnly bool
	// Language is what the words seem to be in, as [Record.Language]. It serves
	// where the record names none.
	Language string
}
