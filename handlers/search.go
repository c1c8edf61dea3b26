package handlers

import "github.com/go-chi/chi/v5"

// searchRoutes mounts the search of the library and of one book.
func (s *server) searchRoutes(r chi.Router) {}
