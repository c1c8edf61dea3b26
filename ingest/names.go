package ingest

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// The endings of the Internet Archive's names for an item's files.
const (
	searchTextSuffix  = "_hocr_searchtext.txt"
	pageIndexSuffix   = "_hocr_pageindex.json"
	pageNumbersSuffix = "_page_numbers.json"
	scandataSuffix    = "_scandata.xml"
	metaSuffix        = "_meta.xml"
)

var (
	// derivative matches what the Archive adds to an item's name.
	derivative = regexp.MustCompile(`(?i)(?:_(?:djvu|hocr|chocr|hocr_searchtext|meta|marc|archive_marc|dc))\.\w+$|_(?:text|bw)\.pdf$`)
	// doubleExtension matches the first half of names such as "x.mets.xml".
	doubleExtension = regexp.MustCompile(`(?i)[._](?:mets|marc|marcxml|tei|alto|hocr|tar|txt|dc)$`)

	imageName = regexp.MustCompile(`(?i)\.(?:jpe?g|png|gif|tiff?|jp2|bmp|webp|svg)$`)
	// dataName matches the companions that a book's reader consults.
	dataName      = regexp.MustCompile(`(?i)(?:_hocr_pageindex|_page_numbers)\.json$|_scandata\.xml$`)
	companionName = regexp.MustCompile(`(?i)\.(?:md5|sha\d*|sfv|torrent|css|js|ncx|dtd|xsd|xslt?|ent|ttf|otf|woff2?|sqlite)$` +
		`|_(?:files|reviews|metasource|scandata|toc)\.xml$|_(?:jp2|jpg|tif|images|flippy)\.(?:zip|tar)$|_abbyy$|^scandata\.(?:zip|xml)$` +
		`|^(?:readme|licen[cs]e|copying|(?:md5|sha\d*)sums|checksums?|bagit|bag-info|(?:tag)?manifest-\w+)(?:\.(?:txt|md))?$` +
		`|^(?:mimetype|metadata\.db|metadata_db_prefs_backup\.json)$`)

	// otherEbook matches the formats that often lie beside one that is read.
	otherEbook = regexp.MustCompile(`(?i)\.(?:djvu|mobi|azw3?|fb2)$`)
	coverName  = regexp.MustCompile(`(?i)cover|thumb`)
	// genericName matches the stems that say what a file is, not which book.
	genericName = regexp.MustCompile(`(?i)^(?:metadata|meta|marc|marcxml|record|dc|dublin_core|mets|content|index|text|fulltext|book|alto|ocr|hocr|txt|pages|xml|)$`)
)

// formatByName knows the files that need no reading: pictures, and what
// accompanies books without being one.
func formatByName(name string) format {
	switch {
	case imageName.MatchString(name):
		return image
	case dataName.MatchString(name) || companionName.MatchString(name):
		return companion
	}
	return unknown
}

func (f *file) isData() bool { return dataName.MatchString(f.name) }

// stem is the file's name without the endings that tell its format.
func (f *file) stem() string {
	if at := derivative.FindStringIndex(f.name); at != nil {
		return f.name[:at[0]]
	}
	return doubleExtension.ReplaceAllString(strings.TrimSuffix(f.name, path.Ext(f.name)), "")
}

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
