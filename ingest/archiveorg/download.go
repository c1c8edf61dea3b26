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

const maxDownload = 512 << 20

// books downloads and reads all the books of an item. Most items hold one.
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
		book, err := f.text(ctx, it.id, v)
		if err != nil {
			return nil, err
		}
		record := *described.Record
		book.Key, book.Source, book.Record, book.Guessed = decode.Key(it.id), details(it.id), &record, false
		book.Warnings = append(book.Warnings, described.Warnings...)
		if len(volumes) > 1 && v.stem != it.id {
			distinguish(&book, it.id, v.stem)
		} else {
			book.Identify(model.SchemeArchive, it.id)
		}
		books = append(books, book)
	}
	return books, nil
}

// distinguish gives one of an item's several books its own key, title and addresses.
func distinguish(book *model.Item, id, stem string) {
	book.Key, book.Identified = decode.Key(id+"-"+stem), true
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
	if err := f.download(ctx, &data, it.id, source, marc.MaxRecordSize); err != nil {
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
		saved, err := os.Create(filepath.Join(dir, id+strings.TrimPrefix(source.Name, v.stem)))
		if err != nil {
			return model.Item{}, err
		}
		if err := errors.Join(f.download(ctx, saved, id, source, maxDownload), saved.Close()); err != nil {
			return model.Item{}, err
		}
	}
	for book, err := range ingest.WalkFS(ctx, os.DirFS(dir), id) {
		if err != nil || book.Text != nil {
			return book, err
		}
	}
	return model.Item{}, errors.New("it has no text")
}

// download writes a file to w, and verifies its checksum if one is listed.
func (f *fetch) download(ctx context.Context, w io.Writer, id string, source file, limit int64) error {
	path := url.URL{Path: "/download/" + id + "/" + source.Name}
	sum := md5.New() //nolint:gosec // As above.
	err := f.client.Copy(ctx, io.MultiWriter(w, sum), f.BaseURL+path.EscapedPath(), limit)
	switch {
	case errors.Is(err, remote.StatusError(http.StatusUnauthorized)), errors.Is(err, remote.StatusError(http.StatusForbidden)):
		return errRestricted
	case err != nil:
		return fmt.Errorf("download %s: %w", source.Name, err)
	case source.MD5 != "" && !strings.EqualFold(source.MD5, hex.EncodeToString(sum.Sum(nil))):
		return fmt.Errorf("%s does not match its checksum; fetch it again", source.Name)
	}
	return nil
}
