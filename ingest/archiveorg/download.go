package archiveorg

import (
	"bytes"
	"context"
	"crypto/md5" //nolint:gosec // It is the checksum that the Archive lists.
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/polyshelf/polyshelf/ingest"
	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/marc"
	"github.com/polyshelf/polyshelf/ingest/remote"
	"github.com/polyshelf/polyshelf/model"
)

const (
	maxDownload = 512 << 20
	// checksumTries is few, since a checksum that fails again is likely wrong itself.
	checksumTries = 2
)

// books downloads and reads those of an item's books that the library lacks. Most
// items hold one.
func (f *fetch) books(ctx context.Context, it *item) ([]model.Item, error) {
	if err := it.refusal(); err != nil {
		return nil, err
	}
	volumes, err := it.volumes()
	if err != nil {
		return nil, err
	}
	described, err := f.record(ctx, it)
	if err != nil {
		return nil, err
	}
	var books []model.Item
	for _, v := range volumes {
		oneOfSeveral := len(volumes) > 1 && v.stem != it.id
		if oneOfSeveral && f.has(volumeKey(it.id, v.stem)) {
			continue
		}
		book, err := f.text(ctx, it.id, v)
		if err != nil {
			return nil, err
		}
		record := *described.Record
		book.Key, book.Source, book.Record, book.Guessed = decode.Key(it.id), details(it.id), &record, false
		book.Warnings = append(book.Warnings, described.Warnings...)
		if oneOfSeveral {
			distinguish(&book, it.id, v.stem)
		} else {
			book.Identify(model.SchemeArchive, it.id)
		}
		books = append(books, book)
	}
	return books, nil
}

func volumeKey(id, stem string) string { return decode.Key(id + "-" + stem) }

// distinguish gives one of an item's several books its own key, title and addresses.
func distinguish(book *model.Item, id, stem string) {
	book.Key, book.Identified = volumeKey(id, stem), true
	book.Source += "/" + url.PathEscape(stem)
	book.Record.Title += " (" + model.Tidy(stem) + ")"
	book.Record.Identifiers = nil // They are the whole item's.
	for i, page := range book.Text.Pages {
		book.Text.Pages[i].ScanURL = strings.Replace(page.ScanURL, details(id), book.Source, 1)
	}
}

// record reads the item's MARC record or, failing that, the Archive's rougher one.
func (f *fetch) record(ctx context.Context, it *item) (model.Item, error) {
	rough, err := it.Metadata.Item()
	source, ok := it.marcFile()
	if err != nil || !ok {
		return rough, err
	}
	var data bytes.Buffer
	err = f.download(ctx, it.id, source, marc.MaxRecordSize, func(r io.Reader) error {
		data.Reset()
		_, err := data.ReadFrom(r)
		return err
	})
	if err != nil {
		return model.Item{}, err
	}
	read := marc.ReadXML
	if marc.IsBinary(data.Bytes()) {
		read = marc.ReadBinary
	}
	for catalogued, err := range read(&data) {
		if err == nil && catalogued.Record.Title != "" {
			return catalogued, nil
		}
	}
	rough.Warnings = append(rough.Warnings, source.Name+" could not be read, so the Archive's own description was used")
	return rough, nil
}

// text downloads a book's files and reads them like any others. They are saved
// under the item's identifier, so the server never chooses a path.
func (f *fetch) text(ctx context.Context, id string, v volume) (model.Item, error) {
	dir, err := os.MkdirTemp("", "polyshelf-")
	if err != nil {
		return model.Item{}, err
	}
	defer os.RemoveAll(dir)
	for _, source := range v.files {
		path := filepath.Join(dir, id+strings.TrimPrefix(source.Name, v.stem))
		if err := f.download(ctx, id, source, maxDownload, func(r io.Reader) error { return save(path, r) }); err != nil {
			return model.Item{}, err
		}
	}
	for book, err := range ingest.WalkFS(ctx, os.DirFS(dir), id) {
		if skip, ok := errors.AsType[*ingest.FileError](err); ok {
			err = skip.Err // The file's name is ours, and would tell users nothing.
		}
		if err != nil || book.Text != nil {
			return book, err
		}
	}
	return model.Item{}, errors.New("it has no text")
}

func save(path string, r io.Reader) error {
	saved, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(saved, r)
	return errors.Join(err, saved.Close())
}

// download hands a file to keep, and does so again if it was damaged on the way.
func (f *fetch) download(ctx context.Context, id string, source file, limit int64, keep func(io.Reader) error) error {
	path := url.URL{Path: "/download/" + id + "/" + source.Name}
	sum := md5.New() //nolint:gosec // As above.
	for range checksumTries {
		err := f.client.Read(ctx, f.BaseURL+path.EscapedPath(), limit, func(r io.Reader) error {
			sum.Reset()
			return keep(io.TeeReader(r, sum))
		})
		switch {
		case errors.Is(err, remote.StatusError(http.StatusUnauthorized)), errors.Is(err, remote.StatusError(http.StatusForbidden)):
			return errRestricted
		case err != nil:
			return fmt.Errorf("download %s: %w", source.Name, err)
		case source.MD5 == "" || strings.EqualFold(source.MD5, hex.EncodeToString(sum.Sum(nil))):
			return nil
		}
	}
	return fmt.Errorf("%s does not match its checksum", source.Name)
}
