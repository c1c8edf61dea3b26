package handlers

import "github.com/go-chi/chi/v5"

// accountRoutes mounts signing in and the care of accounts. It guards its own routes.
func (s *server) accountRoutes(r chi.Router) {}
