package web

import "github.com/polyshelf/polyshelf/model/collection"

// TextPath is the path of a readable book's whole text.
func TextPath(b *collection.Book) string { return BookPath(b) + "/text.txt" }
