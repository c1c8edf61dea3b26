package ingest

import (
	"bytes"
	"io"
	"os"
)

// readAt hands the file to a reader that must move about in it.
func (f *file) readAt(use func(r io.ReaderAt, size int64) error) error {
	raw, err := f.dir.fsys.Open(f.path)
	if err != nil {
		return err
	}
	defer raw.Close()
	if r, ok := raw.(io.ReaderAt); ok && f.decompress == nil {
		return use(watchedAt{r, f}, f.size)
	}
	return f.walker.spool(func(to io.Writer) error {
		return f.read(func(r io.Reader) error {
			_, err := io.Copy(to, r)
			return err
		})
	}, use)
}

// watchedAt counts what is read of a file as progress.
type watchedAt struct {
	r io.ReaderAt
	f *file
}

func (w watchedAt) ReadAt(p []byte, offset int64) (int, error) {
	w.f.count(int64(len(p)))
	return w.r.ReadAt(p, offset)
}

// spool fills a temporary file, or memory in a private walk, and hands it to use.
func (w *walker) spool(fill func(io.Writer) error, use func(r io.ReaderAt, size int64) error) error {
	if w.private {
		var held bytes.Buffer
		if err := fill(&held); err != nil {
			return err
		}
		return use(bytes.NewReader(held.Bytes()), int64(held.Len()))
	}
	temporary, err := os.CreateTemp("", "polyshelf-")
	if err != nil {
		return err
	}
	// Where an open file can be removed, not even a kill leaves it behind.
	if os.Remove(temporary.Name()) != nil {
		defer os.Remove(temporary.Name())
	}
	defer temporary.Close()
	if err := fill(temporary); err != nil {
		return err
	}
	size, err := temporary.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	return use(temporary, size)
}
