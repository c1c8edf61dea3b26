package handlers

import "github.com/go-chi/chi/v5"

// analyseRoutes mounts the analysis of a reader's own text.
func (s *server) analyseRoutes(r chi.Router) {}
