package model

// Item is what a reader of some format yields: a record, a text, or both.
type Item struct {
	// Key is the item's identifier at its source, made URL-safe.
	Key string
	// Source names the file, archive member or service item that it came from.
	Source string
	// Record is nil for a bare text.
	Record *Record
	// Text is nil for a bare record.
	Text *Text
	// Warnings tell of what was mended or left out.
	Warnings []string
}
