package ingest

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/mets"
	"github.com/polyshelf/polyshelf/model"
)

// manifest is a METS document, which orders and numbers the page files that lie
// beside it, in a folder below it or in an archive of its name.
type manifest struct {
	file *file
	stem string
	item model.Item
	// byName finds a page by the name of any of its files, in lower case.
	byName map[string]listedPage
	pages  int
	used   bool
}

type listedPage struct {
	order  int
	label  string
	folder string // The name of the one that holds the file, if the address says.
}

// load reads the document, unless it is in hand. Any error is the file's refusal.
func (m *manifest) load() {
	if m.byName != nil {
		return
	}
	m.byName, m.pages = map[string]listedPage{}, 0
	m.file.err = m.file.walker.try(func() error {
		volume, err := parse(m.file, mets.Read)
		if err != nil {
			return err
		}
		m.item = volume.Item
		for order, page := range volume.Pages {
			known := len(m.byName)
			for _, address := range page.Files {
				dir, name := path.Split(strings.ToLower(address))
				if _, ok := m.byName[name]; !ok {
					m.byName[name] = listedPage{order: order, label: page.Label, folder: path.Base(dir)}
				}
			}
			m.pages += min(len(m.byName)-known, 1)
		}
		return nil
	})
}

// page returns what the manifest, if there is one, says of a file.
func (m *manifest) page(f *file) listedPage {
	if m == nil {
		return listedPage{}
	}
	return m.byName[strings.ToLower(f.name)]
}

// manifestOf returns the nearest manifest that lists a file. Every HathiTrust
// volume names its pages alike, so one that is not in the same folder must name
// the file's folder or be named after it.
func (dir *folder) manifestOf(f *file) *manifest {
	var names []string
	for above := dir; above != nil; above = above.container() {
		for _, m := range above.candidates(names) {
			m.load()
			page, listed := m.byName[strings.ToLower(f.name)]
			named := above == dir || slices.Contains(names, m.stem) || genericName.MatchString(m.stem)
			if listed && (named || strings.EqualFold(page.folder, dir.name)) {
				return m
			}
		}
		names = append(names, above.name)
	}
	return nil
}

// candidates returns the folder's manifests that may list a file in the subfolders with
// the given names, or with none in the folder itself.
func (dir *folder) candidates(names []string) []*manifest {
	if len(names) == 0 || len(dir.manifests) == 1 {
		return dir.manifests
	}
	var named []*manifest
	for _, name := range names {
		named = append(named, dir.manifestsByStem[name]...)
	}
	return named
}

// release frees the lists of the manifests named after a subfolder or an archive that has
// been read, since a folder may hold a whole library's.
func (dir *folder) release(name string) {
	for _, m := range dir.manifestsByStem[name] {
		m.byName, m.item = nil, model.Item{}
	}
}

// container is the folder that holds this one or its archive, or nil.
func (dir *folder) container() *folder {
	if dir.parent == nil && dir.archive != nil {
		return dir.archive.dir
	}
	return dir.parent
}

// refusal tells why nothing came of a manifest, or is nil if something did.
func (m *manifest) refusal() error {
	if m.used {
		return nil
	}
	switch m.load(); {
	case m.file.err != nil:
		return m.file.err
	case m.pages == 0:
		return errors.New("this METS document lists no pages")
	}
	return fmt.Errorf("this METS document lists %d pages, but their text files are not with it", m.pages)
}
