package importing

import (
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

func storablePage(p model.Page) model.Page {
	p.Label, p.ScanURL = store.Storable(p.Label), store.Storable(p.ScanURL)
	if store.Storable(p.Text) != p.Text {
		head, foot := store.Storable(p.Text[:p.Head]), store.Storable(p.Text[len(p.Text)-p.Foot:])
		p.Text, p.Head, p.Foot = head+store.Storable(p.Body())+foot, len(head), len(foot)
	}
	return p
}

// storableRecord mends the fields that have columns of their own.
func storableRecord(r model.Record) model.Record {
	r.Title, r.Language, r.Authors = store.Storable(r.Title), store.Storable(r.Language), storableList(r.Authors)
	headings := r.Headings
	r.Headings = nil
	for _, h := range headings {
		h.Parts, h.Thesaurus = storableList(h.Parts), store.Storable(h.Thesaurus)
		r.Headings = append(r.Headings, h)
	}
	if r.Year < -9999 || r.Year > 9999 {
		r.Year = 0
	}
	return r
}

func storableList(list []string) []string {
	var mended []string
	for _, s := range list {
		mended = append(mended, store.Storable(s))
	}
	return mended
}
