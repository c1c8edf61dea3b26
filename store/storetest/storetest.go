// Package storetest gives each test a database of its own, in a real Postgres that
// all test processes share. A test fails if there can be none.
package storetest

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/migrations"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/store/postgres"
)

// New returns an empty store that lasts as long as the test.
func New(tb testing.TB) *store.Store {
	tb.Helper()
	s, err := store.Open(tb.Context(), URL(tb))
	check(tb, err)
	tb.Cleanup(s.Close)
	return s
}

// URL returns the address of an empty, migrated database that lasts as long as
// the test.
func URL(tb testing.TB) string {
	tb.Helper()
	return URLFrom(tb, "", func(url string) {
		s, err := store.Open(tb.Context(), url)
		check(tb, err)
		s.Close()
	})
}

// URLFrom is [URL] for a copy of a template. If no process has yet made the
// template for this version and these migrations, fill is called to do so. It must
// close its connections.
func URLFrom(tb testing.TB, version string, fill func(url string)) string {
	tb.Helper()
	c := connect(tb)
	defer c.conn.Close(tb.Context())
	template := "template_" + Fingerprint(tb, version, migrations.Files)
	c.ensureTemplate(template, fill)

	name := uniqueName()
	c.exec(`CREATE DATABASE ` + name + ` TEMPLATE ` + template)
	tb.Cleanup(func() {
		ctx := context.WithoutCancel(tb.Context())
		conn, err := pgx.Connect(ctx, c.server.URL("postgres"))
		check(tb, err)
		defer conn.Close(ctx)
		_, err = conn.Exec(ctx, `DROP DATABASE `+name+` WITH (FORCE)`)
		check(tb, err)
	})
	return c.server.URL(name)
}

// Fingerprint digests a string and every file of some file systems but tests.
func Fingerprint(tb testing.TB, seed string, trees ...fs.FS) string {
	tb.Helper()
	hash := sha256.New()
	fmt.Fprintln(hash, seed)
	for _, tree := range trees {
		check(tb, fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") {
				return err
			}
			data, err := fs.ReadFile(tree, path)
			fmt.Fprintf(hash, "%s %d %s", path, len(data), data)
			return err
		}))
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:12])
}

// Dir returns a directory that lasts as long as the test and that a private
// Postgres can reach even under root, as it cannot those of [testing.T.TempDir].
func Dir(tb testing.TB) string {
	tb.Helper()
	dir := filepath.Join(tempRoot(), "polyshelf-"+uniqueName())
	check(tb, postgres.MakeDirs(dir))
	tb.Cleanup(func() { check(tb, os.RemoveAll(dir)) })
	return dir
}

func tempRoot() string {
	if runtime.GOOS != "windows" && os.Geteuid() == 0 {
		return "/tmp" // Root's own temporary directory may be closed to the server.
	}
	return os.TempDir()
}

// cluster is a test's connection to the shared server.
type cluster struct {
	tb     testing.TB
	server *postgres.Server
	conn   *pgx.Conn
}

func connect(tb testing.TB) cluster {
	tb.Helper()
	server, err := postgres.Start(tb.Context(), postgres.Config{
		Dir:        filepath.Join(tempRoot(), fmt.Sprintf("polyshelf-tests-%d", os.Geteuid())),
		Binaries:   os.Getenv("POLYSHELF_POSTGRES_BIN"),
		Disposable: true,
	})
	check(tb, err)
	tb.Cleanup(func() { check(tb, server.Close()) })
	conn, err := pgx.Connect(tb.Context(), server.URL("postgres"))
	check(tb, err)
	return cluster{tb, server, conn}
}

// ensureTemplate fills a template under another name, so that it is whole or absent.
func (c cluster) ensureTemplate(template string, fill func(url string)) {
	c.tb.Helper()
	c.exec(`SELECT pg_advisory_lock(hashtextextended($1, 0))`, template)
	if len(c.databases(`datname = $1`, template)) == 0 {
		c.dropStale()
		aside := uniqueName()
		c.exec(`CREATE DATABASE ` + aside)
		fill(c.server.URL(aside))
		c.exec(`ALTER DATABASE ` + aside + ` RENAME TO ` + template)
	}
	c.exec(`SELECT pg_advisory_unlock_all()`)
}

// dropStale drops old templates, and what killed tests left behind.
func (c cluster) dropStale() {
	c.tb.Helper()
	for _, name := range c.databases(`datname ~ '^(test|template)_'
		AND (pg_stat_file('base/' || oid || '/PG_VERSION', true)).modification < now() - interval '1 day'`) {
		c.exec(`DROP DATABASE IF EXISTS ` + name + ` WITH (FORCE)`)
	}
}

func (c cluster) databases(condition string, args ...any) []string {
	c.tb.Helper()
	rows, err := c.conn.Query(c.tb.Context(), `SELECT datname FROM pg_database WHERE `+condition, args...)
	check(c.tb, err)
	names, err := pgx.CollectRows(rows, pgx.RowTo[string])
	check(c.tb, err)
	return names
}

func (c cluster) exec(sql string, args ...any) {
	c.tb.Helper()
	_, err := c.conn.Exec(c.tb.Context(), sql, args...)
	check(c.tb, err)
}

func uniqueName() string { return "test_" + strings.ToLower(rand.Text()[:12]) }

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
