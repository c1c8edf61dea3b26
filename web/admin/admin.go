// Package admin draws the administrators' pages: training runs, imports, and the
// correction and withdrawal of books.
package admin

import (
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/sheet"
)

// pageSize is the length of a page of a table.
const pageSize = 100

// titleCell shortens a title on the page, and gives CSV the whole. The path may be empty.
func titleCell(title, path string) sheet.Cell {
	return sheet.Cell{Text: title, Body: sheet.Text(web.Title(title)).To(path).Draw()}
}
