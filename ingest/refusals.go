package ingest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// refusal is why a file that no book has used is left out, or nil if that goes
// without saying.
func (f *file) refusal() error {
	switch {
	case otherEbook.MatchString(f.name) && !f.isStray():
		return nil
	case f.err != nil:
		return f.err
	case !f.dir.selected || len(f.dir.files) > 1 && f.format == companion:
		return nil
	case f.format == image && f.isStray():
		return errors.New("it is an image, which needs OCR first")
	case f.format == companion:
		return errors.New("it accompanies a book, and holds neither its text nor its record")
	}
	return nil
}

// isStray reports whether a file belongs to no book in its folder.
func (f *file) isStray() bool {
	if f.format == image && (f.dir.texts == 1 || coverName.MatchString(f.name)) {
		return false
	}
	stem := f.stem()
	return !slices.ContainsFunc([]string{".txt", ".pdf", ".epub", ".xml", ".html", ".hocr", "_djvu.txt"},
		func(ending string) bool { return f.dir.find(stem+ending) != nil })
}

// strayImages reports, once for the folder, the scans that no text goes with.
// A subfolder of a book's own folder holds that book's pictures, and so does
// any folder below a METS document.
func (dir *folder) strayImages() error {
	if dir.selected || dir.parent != nil && dir.parent.texts == 1 || strings.HasSuffix(dir.name, "_files") {
		return nil
	}
	for above := dir; above != nil; above = above.parent {
		if len(above.manifests) > 0 {
			return nil
		}
	}
	var strays []string
	for _, f := range dir.files {
		if f.format == image && !f.claimed && f.isStray() {
			strays = append(strays, f.name)
		}
	}
	switch len(strays) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("%s is an image, which needs OCR first", strays[0])
	}
	return fmt.Errorf("%s and %d more are images, which need OCR first", strays[0], len(strays)-1)
}
