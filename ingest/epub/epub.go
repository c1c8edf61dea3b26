// Package epub reads EPUB 2 and 3 books, with their printed pages where they
// list them.
package epub

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/etext"
	"github.com/polyshelf/polyshelf/ingest/opf"
	"github.com/polyshelf/polyshelf/ingest/xhtml"
	"github.com/polyshelf/polyshelf/model"
)

// Container hands the content of one of a book's files to use. Its error is
// [fs.ErrNotExist] if there is no such file.
type Container func(name string, use func(io.Reader) error) error

// packageDocument lists a book's files and their order.
type packageDocument struct {
	Metadata opf.Metadata `xml:"metadata"`
	Files    []entry      `xml:"manifest>item"`
	Spine    []struct {
		ID string `xml:"idref,attr"`
	} `xml:"spine>itemref"`
}

type entry struct {
	ID         string `xml:"id,attr"`
	Href       string `xml:"href,attr"`
	MediaType  string `xml:"media-type,attr"`
	Properties string `xml:"properties,attr"`
}

// Read reads a book. Its record is a guess, which a library's own overrides.
func Read(files Container) (model.Item, error) {
	document, original, err := readPackage(files)
	if err != nil {
		return model.Item{}, err
	}
	item, err := document.readSpine(files)
	if err != nil {
		return model.Item{}, err
	}
	item.Record, item.Guessed, item.Identified = document.Metadata.Record(), true, false
	item.Record.Original = model.Original{MediaType: opf.MediaType, Data: original}
	if number := cmp.Or(item.Record.Identifier(model.SchemeGutenberg), etext.Number(item.Key)); number != "" {
		etext.Identify(&item, number)
	}
	return item, nil
}

// readPackage returns the package document with its files' paths made whole.
func readPackage(files Container) (*packageDocument, []byte, error) {
	var container struct {
		Roots []struct {
			Path string `xml:"full-path,attr"`
		} `xml:"rootfiles>rootfile"`
	}
	if _, err := unmarshal(files, "META-INF/container.xml", &container); err != nil {
		return nil, nil, err
	}
	if len(container.Roots) == 0 {
		return nil, nil, errors.New("its container.xml names no package")
	}
	var document packageDocument
	root, _ := resolve("", container.Roots[0].Path)
	original, err := unmarshal(files, root, &document)
	for i, file := range document.Files {
		document.Files[i].Href, _ = resolve(root, file.Href)
	}
	return &document, original, err
}

func (p *packageDocument) readSpine(files Container) (model.Item, error) {
	var book xhtml.Book
	var warnings []string
	labels, err := p.pageList(files)
	if err != nil {
		warnings = append(warnings, "its list of pages was left out: "+err.Error())
	}
	locked := lockedFiles(files)
	for _, chapter := range p.chapters() {
		if locked[chapter.Href] {
			return model.Item{}, errors.New("its text is encrypted (DRM)")
		}
		err := files(chapter.Href, func(r io.Reader) error { return book.Append(r, labels[chapter.Href]) })
		if errors.Is(err, fs.ErrNotExist) {
			warnings = append(warnings, fmt.Sprintf("its chapter %s is missing", chapter.Href))
		} else if err != nil {
			return model.Item{}, decode.Invalid(err, "%s", chapter.Href)
		}
	}
	item, err := book.Item()
	item.Warnings = warnings
	return item, err
}

// chapters returns the spine's files, each once, but for pictures. One that the manifest
// lacks is named by its ID.
func (p *packageDocument) chapters() []entry {
	byID, seen := map[string]entry{}, map[string]bool{}
	for _, file := range p.Files {
		byID[file.ID] = file
	}
	var chapters []entry
	for _, next := range p.Spine {
		chapter := cmp.Or(byID[next.ID], entry{Href: next.ID})
		if !seen[next.ID] && !strings.HasPrefix(chapter.MediaType, "image/") && chapter.MediaType != ncxType {
			chapters = append(chapters, chapter)
		}
		seen[next.ID] = true
	}
	return chapters
}

// lockedFiles returns the paths of the encrypted files. Most books list none,
// and many only their fonts.
func lockedFiles(files Container) map[string]bool {
	var encryption struct {
		Files []struct {
			URI string `xml:"URI,attr"`
		} `xml:"EncryptedData>CipherData>CipherReference"`
	}
	_, _ = unmarshal(files, "META-INF/encryption.xml", &encryption)
	locked := map[string]bool{}
	for _, file := range encryption.Files {
		name, _ := resolve("", file.URI)
		locked[name] = true
	}
	return locked
}

func unmarshal[T any](files Container, name string, v *T) (original []byte, err error) {
	err = files(name, func(r io.Reader) error {
		original, err = decode.MetadataXML(r, v)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("it is no whole EPUB: %s is missing", name)
	}
	if err != nil {
		return nil, decode.Invalid(err, "%s", name)
	}
	return original, nil
}

// resolve returns the path within the book, and the fragment, of a link in the
// file at base.
func resolve(base, href string) (name, fragment string) {
	name, fragment, _ = strings.Cut(href, "#")
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	if name == "" {
		return base, fragment
	}
	return path.Join("/", path.Dir(base), name)[1:], fragment
}
