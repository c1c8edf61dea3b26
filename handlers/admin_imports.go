package handlers

import "github.com/go-chi/chi/v5"

// importRoutes mounts the imports and the care of books.
func (s *server) importRoutes(r chi.Router) {}
