package handlers

import "github.com/go-chi/chi/v5"

// browseRoutes mounts the pages by which readers browse.
func (s *server) browseRoutes(r chi.Router) {}
