package handlers

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/web"
)

func TestTextsInHandShareOneBound(t *testing.T) {
	t.Parallel()
	limit := limitIntake(10)
	// post reads a text, and calls meanwhile before its request ends.
	post := func(text string, meanwhile func()) (err error) {
		limit(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			_, err = readPosted(&request{Request: r})
			meanwhile()
		})).ServeHTTP(httptest.NewRecorder(), framedPost(t, text))
		return err
	}
	err := post("sixsix", func() {
		if err := post("fives", func() {}); !errors.Is(err, errTooMany) {
			t.Errorf("a text past the bound gave %v", err)
		}
		if err := post("four", func() {}); err != nil {
			t.Errorf("a text within the bound gave %v", err)
		}
	})
	if err := errors.Join(err, post("all of ten", func() {})); err != nil {
		t.Errorf("the room was not given back: %v", err)
	}
}

func framedPost(t *testing.T, body string) *http.Request {
	return httptest.NewRequestWithContext(web.WithFrame(t.Context(), new(web.Frame)), http.MethodPost, "/", strings.NewReader(body))
}
