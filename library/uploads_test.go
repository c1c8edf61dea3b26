package library_test

import (
	"errors"
	"testing"

	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model"
)

func TestACancelledImportStopsBeforeItStartsAgain(t *testing.T) {
	t.Parallel()
	lib, ctx := librarytest.New(t), t.Context()
	request := model.ImportRequest{Origin: model.OriginUpload}
	id, err := lib.Store.NewImport(ctx, 0)
	if err := errors.Join(err, lib.StartImport(ctx, id, request), lib.Store.CancelImport(ctx, id)); err != nil {
		t.Fatal(err)
	}
	if err := lib.StartImport(ctx, id, request); !errors.Is(err, model.ErrConflict) {
		t.Errorf("while its job lives, starting it gives %v", err)
	}
	stopped := &model.Import{ID: id, State: model.ImportCancelled}
	if err := errors.Join(lib.Store.EndImport(ctx, stopped, nil), lib.StartImport(ctx, id, request)); err != nil {
		t.Errorf("once it has stopped, starting it gives %v", err)
	}
}
