package handlers

import "github.com/go-chi/chi/v5"

// runRoutes mounts the administrators' overview and the training runs.
func (s *server) runRoutes(r chi.Router) {}
