package handlers

import (
	"encoding/xml"
	"fmt"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web/crawling"
	"github.com/polyshelf/polyshelf/web/opds"
)

// feedRoutes mounts what programs read: the API, the OPDS catalogue, and the files
// for browsers and crawlers.
func (b *browsing) feedRoutes(r chi.Router) {
	r.Route("/api", b.apiRoutes)
	b.opdsRoutes(r.With(allowingOtherSites))
	r.With(allowingOtherSites).Get(opds.OpenSearchPath, b.handle(func(w http.ResponseWriter, r *request) error {
		return sendXML(w, opds.OpenSearchType, opds.NewOpenSearch(r.Context()))
	}))
	r.Get("/robots.txt", func(w http.ResponseWriter, r *http.Request) {
		send(w, http.StatusOK, "text/plain; charset=utf-8", crawling.Robots(r.Context()))
	})

	sitemap := perSnapshot(crawling.NewSitemap)
	r.Get(crawling.SitemapPath, b.handle(func(w http.ResponseWriter, r *request) error {
		return sendXML(w, "application/xml", sitemap(r.snapshot).Root(r.Context()))
	}))
	r.Get("/sitemap-{n}.xml", b.handle(func(w http.ResponseWriter, r *request) error {
		n, _ := strconv.Atoi(chi.URLParam(r.Request, "n")) // Anything else is no part.
		if part := sitemap(r.snapshot).Part(r.Context(), n); part != nil {
			return sendXML(w, "application/xml", part)
		}
		return model.Errorf(model.ErrNotFound, "The sitemap has no such part.")
	}))
}

func sendXML[T any](w http.ResponseWriter, mediaType string, document T) error {
	body, err := xml.Marshal(document)
	if err != nil {
		return fmt.Errorf("write XML: %w", err)
	}
	send(w, http.StatusOK, mediaType, append([]byte(xml.Header), body...))
	return nil
}
