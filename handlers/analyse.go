package handlers

import (
	"bytes"
	"errors"
	"io"
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/web/browse"
)

const (
	// formOverhead allows for what a browser wraps around a text.
	formOverhead = 64 << 10
	// A pasted text is shown again for editing, up to this many bytes.
	longestEcho = 200 << 10
)

// analyseRoutes mounts the analysis of a reader's own text.
func (s *server) analyseRoutes(r chi.Router) {
	r.Get("/analyse", s.handle(func(w http.ResponseWriter, r *request) error {
		return render(w, r, browse.AnalysisPage(newAnalysisView()))
	}))
	r.With(s.intake).Post("/analyse", s.handle(s.analyse))
}

func newAnalysisView() browse.Analysis {
	return browse.Analysis{Megabytes: library.MaxAnalysedBytes >> 20}
}

// submission is a reader's text. A pasted one has no name.
type submission struct {
	name string
	data []byte
}

func (s *server) analyse(w http.ResponseWriter, r *request) error {
	forbidCaching(w)
	view := newAnalysisView()
	sent, err := readSubmission(r.Request)
	if err == nil {
		view.File = store.Storable(sent.name)
		if sent.name == "" && len(sent.data) <= longestEcho {
			view.Text = store.Storable(string(sent.data))
		}
		view.Findings, err = s.findings(r, sent)
	}
	status, problem := s.explainForm(r, err)
	view.Problem = problem
	return renderStatus(w, r.Request, status, browse.AnalysisPage(view))
}

// readSubmission prefers the form's file to its pasted text. It reads the parts itself,
// because the standard parser would put a large one in a temporary file.
func readSubmission(r *http.Request) (submission, error) {
	r.Body = http.MaxBytesReader(nil, r.Body, library.MaxAnalysedBytes+formOverhead)
	parts, err := r.MultipartReader()
	if err != nil {
		return submission{}, model.Errorf(model.ErrInvalid, "The text did not arrive as the form would send it.")
	}
	var sent submission
	for {
		var data []byte
		part, err := parts.NextPart()
		if err == nil {
			data, err = io.ReadAll(part)
		}
		switch {
		case err == io.EOF && sent.name == "" && len(bytes.TrimSpace(sent.data)) == 0: //nolint:errorlint // As below.
			return sent, model.Errorf(model.ErrInvalid, "Paste a text or choose a file.")
		case err == io.EOF: //nolint:errorlint // A wrapped EOF means that the form was cut short.
			return sent, nil
		case err != nil:
			return sent, explainUnread(err)
		case part.FileName() != "", part.FormName() == "text" && sent.name == "":
			sent = submission{part.FileName(), data}
		}
	}
}

// explainUnread says why a reader's text could not be received.
func explainUnread(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return library.ErrTextTooLarge
	}
	if errors.Is(err, errIntakeFull) {
		return errIntakeFull
	}
	return model.Errorf(model.ErrInvalid, "The text broke off on its way here. Try it again.")
}

func (s *server) findings(r *request, sent submission) (*browse.Findings, error) {
	a, err := s.lib.Analyse(r.Context(), r.snapshot, sent.name, sent.data)
	if err != nil {
		return nil, err
	}
	found := &browse.Findings{Words: a.Words, Books: a.Books, Sources: a.Sources}
	var passages []*collection.Holding
	for _, t := range a.Topics {
		found.Topics = append(found.Topics, browse.FoundTopic{Topic: t.Topic, Share: t.Share, Words: t.Words})
		passages = append(passages, t.Passages...)
	}
	found.Passages, err = s.quote(r, passages)
	return found, err
}
