package ingest

import (
	"path"
	"regexp"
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
