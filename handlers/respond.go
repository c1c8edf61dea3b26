package handlers

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"mime"
	"net/http"
	"strconv"
	"sync"

	"github.com/a-h/templ"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/sheet"
)

const plainText = "text/plain; charset=utf-8"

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

// renderTables sends a page or, if the URL asks for one, one of its tables as CSV.
func renderTables(w http.ResponseWriter, r *request, status int, page sheet.Page) error {
	id := r.query(sheet.Parameter)
	if id == "" {
		return renderStatus(w, r.Request, status, page)
	}
	table := page.Table(id)
	if table == nil {
		return model.Errorf(model.ErrNotFound, "This page has no such table.")
	}
	file, err := table.CSV(r.Context())
	if err != nil {
		return err
	}
	return download(w, id+".csv", "text/csv; charset=utf-8", file)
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
	saveAs(w, name)
	send(w, http.StatusOK, mediaType, body)
	return nil
}

func saveAs(w http.ResponseWriter, name string) {
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// redirect sends the browser on to a path within the site.
func redirect(w http.ResponseWriter, r *request, path string) error {
	http.Redirect(w, r.Request, string(web.URL(r.Context(), path)), http.StatusSeeOther)
	return nil
}

func sendJSON[T any](w http.ResponseWriter, status int, value T) error {
	body, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("write JSON: %w", err)
	}
	send(w, status, "application/json", append(body, '\n'))
	return nil
}

func sendXML[T any](w http.ResponseWriter, mediaType string, document T) error {
	body, err := xml.Marshal(document)
	if err != nil {
		return fmt.Errorf("write XML: %w", err)
	}
	send(w, http.StatusOK, mediaType, append([]byte(xml.Header), body...))
	return nil
}
