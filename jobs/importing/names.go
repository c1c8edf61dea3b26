package importing

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// The kinds of name by which a record finds its text. A name is its kind followed
// by a value.
const (
	// besideName is a key or a file's stem within one folder.
	besideName = "beside:"
	// identifierName is an identifier in a scheme that is the same everywhere.
	identifierName = "id:"
	// keyName is a key, or anything else that a text's file may be named after.
	keyName = "key:"
)

// uploadFolder opens the source of every file that was uploaded. The rest of such a
// source does not tell whether a file has been seen before.
const uploadFolder = "upload:"

// names returns, in order, those of an arrival's accession.
func (a *arrival) names() []string {
	source, key := a.item.Source, a.item.Key
	folder, file := split(source)
	names := []string{keyName + key}
	if named := a.item.TextFile; strings.Contains(named, "/") {
		if !filepath.IsAbs(named) {
			named = path.Join(folder, named)
		}
		folder, file := split(named)
		names = append(names, beside(folder, decode.Key(stem(file))))
	} else if !a.isExported() {
		names = append(names, beside(folder, key))
	}
	if a.alone && !strings.Contains(source, "://") { // An address has no stem.
		names = append(names, beside(folder, decode.Key(stem(file))))
	}
	for _, id := range a.accession.Record.Identifiers {
		switch id.Scheme {
		case model.SchemeURL: // Many records may point to one page.
		case model.SchemeLocal:
			names = append(names, keyName+decode.Key(id.Value))
		case model.SchemeGutenberg:
			names = append(names, nameOf(id), keyName+"pg"+decode.Key(id.Value))
		case model.SchemeArchive, model.SchemeHathi, model.SchemeISBN:
			names = append(names, nameOf(id), keyName+decode.Key(id.Value))
		default:
			names = append(names, nameOf(id))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// isExported reports whether an arrival is one of a MARC file's records that give their
// books' keys. Where that file was saved says nothing of which books they mean.
func (a *arrival) isExported() bool {
	return a.item.Identified && !a.alone && a.accession.Rank == rankMARC
}

func beside(folder, key string) string { return besideName + checksum(folder+key) }

func nameOf(id model.Identifier) string {
	return identifierName + decode.Key(string(id.Scheme)) + ":" + decode.Key(id.Value)
}

// namesOfKind returns those of an accession's names that open with a prefix.
func namesOfKind(a *store.Accession, prefix string) []string {
	return slices.DeleteFunc(slices.Clone(a.Names), func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

// areBeside reports whether two accessions have one key or stem in one folder.
func areBeside(a, b *store.Accession) bool {
	return slices.ContainsFunc(namesOfKind(a, besideName), func(name string) bool { return slices.Contains(b.Names, name) })
}

func split(source string) (folder, file string) { return path.Split(filepath.ToSlash(source)) }

func stem(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// nearness counts the folders that two sources' paths have in common.
func nearness(a, b string) int {
	folders := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' || a[i] == filepath.Separator {
			folders++
		}
	}
	return folders
}
