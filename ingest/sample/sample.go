// Package sample holds a small built-in library, so that there is something to
// browse before any real books are imported.
//
// Its thirty booklets are model-written. Each treats three of fifteen subjects,
// and each subject occurs in six booklets, so their shelves cross. Four records
// have no subject headings and three more lack one, which gives the librarian's
// review queues something to show.
package sample

import (
	"embed"
	"io/fs"
)

//go:embed booklets
var embedded embed.FS

// Files holds two files for each booklet, at its root: KEY.txt, with a form
// feed between pages, and KEY.xml, its MARCXML record.
var Files fs.FS = booklets()

func booklets() fs.FS {
	files, err := fs.Sub(embedded, "booklets")
	if err != nil {
		panic(err) // Sub fails only on a malformed path.
	}
	return files
}
