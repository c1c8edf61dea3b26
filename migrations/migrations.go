// Package migrations holds the database schema and brings a database up to it.
package migrations

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"
	"regexp"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

// Files holds the migrations, in goose's format.
//
//go:embed *.sql
var Files embed.FS

// Apply runs River's migrations and ours. Any number of processes may call it at
// once. It refuses a database that a newer release has migrated.
func Apply(ctx context.Context, pool *pgxpool.Pool) error {
	// The lock lasts as long as this connection.
	guard, err := pgx.ConnectConfig(ctx, pool.Config().ConnConfig)
	if err != nil {
		return fmt.Errorf("connect to the database: %w", err)
	}
	defer guard.Close(ctx)
	if _, err := guard.Exec(ctx, `SELECT pg_advisory_lock(hashtextextended('polyshelf migrations', 0))`); err != nil {
		return fmt.Errorf("wait for another process to migrate: %w", err)
	}

	db := stdlib.OpenDBFromPool(pool)
	defer db.Close()
	ours, err := goose.NewProvider(goose.DialectPostgres, db, Files, goose.WithAllowOutofOrder(true))
	if err != nil {
		return fmt.Errorf("read the migrations: %w", err)
	}
	current, known, err := ours.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("read the schema version: %w", err)
	}
	if current > known {
		return fmt.Errorf("this library was last opened by a newer Polyshelf (schema %d; this one knows up to %d): upgrade Polyshelf",
			current, known)
	}
	if err := applyRiver(ctx, pool); err != nil {
		return fmt.Errorf("migrate the job queue: %w", err)
	}
	if _, err := ours.Up(ctx); err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	return nil
}

func applyRiver(ctx context.Context, pool *pgxpool.Pool) error {
	migrator, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}

var createTable = regexp.MustCompile(`(?i)CREATE (?:UNLOGGED )?TABLE (\w+)`)

// Tables names the tables that our migrations make. A database may hold others'.
func Tables() []string {
	var tables []string
	files, _ := fs.Glob(Files, "*.sql") // Embedded files cannot fail to be read.
	for _, file := range files {
		sql, _ := Files.ReadFile(file)
		for _, match := range createTable.FindAllSubmatch(sql, -1) {
			tables = append(tables, string(match[1]))
		}
	}
	return tables
}
