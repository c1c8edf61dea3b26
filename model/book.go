package model

import (
	"strings"
	"time"
)

// BookID identifies a book within one database. It depends on the order of
// import, so results are ordered by [Book.Key] instead.
type BookID int64

// Book is what lists show of a book. Its full [Record] and its pages are
// loaded when they are needed.
type Book struct {
	ID       BookID
	Key      string // URL-safe and permanent.
	Title    string
	Authors  []string // As catalogued: "Doubleday, Abner, 1819-1893".
	Year     int      // Zero if unknown.
	Language string   // As [Record.Language].
	Headings []Heading
	Pages    int
	Words    int
	// Digest identifies the book's present text, and is empty if it has none.
	Digest     string
	Pagination Pagination
	Numbering  Numbering
	// CountsOnly marks a text known only by the word counts of its pages. It
	// has topics and shelves, but cannot be read or quoted.
	CountsOnly bool
	Added      time.Time
	Updated    time.Time
}

// Creator stands for whoever wrote the book: its first author or, failing
// that, its key. Two books with one creator are not independent evidence.
func (b *Book) Creator() string {
	if len(b.Authors) == 0 {
		return b.Key
	}
	return b.Authors[0]
}

// MainTitle is the beginning of a title, up to its subtitle.
func MainTitle(title string) string {
	for _, separator := range []string{"\n", ":", ";", " — ", " / ", ", or,", " ("} {
		if at := strings.Index(title, separator); at > 2 {
			title = title[:at]
		}
	}
	return strings.TrimRight(title, " ,")
}
