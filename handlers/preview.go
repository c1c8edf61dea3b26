package handlers

import (
	"net/http"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/web"
)

// snapshot returns the library as this request is to see it, and notes the state
// of its model in the request's frame.
func (s *server) snapshot(r *http.Request) (*collection.Snapshot, error) {
	snapshot, err := s.lib.Snapshot(r.Context())
	if err != nil {
		return nil, err
	}
	web.FrameOf(r.Context()).Untrained = snapshot.Model == nil && len(snapshot.Books) > 0
	return snapshot, nil
}
