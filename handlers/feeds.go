package handlers

import "github.com/go-chi/chi/v5"

// feedRoutes mounts the API and the feeds.
func (s *server) feedRoutes(r chi.Router) {}
