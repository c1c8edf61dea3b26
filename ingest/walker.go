package ingest

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/polyshelf/polyshelf/model"
)

// walker is the state of one walk.
type walker struct {
	ctx     context.Context //nolint:containedctx // It lives no longer than one call.
	yield   func(model.Item, error) bool
	advance func(bytes int64)
	// private marks a walk for [ReadText], which must write nothing to disk.
	private bool
	// yielding is true while the caller has an item in hand.
	yielding bool
	stopped  bool
}

func (w *walker) done() bool { return w.stopped || w.ctx.Err() != nil }

func (w *walker) emit(item model.Item, err error) {
	if w.done() {
		return
	}
	w.yielding = true
	w.stopped = !w.yield(item, err)
	w.yielding = false
}

// fail reports a source, if there is an error, in words that are fit for users.
func (w *walker) fail(source string, err error) {
	if err == nil {
		return
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); errors.Is(err, io.ErrUnexpectedEOF) || ok && strings.Contains(syntax.Msg, "unexpected EOF") {
		err = errTruncated
	}
	w.emit(model.Item{}, &FileError{Source: source, Err: err})
}

// try runs a reader and makes its panic an error. A panic of whoever is ranging
// over the walk goes on its way.
func (w *walker) try(read func() error) (err error) {
	defer func() {
		if w.yielding {
			return
		}
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its reader failed: %v", cause)
		}
	}()
	return read()
}

func (w *walker) readFolder(dir *folder) {
	names, err := dir.list()
	w.fail(dir.source, err)
	w.readEntries(dir, names)
}

// readEntries reads the named files of a folder, and then its subfolders.
func (w *walker) readEntries(dir *folder, names []string) {
	var subfolders []*folder
	for _, name := range names {
		if w.done() {
			return
		}
		switch f, sub, err := dir.entry(name); {
		case err != nil:
			w.fail(dir.sourceOf(name), err)
		case sub != nil:
			subfolders = append(subfolders, sub)
		default:
			f.walker = w
			if w.private {
				f.allowance.left = min(f.allowance.left, privateExpansion)
			}
			f.err = w.try(f.sniff)
			dir.add(f)
		}
	}
	w.readFiles(dir)
	for i, sub := range subfolders {
		w.readFolder(sub)
		dir.release(sub.name)
		subfolders[i] = nil // Or the walk would hold every file that it has seen.
	}
	for _, m := range dir.manifests {
		w.fail(m.file.source, m.refusal())
	}
}

// readFiles reads the records that stand alone, then each book with the records
// that belong to it, then the archives.
func (w *walker) readFiles(dir *folder) {
	books := findBooks(dir)
	for _, b := range books {
		if w.done() {
			return
		}
		w.readBook(b)
	}
	for _, f := range dir.files {
		switch {
		case w.done():
			return
		case f.claimed:
		case f.format == zipArchive || f.format == tarArchive:
			w.fail(f.source, w.try(func() error { return w.readArchive(f) }))
			dir.release(f.stem())
		default:
			w.fail(f.source, f.refusal())
		}
		f.count(f.size)
	}
	w.fail(dir.source, dir.strayImages())
}
