package store

import (
	"context"
	"io"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/migrations"
	"github.com/polyshelf/polyshelf/model"
)

// Schema describes all of a library that a backup must hold.
type Schema struct {
	// Version is the number of the last migration.
	Version int
	Tables  []Table
}

// Table is one table of a [Schema].
type Table struct {
	Name string
	// Columns lists those that can be written, quoted and separated by commas.
	Columns string
}

// Sequence is how far one of the tables' counters has got.
type Sequence struct {
	Name string
	Last int64
}

func (t Table) quoted() string { return pgx.Identifier{t.Name}.Sanitize() }

// dumped names the tables of a backup. The library's id is left out, since a
// restored copy is another library, and of the job queue only the jobs matter.
func dumped() []string {
	return append(slices.DeleteFunc(migrations.Tables(), func(name string) bool { return name == "library" }), "river_job")
}

// Schema describes the database as it is.
func (s *Store) Schema(ctx context.Context) (Schema, error) {
	tables, err := collect(ctx, s, pgx.RowToStructByPos[Table], `
		SELECT name, string_agg(quote_ident(attname), ', ' ORDER BY attname)
		FROM unnest($1::text[]) AS name JOIN pg_attribute ON attrelid = to_regclass(name)
		WHERE attnum > 0 AND NOT attisdropped AND attgenerated = ''
		GROUP BY name ORDER BY name COLLATE "C"`, dumped())
	schema := Schema{Tables: tables}
	if err == nil {
		err = s.db.QueryRow(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&schema.Version)
	}
	return schema, failed("read the schema", err)
}

// Sequences returns the counters of the schema that have been used.
func (s *Store) Sequences(ctx context.Context) ([]Sequence, error) {
	sequences, err := collect(ctx, s, pgx.RowToStructByPos[Sequence], `
		SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = current_schema AND last_value IS NOT NULL`)
	return sequences, failed("read the sequences", err)
}

// Dump writes a table in COPY's text format, which every major version of Postgres
// reads. Call it within [Store.View].
func (s *Store) Dump(ctx context.Context, table Table, w io.Writer) error {
	_, err := s.Tx().Conn().PgConn().CopyTo(ctx, w, `COPY (SELECT `+table.Columns+` FROM `+table.quoted()+`) TO STDOUT`)
	return failed("copy out "+table.Name, err)
}

// Load replaces the contents of an empty library with what [Store.Dump] wrote, whole
// or not at all. The tables must be those of [Store.Schema].
func (s *Store) Load(ctx context.Context, tables []Table, sequences []Sequence, open func(Table) (io.ReadCloser, error)) error {
	err := s.EditCatalogue(ctx, func(tx *Store) error {
		before, err := tx.Revision(ctx)
		if err != nil {
			return err
		}
		if err := tx.checkEmpty(ctx); err != nil {
			return err
		}
		err = tx.withoutForeignKeys(ctx, func() error {
			for _, table := range tables {
				if err := tx.loadTable(ctx, table, open); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		return tx.resume(ctx, before, sequences)
	})
	if err != nil {
		return err
	}
	for _, table := range tables {
		if _, err := s.db.Exec(ctx, `ANALYZE `+table.quoted()); err != nil {
			return failed("analyse "+table.Name, err)
		}
	}
	return nil
}

func (s *Store) checkEmpty(ctx context.Context) error {
	book, accession, err := s.LastIDs(ctx)
	if book != 0 || accession != 0 {
		return model.Errorf(model.ErrConflict, "this library is not empty: restore into a new --data directory or database")
	}
	return err
}

// withoutForeignKeys lets fn fill the tables in any order, and checks them after.
func (s *Store) withoutForeignKeys(ctx context.Context, fn func() error) error {
	var drop, add string
	err := s.db.QueryRow(ctx, `
		SELECT string_agg(format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname), ';'),
		       string_agg(format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)), ';')
		FROM pg_constraint
		WHERE contype = 'f' AND conparentid = 0 AND conrelid IN (SELECT to_regclass(unnest($1::text[])))`,
		dumped()).Scan(&drop, &add)
	if err == nil {
		_, err = s.db.Exec(ctx, drop)
	}
	if err != nil {
		return failed("suspend the foreign keys", err)
	}
	if err := fn(); err != nil {
		return err
	}
	_, err = s.db.Exec(ctx, add)
	return failed("check the foreign keys", err)
}

func (s *Store) loadTable(ctx context.Context, table Table, open func(Table) (io.ReadCloser, error)) error {
	rows, err := open(table)
	if err != nil {
		return err
	}
	defer rows.Close()
	if _, err = s.db.Exec(ctx, `DELETE FROM `+table.quoted()); err == nil {
		_, err = s.Tx().Conn().PgConn().CopyFrom(ctx, rows, `COPY `+table.quoted()+` (`+table.Columns+`) FROM STDIN`)
	}
	return failed("copy in "+table.Name, err)
}

// resume sets every counter going from where the backup left it, and moves the
// revisions past any that a running process has cached.
func (s *Store) resume(ctx context.Context, before Revision, sequences []Sequence) error {
	var batch pgx.Batch
	for _, sequence := range sequences {
		batch.Queue(`
			SELECT setval(format('%I.%I', schemaname, sequencename), greatest($2, last_value))
			FROM pg_sequences WHERE schemaname = current_schema AND sequencename = $1`, sequence.Name, sequence.Last)
	}
	batch.Queue(`UPDATE revisions SET number = number + $1 WHERE part <> $2`, max(before.Model, before.Curation)+1, PartCatalogue)
	return failed("set the counters", s.db.SendBatch(ctx, &batch).Close())
}
