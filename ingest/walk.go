// Package ingest finds the books and catalogue records in files, folders and
// archives. It works out what each file is, and its subpackages read them, one
// format or service each.
package ingest

import (
	"context"
	"io/fs"
	"iter"
	"path/filepath"

	"github.com/polyshelf/polyshelf/model"
)

// FileError tells why a file, or a part of one, was skipped.
type FileError struct {
	Source string
	Err    error
}

func (e *FileError) Error() string { return e.Source + ": " + e.Err.Error() }
func (e *FileError) Unwrap() error { return e.Err }

// Option adjusts a walk.
type Option func(*walker)

// WithProgress has a walk report how many more bytes it has dealt with. The
// reports of a whole [Walk] add up to [Size].
func WithProgress(advance func(bytes int64)) Option {
	return func(w *walker) { w.advance = advance }
}

// Walk yields the items in the given files, folders and archives, one at a time
// and always in the same order. Sources are absolute paths. Every error is a
// [*FileError] and the walk goes on after it, except that the context's error
// ends it.
func Walk(ctx context.Context, paths []string, options ...Option) iter.Seq2[model.Item, error] {
	return walk(ctx, options, func(w *walker) {
		for _, named := range byFolder(paths) {
			w.readEntries(named.folder, named.names)
		}
	})
}

// WalkFS is [Walk] for all that is in fsys. Its name begins every source, and
// serves as the name of the top folder.
func WalkFS(ctx context.Context, fsys fs.FS, name string, options ...Option) iter.Seq2[model.Item, error] {
	return walk(ctx, options, func(w *walker) {
		w.readFolder(&folder{fsys: fsys, path: ".", source: name, name: filepath.Base(name)})
	})
}

// Size is the number of bytes in the files that [Walk] would come to. It opens
// none of them.
func Size(ctx context.Context, paths []string) int64 {
	var size int64
	for _, named := range byFolder(paths) {
		size += named.folder.size(ctx, named.names)
	}
	return size
}

func walk(ctx context.Context, options []Option, visit func(*walker)) iter.Seq2[model.Item, error] {
	return func(yield func(model.Item, error) bool) {
		w := &walker{ctx: ctx, yield: yield, advance: func(int64) {}}
		for _, option := range options {
			option(w)
		}
		visit(w)
		if err := ctx.Err(); err != nil && !w.stopped {
			yield(model.Item{}, err)
		}
	}
}

// selection is the entries of one folder that the user named.
type selection struct {
	folder *folder
	names  []string
}

// byFolder gathers paths by their folder, so that the files of one book are
// read together however they were named.
func byFolder(paths []string) []*selection {
	var selections []*selection
	byDir := map[string]*selection{}
	seen := map[string]bool{}
	for _, path := range paths {
		if absolute, err := filepath.Abs(path); err == nil {
			path = absolute
		}
		dir := filepath.Dir(path)
		if byDir[dir] == nil {
			top := &folder{fsys: disk(dir), path: ".", source: dir, name: filepath.Base(dir), selected: true}
			byDir[dir] = &selection{folder: top}
			selections = append(selections, byDir[dir])
		}
		if !seen[path] {
			byDir[dir].names = append(byDir[dir].names, filepath.Base(path))
		}
		seen[path] = true
	}
	return selections
}
