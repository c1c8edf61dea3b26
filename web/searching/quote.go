package searching

import (
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/typeset"
)

// Quote returns what a page of results quotes of an excerpt, and the path to which
// it links. A book that cannot be read has nothing to quote.
func Quote(b *collection.Book, e query.Excerpt) (runs []typeset.Run, path string) {
	if !web.Readable(b) {
		return nil, web.BookPath(b)
	}
	return excerptRuns(b, e), excerptPath(b, e)
}
