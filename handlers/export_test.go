package handlers

import (
	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/library"
)

// Routes returns every route of the site.
func Routes(lib *library.Library) chi.Routes { return newServer(lib, Config{}).routes() }
