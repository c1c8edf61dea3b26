package handlers

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web/crawling"
)

// crawlerRoutes mounts the files that guide search engines.
func (s *server) crawlerRoutes(r chi.Router) {
	r.Get("/robots.txt", showRobots)
	r.Get(crawling.SitemapPath, s.handle(s.showSitemap))
	r.Get("/sitemap-{n}.xml", s.handle(s.showSitemapPart))
}

func showRobots(w http.ResponseWriter, r *http.Request) {
	send(w, http.StatusOK, plainText, crawling.Robots(r.Context()))
}

func (s *server) showSitemap(w http.ResponseWriter, r *request) error {
	return sendXML(w, "application/xml", s.sitemap(r.snapshot).Root(r.Context()))
}

func (s *server) showSitemapPart(w http.ResponseWriter, r *request) error {
	if part := s.sitemap(r.snapshot).Part(r.Context(), wholeNumber(r.PathValue("n"))); part != nil {
		return sendXML(w, "application/xml", part)
	}
	return model.Errorf(model.ErrNotFound, "The sitemap has no such part.")
}
