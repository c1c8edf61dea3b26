package ingest

import (
	"cmp"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/etext"
	"github.com/polyshelf/polyshelf/model"
)

// giveKey names an item after its files, unless its content has identified it.
func (b *book) giveKey(item *model.Item) {
	if id := b.archiveID(); id != "" {
		b.identify(item, id)
	}
	if item.Key == "" {
		item.Key = cmp.Or(decode.Key(b.name()), "book")
	}
}

// isGutenberg reports whether the files have names such as "pg20762-images".
func (b *book) isGutenberg() bool {
	return strings.HasPrefix(b.stem, "pg") && etext.Number(b.stem) != ""
}

// identify makes an item the Archive's. One of the Archive's items may hold
// several books, which their files' stems then tell apart.
func (b *book) identify(item *model.Item, id string) {
	item.Key = decode.Key(id)
	if b.dir.texts > 1 && b.stem != id {
		item.Key, item.Identified = decode.Key(id+"-"+b.stem), true
		return
	}
	item.Identify(model.SchemeArchive, id)
}

// name is the book's stem or, if that would suit any book, its folder's name.
func (b *book) name() string {
	if b.isGutenberg() {
		return "pg" + etext.Number(b.stem)
	}
	generic := genericName.MatchString(b.stem) && b.dir.texts <= 1 || len(b.pages) > 0 && b.dir.texts == 1
	if b.manifest != nil {
		generic = genericName.MatchString(b.stem)
	}
	if !generic || b.dir.selected && len(b.texts) > 0 {
		return b.stem
	}
	dir := b.dir
	if b.manifest != nil {
		dir = b.manifest.file.dir
	}
	for dir.parent != nil && genericName.MatchString(dir.name) {
		dir = dir.parent
	}
	return dir.name
}

// archiveID returns the Internet Archive's identifier of the book, where the
// names of its files and folder vouch for one.
func (b *book) archiveID() string {
	hasMeta := func(id string) bool {
		meta := b.dir.find(id + metaSuffix)
		return meta != nil && meta.format == archiveXML
	}
	switch {
	case hasMeta(b.stem) || b.archived && b.stem == b.dir.name && !genericName.MatchString(b.stem):
		return b.stem
	case b.dir.texts == 1 && b.hasText() && hasMeta(b.dir.name):
		return b.dir.name
	}
	return ""
}

// pair settles the key of a file's only record.
func (b *book) pair(record model.Item, text *model.Item) model.Item {
	switch {
	case record.Text != nil || record.Record == nil:
	case text != nil && record.Identified && text.Identified && !b.archived:
	case text != nil:
		record.Key, record.Identified = text.Key, text.Identified
	case record.Key == "" || b.archived && !record.Identified:
		record.Key = ""
		b.giveKey(&record)
	}
	return record
}
