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

// load reads the document, once. Any error is the file's refusal.
func (m *manifest) load() {
	if m.byName != nil {
		return
	}
	m.byName = map[string]listedPage{}
	m.file.err = m.file.walker.try(func() error {
		volume, err := parse(m.file, mets.Read)
		if err != nil {
			return err
		}
		m.item = volume.Item
		for order, page := range volume.Pages {
			known := len(m.byName)
			for _, address := range page.Files {
				dir, name := path.Split(strings.ToLower(strings.ReplaceAll(address, `\`, "/")))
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
		for _, m := range above.manifests {
			named := above == dir || slices.Contains(names, m.file.stem())
			if !named && len(above.manifests) > 1 {
				continue
			}
			m.load()
			page, ok := m.byName[strings.ToLower(f.name)]
			if ok && (named || genericName.MatchString(m.file.stem()) || strings.EqualFold(page.folder, dir.name)) {
				return m
			}
		}
		names = append(names, above.name)
	}
	return nil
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
	m.load()
	switch {
	case m.used:
		return nil
	case m.file.err != nil:
		return m.file.err
	case m.pages == 0:
		return errors.New("this METS document lists no pages")
	}
	return fmt.Errorf("this METS document lists %d pages, but their text files are not with it", m.pages)
}
