package ingest

import (
	"cmp"
	"context"
	"errors"
	"path"
	"strings"
	"testing/fstest"

	"github.com/polyshelf/polyshelf/model"
)

// ReadText reads one file of any format without writing anything to disk. The texts of
// a file that has several are joined. Its errors, but for the context's, are fit for users.
func ReadText(ctx context.Context, name string, data []byte) (*model.Text, error) {
	// Only the extension matters, and the rest of a name might hide the file.
	files := fstest.MapFS{"text" + path.Ext(strings.ReplaceAll(name, `\`, "/")): {Data: data}}
	var whole *model.Text
	var refusal error
	for item, err := range WalkFS(ctx, files, "", func(w *walker) { w.private = true }) {
		switch skipped, isFile := errors.AsType[*FileError](err); {
		case errors.Is(err, errExpands):
			return nil, model.Errorf(model.ErrTooLarge, "The text cannot be read: it expands to too much.")
		case isFile:
			refusal = cmp.Or(refusal, skipped.Err)
		case err != nil:
			return nil, err
		case whole == nil:
			whole = item.Text
		case item.Text != nil:
			whole.Pages = append(whole.Pages, item.Text.Pages...)
		}
	}
	if whole == nil {
		return nil, model.Errorf(model.ErrInvalid, "The text cannot be read: %v.", cmp.Or(refusal, errOnlyRecords))
	}
	return whole, nil
}

var errOnlyRecords = errors.New("it describes books, but holds no text")
