package importing

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"sync/atomic"

	"github.com/riverqueue/river"

	"github.com/polyshelf/polyshelf/ingest"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// Job carries out a [model.Import] in whichever process takes it.
type Job struct {
	Import model.ImportID `json:"import"`
}

// Kind names the job to River.
func (Job) Kind() string { return store.ImportJob }

// Worker returns what does a [Job]. One that is cut short begins again, and finds
// unchanged what it had stored.
func Worker(s *store.Store) river.Worker[Job] {
	return river.WorkFunc(func(ctx context.Context, job *river.Job[Job]) error {
		i, err := s.Import(ctx, job.Args.Import)
		if err != nil || i.State != model.ImportRunning {
			return err
		}
		outcomes, err := (&background{store: s, Import: i}).run(ctx)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, errCancelled):
			i.State = model.ImportCancelled
		case err != nil:
			i.State, i.Failure = model.ImportFailed, err.Error()
		default:
			i.State = model.ImportFinished
		}
		return s.EndImport(ctx, i, outcomes)
	})
}

var errCancelled = errors.New("the import was cancelled")

// background is one attempt at an import.
type background struct {
	*model.Import
	store *store.Store
	// size is the number of bytes uploaded, and read how many have been walked.
	size int64
	read atomic.Int64
}

func (b *background) run(ctx context.Context) ([]model.Outcome, error) {
	options := Options{DryRun: b.Request.DryRun, Stored: b.stored}
	if b.Request.Origin != model.OriginUpload {
		return Fetch(ctx, b.store, b.Request, options)
	}
	dir, err := os.MkdirTemp("", "polyshelf-upload-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if err := b.store.ReadUploads(ctx, b.ID, func(name string, piece []byte) error { return b.savePiece(root, name, piece) }); err != nil {
		return nil, err
	}
	progress := ingest.WithProgress(func(bytes int64) { b.read.Add(bytes) })
	return Run(ctx, b.store, ingest.WalkFS(ctx, root.FS(), fmt.Sprint(uploadFolder, b.ID), progress), options)
}

// savePiece adds a piece of an uploaded file to those before it.
func (b *background) savePiece(root *os.Root, name string, piece []byte) error {
	if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	b.size += int64(len(piece))
	_, err = file.Write(piece)
	return errors.Join(err, file.Close())
}

func (b *background) stored(ctx context.Context, count int) error {
	running, err := b.store.NoteImportProgress(ctx, b.ID, count, float64(b.read.Load())/float64(max(b.size, 1)))
	if err == nil && !running {
		return errCancelled
	}
	return err
}
