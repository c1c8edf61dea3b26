// Package store holds every SQL statement. Postgres is the library's only truth:
// all else can be rebuilt from it.
package store

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/polyshelf/polyshelf/migrations"
)

// Store is a library's database, or one transaction in it. Only the former is
// safe for concurrent use.
type Store struct {
	pool *pgxpool.Pool
	db   querier
	id   string
}

// querier is what a pool and a transaction have in common.
type querier interface {
	Begin(ctx context.Context) (pgx.Tx, error)
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults
	CopyFrom(ctx context.Context, table pgx.Identifier, columns []string, rows pgx.CopyFromSource) (int64, error)
}

// Open connects to a database and brings its schema up to date.
func Open(ctx context.Context, url string) (*Store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("read the database URL: %w", err)
	}
	if !strings.Contains(url, "pool_max_conns") {
		// Enough that busy workers leave some for readers.
		config.MaxConns = int32(min(12+2*runtime.GOMAXPROCS(0), 40))
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 15 * time.Second
	}
	config.ConnConfig.AfterConnect = limitSilence
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("connect to the database: %w", err)
	}
	s := &Store{pool: pool, db: pool}
	if err := s.prepare(ctx); err != nil {
		pool.Close()
		return nil, err
	}
	return s, nil
}

func (s *Store) prepare(ctx context.Context) error {
	if err := migrations.Apply(ctx, s.pool); err != nil {
		return err
	}
	return failed("read the library's id", s.db.QueryRow(ctx, `SELECT id::text FROM library`).Scan(&s.id))
}

// Close waits for the connections in use and closes them all.
func (s *Store) Close() { s.pool.Close() }

// LibraryID tells this library from every other, a restored copy included.
func (s *Store) LibraryID() string { return s.id }

// Pool returns the connections, for the job queue to share.
func (s *Store) Pool() *pgxpool.Pool { return s.pool }

// Tx returns the transaction that the store stands for, or nil.
func (s *Store) Tx() pgx.Tx {
	tx, _ := s.db.(pgx.Tx)
	return tx
}

// Transact runs fn in a transaction, which commits if fn returns nil. Within
// another transaction it makes a savepoint.
func (s *Store) Transact(ctx context.Context, fn func(tx *Store) error) error {
	return pgx.BeginFunc(ctx, s.db, s.within(fn))
}

// View runs fn in a read-only transaction that sees the database at one moment.
func (s *Store) View(ctx context.Context, fn func(tx *Store) error) error {
	options := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	return pgx.BeginTxFunc(ctx, s.pool, options, s.within(fn))
}

func (s *Store) within(fn func(tx *Store) error) func(pgx.Tx) error {
	return func(tx pgx.Tx) error { return fn(&Store{pool: s.pool, db: tx, id: s.id}) }
}

// UseIndexes keeps the rest of a transaction from reading any table whole. An import
// outgrows Postgres's statistics, and the plans made while its tables were small would
// read them all again for every batch.
func (s *Store) UseIndexes(ctx context.Context) error {
	_, err := s.db.Exec(ctx, `SET LOCAL enable_seqscan = off`)
	return failed("prefer indexes", err)
}
