package handlers

import (
	"net/http"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/go-chi/chi/v5"
	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/web/api"
)

func TestTheAPIHasTheRoutesThatItDescribes(t *testing.T) {
	source, err := api.Description()
	if err != nil {
		t.Fatal(err)
	}
	description, err := openapi3.NewLoader().LoadFromData(source)
	if err != nil {
		t.Fatal(err)
	}
	described, served := make(map[string]bool), make(map[string]bool)
	for path, item := range description.Paths.Map() {
		for method := range item.Operations() {
			described[method+" "+path] = true
		}
	}
	router := chi.NewRouter()
	(&server{intake: limitIntake(maxIntake)}).apiRoutes(router)
	err = chi.Walk(router, func(method, route string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		served[method+" "+route] = true
		return nil
	})
	if diff := cmp.Diff(described, served); err != nil || diff != "" {
		t.Errorf("(-described +served): %v\n%s", err, diff)
	}
}

func TestLocalOrigins(t *testing.T) {
	for origin, local := range map[string]bool{
		"http://localhost:3000": true, "http://127.0.0.1:8080": true, "http://[::1]": true, "http://192.168.1.4": true,
		"https://example.org": false, "https://localhost.example.org": false, "http://203.0.113.9": false, "null": false,
	} {
		if isLocal(origin) != local {
			t.Errorf("isLocal(%q) is not %t", origin, local)
		}
	}
}
