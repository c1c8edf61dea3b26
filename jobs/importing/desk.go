package importing

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// desk holds the part of the catalogue that a batch can affect. All decisions are
// made on it, in memory. A real import stores and clears it after each batch; a
// dry run keeps it instead.
type desk struct {
	accessions map[store.AccessionID]*store.Accession
	// named holds the accessions under each name that has been looked up. It keeps
	// those that have since lost the name.
	named   map[string][]*store.Accession
	entries map[model.BookID]*store.Entry
	keys    map[string]bool // The keys known to be taken.

	lastBook      model.BookID
	lastAccession store.AccessionID
}

func newDesk() *desk {
	return &desk{
		accessions: map[store.AccessionID]*store.Accession{},
		named:      map[string][]*store.Accession{},
		entries:    map[model.BookID]*store.Entry{},
		keys:       map[string]bool{},
	}
}

// loadAccessions reads those that share a name with an arrival, then those that
// share a name with them, and so on.
func (d *desk) loadAccessions(ctx context.Context, s *store.Store, arrivals []*arrival) error {
	var names []string
	want := func(a *store.Accession) {
		for _, name := range a.Names {
			if _, asked := d.named[name]; !asked {
				d.named[name], names = nil, append(names, name)
			}
		}
	}
	for _, a := range arrivals {
		want(a.accession)
	}
	for len(names) > 0 {
		found, err := s.AccessionsNamed(ctx, names)
		if err != nil {
			return err
		}
		names = nil
		for _, a := range found {
			if d.accessions[a.ID] == nil {
				want(a)
				d.accessions[a.ID] = a
				d.file(a, a.Names...)
			}
		}
	}
	return nil
}

// file lists an accession under some names.
func (d *desk) file(a *store.Accession, names ...string) {
	for _, name := range names {
		at, listed := slices.BinarySearchFunc(d.named[name], a, byID)
		if !listed {
			d.named[name] = slices.Insert(d.named[name], at, a)
		}
	}
}

// related returns, in order of ID, the accessions that are linked to the arrivals
// by any chain of names.
func (d *desk) related(arrivals []*arrival) []*store.Accession {
	found := map[store.AccessionID]*store.Accession{}
	visited := map[string]bool{}
	var names []string
	for _, a := range arrivals {
		if a.fresh {
			names = append(names, a.accession.Names...)
			names = append(names, a.formerNames...)
		}
	}
	for len(names) > 0 {
		name := names[len(names)-1]
		if names = names[:len(names)-1]; visited[name] {
			continue
		}
		visited[name] = true
		for _, a := range d.named[name] {
			if found[a.ID] == nil {
				found[a.ID], names = a, append(names, a.Names...)
			}
		}
	}
	return slices.SortedFunc(maps.Values(found), byID)
}

// loadEntries reads the books with some IDs, and finds which of some keys are taken.
func (d *desk) loadEntries(ctx context.Context, s *store.Store, ids []model.BookID, keys []string) error {
	entries, err := s.Entries(ctx, ids, keys)
	for _, e := range entries {
		if d.entries[e.ID] == nil {
			d.entries[e.ID], d.keys[e.Key] = e, true
		}
	}
	return err
}

func byID(a, b *store.Accession) int { return cmp.Compare(a.ID, b.ID) }
