package handlers

import "github.com/go-chi/chi/v5"

// staffRoutes mounts the librarians' workbench.
func (s *server) staffRoutes(r chi.Router) {}
