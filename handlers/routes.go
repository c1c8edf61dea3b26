package handlers

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/static"
)

// routes mounts every area. Each declares its paths in full.
func (s *server) routes() chi.Router {
	r, monitor := chi.NewRouter(), s.newMonitor()
	r.Use(s.locate, monitor.observe, s.recovering, middleware.StripSlashes, middleware.GetHead)
	r.Use(s.secure, s.limitRate, s.identify, s.limitRequest)
	r.NotFound(s.refuse(model.Errorf(model.ErrNotFound, "There is no page at this address. Check it for a slip, or search the library.")))
	r.MethodNotAllowed(s.refuse(model.Errorf(errMethod, "This address does not take that kind of request.")))

	monitor.routes(r)
	for _, asset := range []static.Asset{static.Stylesheet, static.Script, static.Icon} {
		r.Get(asset.Path, serveAsset(asset))
	}
	s.accountRoutes(r)
	r.Group(func(r chi.Router) {
		r.Use(s.readersOnly)
		s.browseRoutes(r)
		s.searchRoutes(r)
		s.analyseRoutes(r)
		s.crawlerRoutes(r)
		s.opdsRoutes(r.With(allowingOtherSites))
		r.Route("/api", s.apiRoutes)
	})
	r.Group(func(r chi.Router) {
		r.Use(s.librariansOnly)
		s.staffRoutes(r)
		s.exportRoutes(r)
	})
	r.Group(func(r chi.Router) {
		r.Use(s.adminsOnly)
		s.runRoutes(r)
		s.importRoutes(r)
		s.entryRoutes(r)
	})
	return r
}

func serveAsset(asset static.Asset) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		send(w, http.StatusOK, asset.MediaType, asset.Data)
	}
}
