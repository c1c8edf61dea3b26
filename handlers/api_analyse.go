package handlers

import (
	"encoding/json"
	"io"
	"mime"
	"net/http"

	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web/api"
)

func (s *server) apiAnalyse(r *request) (none api.Analysis, err error) {
	sent, err := readPosted(r)
	if err != nil {
		return none, err
	}
	a, err := s.lib.Analyse(r.Context(), r.snapshot, sent.name, sent.data)
	if err != nil {
		return none, err
	}
	topics := make([]api.TextTopic, len(a.Topics))
	for i, t := range a.Topics {
		topics[i] = api.NewTextTopic(r.Context(), t.Topic, t.Share, t.Words, t.Passages)
	}
	return api.NewAnalysis(r.Context(), a.Words, topics, a.Books, a.Sources), nil
}

// readPosted takes a text as the site's form sends it, in a JSON object, or as the whole body.
func readPosted(r *request) (submission, error) {
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")) // Without one, the body is the text.
	if mediaType == "multipart/form-data" {
		return readSubmission(r.Request)
	}
	data, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, library.MaxAnalysedBytes))
	if err != nil {
		return submission{}, explainUnread(err)
	}
	if mediaType != "application/json" {
		return submission{r.query("name"), data}, nil
	}
	var object struct{ Text string }
	if json.Unmarshal(data, &object) != nil || object.Text == "" {
		return submission{}, model.Errorf(model.ErrInvalid, `JSON must be an object such as {"text": "…"}.`)
	}
	return submission{data: []byte(object.Text)}, nil
}
