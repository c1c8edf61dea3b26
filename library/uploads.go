package library

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/polyshelf/polyshelf/jobs/importing"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

const (
	// uploadLife is how long the files of a dry run or a failed import are kept.
	uploadLife = 7 * 24 * time.Hour
	// maxUploadName is the longest name that file systems commonly allow, in bytes.
	maxUploadName = 255
)

// Upload is a file on its way from a browser.
type Upload struct {
	Name    string
	Content io.Reader
}

// ReceiveUploads stores files for [Library.StartImport]. It returns their import and
// a summary of their names. If it fails, it keeps none of them.
func (l *Library) ReceiveUploads(ctx context.Context, files iter.Seq2[Upload, error]) (model.ImportID, string, error) {
	id, err := l.Store.NewImport(ctx, uploadLife)
	if err != nil {
		return 0, "", err
	}
	summary, err := l.receive(ctx, id, files)
	if err != nil {
		return 0, "", errors.Join(err, l.Store.DeleteImport(context.WithoutCancel(ctx), id))
	}
	return id, summary, nil
}

func (l *Library) receive(ctx context.Context, id model.ImportID, files iter.Seq2[Upload, error]) (string, error) {
	var names []string
	uses := map[string]int{}
	for file, err := range files {
		if err != nil {
			return "", err
		}
		name := path.Base(strings.ReplaceAll(store.Storable(file.Name), `\`, "/"))
		if !filepath.IsLocal(name) || name == "." || len(name) > maxUploadName {
			return "", model.Errorf(model.ErrInvalid, "A file cannot be named %q. Rename it and try again.", name)
		}
		names = append(names, name)
		// Namesakes go in folders of their own, so that neither overwrites the other.
		folded := strings.ToLower(name)
		if uses[folded]++; uses[folded] > 1 {
			name = fmt.Sprintf("namesake %d/%s", uses[folded], name)
		}
		if err := l.Store.PutUpload(ctx, id, name, file.Content); err != nil {
			return "", err
		}
	}
	switch len(names) {
	case 0:
		return "", model.Errorf(model.ErrInvalid, "Choose at least one file.")
	case 1:
		return names[0], nil
	}
	return fmt.Sprintf("%s and %d more", names[0], len(names)-1), nil
}

// StartFetch has some serving process fetch from an outside service.
func (l *Library) StartFetch(ctx context.Context, request model.ImportRequest) (model.ImportID, error) {
	if err := importing.CheckFetch(request); err != nil {
		return 0, err
	}
	id, err := l.Store.NewImport(ctx, uploadLife)
	if err != nil {
		return 0, err
	}
	return id, l.StartImport(ctx, id, request)
}

// StartImport has some serving process carry out an import, unless it is running.
func (l *Library) StartImport(ctx context.Context, id model.ImportID, request model.ImportRequest) error {
	return l.Store.Transact(ctx, func(tx *store.Store) error {
		started, err := tx.StartImport(ctx, id, request)
		if err != nil || !started {
			return err
		}
		return l.Jobs.Enqueue(ctx, tx, importing.Job{Import: id})
	})
}
