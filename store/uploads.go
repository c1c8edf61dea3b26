package store

import (
	"context"
	"io"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model"
)

const uploadPiece = 1 << 20

// PutUpload stores one of an import's files, a piece at a time.
func (s *Store) PutUpload(ctx context.Context, id model.ImportID, name string, content io.Reader) error {
	for piece := 0; ; piece++ {
		data, err := io.ReadAll(io.LimitReader(content, uploadPiece))
		if err != nil {
			return failed("receive "+name, err)
		}
		_, err = s.db.Exec(ctx, `INSERT INTO uploads (import_id, name, piece, data) VALUES ($1, $2, $3, $4)`, id, name, piece, data)
		if err != nil || len(data) < uploadPiece {
			return failed("store "+name, err)
		}
	}
}

// ReadUploads passes on every piece of an import's files, each file's in order.
func (s *Store) ReadUploads(ctx context.Context, id model.ImportID, use func(name string, piece []byte) error) error {
	rows, err := s.db.Query(ctx, `SELECT name, data FROM uploads WHERE import_id = $1 ORDER BY name, piece`, id)
	if err == nil {
		var name string
		var piece []byte
		_, err = pgx.ForEachRow(rows, []any{&name, &piece}, func() error { return use(name, piece) })
	}
	return failed("read uploaded files", err)
}
