// Package pdf reads the text layer of PDF files. PDFium does the parsing, as
// WebAssembly with no access to files and a fresh memory for each book.
package pdf

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/polyshelf/polyshelf/model"
)

const (
	maxSize   = 2 << 30
	maxMemory = 1 << 30
	// patience is how long opening the file, or reading one page, may take.
	patience = time.Minute

	wasmPageSize = 64 << 10
)

// engine takes seconds to compile, so it waits for the first PDF.
var engine = sync.OnceValues(func() (pdfium.Pool, error) {
	return webassembly.Init(webassembly.Config{
		MaxTotal: 2,
		FSConfig: wazero.NewFSConfig(),
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(maxMemory / wasmPageSize).
			WithCloseOnContextDone(true),
	})
})

// Read reads a book, with a record guessed from its properties.
func Read(ctx context.Context, r io.ReaderAt, size int64) (model.Item, error) {
	if size >= maxSize {
		return model.Item{}, model.Errorf(model.ErrTooLarge, "it is larger than the limit of %d GB for a PDF", maxSize>>30)
	}
	pool, err := engine()
	if err != nil {
		return model.Item{}, fmt.Errorf("start PDFium: %w", err)
	}
	instance, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return model.Item{}, fmt.Errorf("start PDFium: %w", err)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(patience, func() { cancel(errors.New("one of its pages takes more than a minute to read")) })
	defer watchdog.Stop()
	spare := context.AfterFunc(ctx, func() { _ = instance.Kill() })
	defer func() {
		if spare() {
			_ = instance.Close() // Nothing was written.
		}
	}()

	item, err := read(instance, io.NewSectionReader(r, 0, size), func() { watchdog.Reset(patience) })
	if ctx.Err() != nil {
		return model.Item{}, context.Cause(ctx)
	}
	return item, err
}

func read(instance pdfium.Pdfium, file *io.SectionReader, progress func()) (model.Item, error) {
	opened, err := instance.OpenDocument(&requests.OpenDocument{FileReader: file, FileReaderSize: file.Size()})
	switch {
	case errors.Is(err, pdfiumerrors.ErrPassword), errors.Is(err, pdfiumerrors.ErrSecurity):
		return model.Item{}, errors.New("the PDF is protected by a password")
	case err != nil:
		return model.Item{}, errors.New("the PDF is damaged or cut short")
	}
	d := document{Pdfium: instance, handle: opened.Document}
	item, err := d.readPages(progress)
	if record := d.record(); record.Title != "" {
		item.Record, item.Guessed = record, true
	}
	return item, err
}
