// Package backup copies a whole library to one file and back. The file is a zip
// archive of a manifest and each table's rows, compressed with Zstandard.
package backup

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

const manifestName = "polyshelf.json"

type manifest struct {
	Schema    store.Schema
	Sequences []store.Sequence
}

func memberName(table store.Table) string { return table.Name + ".tsv" }

// Write saves the library as it is at one moment, while others go on using it. The
// file is readable by its owner alone, and is either whole or left as it was.
func Write(ctx context.Context, s *store.Store, path string) error {
	if err := checkReplaceable(path); err != nil {
		return err
	}
	aside, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-*")
	if err != nil {
		return fmt.Errorf("back up to %s: %w", path, err)
	}
	defer os.Remove(aside.Name())
	err = s.View(ctx, func(tx *store.Store) error { return write(ctx, tx, aside) })
	if err = errors.Join(err, aside.Sync(), aside.Close()); err == nil {
		err = os.Rename(aside.Name(), path)
	}
	if err != nil {
		return fmt.Errorf("back up to %s: %w", path, err)
	}
	return nil
}

// checkReplaceable lets a backup replace only an empty file or an earlier backup.
func checkReplaceable(path string) error {
	if info, err := os.Stat(path); errors.Is(err, os.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return nil
	}
	archive, _, err := open(path)
	if err != nil {
		return model.Errorf(model.ErrConflict, "%s exists and is not a backup: give the name of a new file", path)
	}
	return archive.Close()
}

func write(ctx context.Context, tx *store.Store, w io.Writer) (err error) {
	var m manifest
	if m.Schema, err = tx.Schema(ctx); err != nil {
		return err
	}
	if m.Sequences, err = tx.Sequences(ctx); err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zstd.ZipMethodWinZip, zstd.ZipCompressor())
	member, err := archive.Create(manifestName)
	if err != nil {
		return err
	}
	if err := json.NewEncoder(member).Encode(m); err != nil {
		return err
	}
	for _, table := range m.Schema.Tables {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: memberName(table), Method: zstd.ZipMethodWinZip})
		if err != nil {
			return err
		}
		if err := tx.Dump(ctx, table, member); err != nil {
			return err
		}
	}
	return archive.Close()
}

// Restore fills an empty library from a backup. If it fails, nothing has changed.
func Restore(ctx context.Context, s *store.Store, path string) error {
	if err := restore(ctx, s, path); err != nil {
		return fmt.Errorf("restore %s: %w", path, err)
	}
	return nil
}

func restore(ctx context.Context, s *store.Store, path string) error {
	archive, m, err := open(path)
	if err != nil {
		return err
	}
	defer archive.Close()
	schema, err := s.Schema(ctx)
	switch {
	case err != nil:
		return err
	case m.Schema.Version > schema.Version:
		return model.Errorf(model.ErrInvalid, "a newer Polyshelf made this backup: upgrade Polyshelf")
	case m.Schema.Version < schema.Version || !slices.Equal(m.Schema.Tables, schema.Tables):
		return model.Errorf(model.ErrInvalid, "an older Polyshelf made this backup (schema %d, not %d): "+
			"restore it into a new library with that release, and then upgrade", m.Schema.Version, schema.Version)
	}
	return s.Load(ctx, schema.Tables, m.Sequences, func(table store.Table) (io.ReadCloser, error) {
		return archive.Open(memberName(table))
	})
}

func open(path string) (*zip.ReadCloser, manifest, error) {
	var m manifest
	unrecognised := model.Errorf(model.ErrInvalid, "it is not a Polyshelf backup, or it has been cut short")
	archive, err := zip.OpenReader(path)
	if errors.Is(err, zip.ErrFormat) {
		return nil, m, unrecognised
	} else if err != nil {
		return nil, m, err
	}
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
	data, err := fs.ReadFile(archive, manifestName)
	if err != nil || json.Unmarshal(data, &m) != nil {
		return nil, m, errors.Join(unrecognised, archive.Close())
	}
	return archive, m, nil
}
