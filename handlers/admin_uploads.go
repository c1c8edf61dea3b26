package handlers

import (
	"errors"
	"io"
	"iter"
	"mime/multipart"
	"net/http"

	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web/admin"
)

// maxUpload is the most that one upload may bring, in bytes.
const maxUpload = 4 << 30

func (s *server) upload(w http.ResponseWriter, r *request) error {
	parts, err := r.MultipartReader()
	if err != nil {
		return model.Errorf(model.ErrInvalid, "The files did not arrive as a form would send them.")
	}
	order := model.ImportRequest{Origin: model.OriginUpload}
	id, summary, err := s.lib.ReceiveUploads(r.Context(), uploadsIn(parts, &order.DryRun))
	if err != nil {
		return s.renderImports(w, r, admin.ImportForms{}, err)
	}
	order.Subject = summary
	if err := s.lib.StartImport(r.Context(), id, order); err != nil {
		return err
	}
	return redirect(w, r, admin.ImportPath(id))
}

// uploadsIn yields a form's files as they arrive, and notes whether it asks for a
// dry run.
func uploadsIn(parts *multipart.Reader, dryRun *bool) iter.Seq2[library.Upload, error] {
	return func(yield func(library.Upload, error) bool) {
		for {
			part, err := parts.NextPart()
			switch {
			case err == io.EOF: //nolint:errorlint // A wrapped EOF means that the form was cut short.
				return
			case err != nil:
				yield(library.Upload{}, sendersFault(err))
				return
			case part.FormName() == "dry-run":
				*dryRun = true
			case part.FileName() != "":
				if !yield(library.Upload{Name: part.FileName(), Content: uploadReader{part}}, nil) {
					return
				}
			}
		}
	}
}

// uploadReader tells a failure to receive a file from a failure to store it.
type uploadReader struct{ part io.Reader }

func (u uploadReader) Read(p []byte) (int, error) {
	n, err := u.part.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = sendersFault(err)
	}
	return n, err
}

func sendersFault(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return err
	}
	return model.Errorf(model.ErrInvalid, "The upload broke off, and nothing was imported. Try it again.")
}
