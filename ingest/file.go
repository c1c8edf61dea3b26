package ingest

import (
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
)

// file is a file on disk or in an archive, perhaps compressed.
type file struct {
	walker *walker
	dir    *folder
	path   string // Within the folder's file system.
	source string
	// name is the file's name as it would be once decompressed.
	name      string
	size      int64
	counted   int64
	allowance *allowance

	decompress decompressor
	format     format
	// err is why the format could not be told.
	err error
	// claimed is true once the file is known to be part of some book.
	claimed bool
}

func newFile(dir *folder, within string, size int64) *file {
	name := path.Base(within)
	f := &file{dir: dir, path: within, source: dir.sourceOf(name), size: size, allowance: newAllowance(size)}
	if dir.archive != nil {
		f.allowance = dir.archive.allowance
	}
	f.name = decode.Text([]byte(name))
	switch ext := f.ext(); ext {
	case ".gz", ".bz2", ".xz", ".zst":
		f.name = f.name[:len(f.name)-len(ext)]
	}
	return f
}

// ext is the file's extension, in lower case.
func (f *file) ext() string { return strings.ToLower(path.Ext(f.name)) }

// count moves the progress on by up to n bytes of this file. An archive counts
// for its members.
func (f *file) count(n int64) {
	if n = min(n, f.size-f.counted); n > 0 && f.dir.archive == nil {
		f.counted += n
		f.walker.advance(n)
	}
}

// read hands the file's decompressed content to use.
func (f *file) read(use func(io.Reader) error) error {
	return f.readCounting(f.count, use)
}

func (f *file) readCounting(count func(int64), use func(io.Reader) error) error {
	if f.dir.archive != nil && f.size > f.allowance.left {
		return errExpands
	}
	raw, err := f.dir.fsys.Open(f.path)
	if err != nil {
		return err
	}
	defer raw.Close()
	var content io.Reader = watched{raw, func(n int) error {
		count(int64(n))
		return f.walker.ctx.Err()
	}}
	if f.decompress != nil {
		expanded, err := f.decompress(content)
		if err != nil {
			return fmt.Errorf("it cannot be decompressed: %w", err)
		}
		defer expanded.Close()
		content = expanded
	}
	if f.decompress != nil || f.dir.archive != nil {
		content = watched{content, f.allowance.spend}
	}
	return use(content)
}

// parse applies a format's reader to a file.
func parse[T any](f *file, read func(io.Reader) (T, error)) (result T, err error) {
	err = f.read(func(r io.Reader) error {
		result, err = read(r)
		return err
	})
	return result, err
}

// watched is a reader that a watcher may stop.
type watched struct {
	r     io.Reader
	watch func(bytes int) error
}

func (w watched) Read(p []byte) (int, error) {
	n, err := w.r.Read(p)
	if stop := w.watch(n); stop != nil {
		return 0, stop
	}
	return n, err
}
