package handlers

import (
	"bytes"
	"fmt"
	"mime"
	"net/http"
	"strconv"
	"sync"

	"github.com/a-h/templ"

	"github.com/polyshelf/polyshelf/web"
)

var pageBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// render sends a page with the status 200.
func render(w http.ResponseWriter, r *request, page templ.Component) error {
	return renderStatus(w, r.Request, http.StatusOK, page)
}

// renderStatus draws the whole page before it sends any, so that a failure can
// still be reported.
func renderStatus(w http.ResponseWriter, r *http.Request, status int, page templ.Component) error {
	buffer := pageBuffers.Get().(*bytes.Buffer)
	defer pageBuffers.Put(buffer)
	buffer.Reset()
	if err := page.Render(r.Context(), buffer); err != nil {
		return fmt.Errorf("draw page: %w", err)
	}
	send(w, status, "text/html; charset=utf-8", buffer.Bytes())
	return nil
}

// send writes a whole response.
func send(w http.ResponseWriter, status int, mediaType string, body []byte) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // It fails only if the client has gone.
}

// download sends a file for the browser to save.
func download(w http.ResponseWriter, name, mediaType string, body []byte) error {
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	send(w, http.StatusOK, mediaType, body)
	return nil
}

// redirect sends the browser on to a path within the site.
func redirect(w http.ResponseWriter, r *request, path string) error {
	http.Redirect(w, r.Request, string(web.URL(r.Context(), path)), http.StatusSeeOther)
	return nil
}
