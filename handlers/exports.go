package handlers

import (
	"bytes"
	"context"
	"io"
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/library/export"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/web"
)

// exportRoutes mounts the downloads of the catalogue and the topics.
func (s *server) exportRoutes(r chi.Router) {
	r.Get("/staff/export/marc.xml", s.downloadRecords("catalogue.xml", "application/marcxml+xml", export.MARCXML))
	r.Get("/staff/export/marc.mrc", s.downloadRecords("catalogue.mrc", "application/marc", export.ISO2709))
	r.Get("/staff/export/skos", s.handle(downloadSKOS))
}

// downloadRecords streams the catalogue. A failure on the way breaks the connection,
// so that nobody takes part of the file for the whole.
func (s *server) downloadRecords(name, mediaType string, write func(context.Context, io.Writer, *store.Store, *collection.Snapshot) error) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *request) error {
		saveAs(w, name)
		w.Header().Set("Content-Type", mediaType)
		if err := write(r.Context(), w, s.lib.Store, r.snapshot); err != nil {
			s.explain(r.Request, err)
			panic(http.ErrAbortHandler)
		}
		return nil
	})
}

func downloadSKOS(w http.ResponseWriter, r *request) error {
	var file bytes.Buffer
	if err := export.SKOS(&file, web.AbsoluteURL(r.Context(), "/"), r.snapshot); err != nil {
		return err
	}
	return download(w, "topics.ttl", "text/turtle; charset=utf-8", file.Bytes())
}
