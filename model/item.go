package model

// Item is what a reader of some format yields: a record, a text, or both.
type Item struct {
	// Key is the item's identifier at its source, made URL-safe.
	Key string
	// Identified is true if Key names this book wherever it appears, as
	// Gutenberg's and the Internet Archive's identifiers do. Otherwise it is a
	// file's stem or a number within a file, which another book may have too.
	Identified bool
	// Source names the file, archive member or service item that it came from.
	Source string
	// TextFile is the file that a record names as its text, if it does. The path
	// has forward slashes, and is absolute or starts from the folder of Source.
	TextFile string
	// Record is nil for a bare text.
	Record *Record
	// Guessed marks a Record that was only gleaned from the text or its file,
	// such as a Gutenberg header or a PDF's properties. Any catalogue record
	// overrides it, in either order of arrival.
	Guessed bool
	// Text is nil for a bare record.
	Text *Text
	// Warnings tell of what was mended or left out.
	Warnings []string
}

// Identify notes that the item is known in some scheme, and that its key is
// therefore no mere stem. A bare text gets a guessed record to carry that.
func (it *Item) Identify(scheme Scheme, value string) {
	if it.Record == nil {
		it.Record, it.Guessed = &Record{}, true
	}
	it.Identified = true
	it.Record.AddIdentifier(Identifier{Scheme: scheme, Value: value})
}
