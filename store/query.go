package store

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/blob"
)

// failed wraps an error with the operation that met it, and turns a missing row
// into [model.ErrNotFound]. It returns nil for nil.
func failed(operation string, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, pgx.ErrNoRows) {
		err = model.ErrNotFound
	}
	return fmt.Errorf("%s: %w", operation, err)
}

// collect runs a query and scans every row.
func collect[T any](ctx context.Context, s *Store, scan pgx.RowToFunc[T], sql string, args ...any) ([]T, error) {
	rows, err := s.db.Query(ctx, sql, args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, scan)
}

// readBlob decodes the one value that a query selects.
func readBlob[T any](ctx context.Context, s *Store, operation, sql string, args ...any) (value T, err error) {
	var data []byte
	if err = s.db.QueryRow(ctx, sql, args...).Scan(&data); err == nil {
		value, err = decodeBlob[T](data)
	}
	return value, failed(operation, err)
}

// collectBlobs decodes the values that a query selects, on every core.
func collectBlobs[T any](ctx context.Context, s *Store, sql string, args ...any) ([]T, error) {
	blobs, err := collect(ctx, s, pgx.RowTo[[]byte], sql, args...)
	if err != nil {
		return nil, err
	}
	values := make([]T, len(blobs))
	var group errgroup.Group
	workers := runtime.GOMAXPROCS(0)
	for first := range workers {
		group.Go(func() (err error) {
			for i := first; i < len(blobs) && err == nil; i += workers {
				values[i], err = decodeBlob[T](blobs[i])
				blobs[i] = nil
			}
			return err
		})
	}
	return values, group.Wait()
}

// decodeBlob gives the zero value for null.
func decodeBlob[T any](data []byte) (value T, err error) {
	if data == nil {
		return value, nil
	}
	return blob.Decode[T](data)
}

// replaceRows deletes the rows whose first column is one of ids, and copies in others.
func replaceRows[ID ~int64](ctx context.Context, s *Store, table string, ids []ID, rows [][]any, columns ...string) error {
	if _, err := s.db.Exec(ctx, `DELETE FROM `+table+` WHERE `+columns[0]+` = ANY($1)`, ids); err != nil {
		return failed("clear "+table, err)
	}
	return copyRows(ctx, s, table, rows, columns...)
}

func copyRows(ctx context.Context, s *Store, table string, rows [][]any, columns ...string) error {
	if len(rows) == 0 {
		return nil
	}
	_, err := s.db.CopyFrom(ctx, pgx.Identifier{table}, columns, pgx.CopyFromRows(rows))
	return failed("store "+table, err)
}

// Storable replaces what Postgres refuses in text: NUL bytes and invalid UTF-8.
func Storable(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\x00", " ")
}
