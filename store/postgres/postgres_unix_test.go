//go:build unix

package postgres_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/store/postgres"
	"github.com/polyshelf/polyshelf/store/storetest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, dir string) *postgres.Server {
	t.Helper()
	server, err := postgres.Start(t.Context(), postgres.Config{Dir: dir})
	check(t, err)
	return server
}

// ask returns the one value that a statement gives.
func ask(t *testing.T, server *postgres.Server, sql string) (answer string, err error) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), server.URL("postgres"))
	if err != nil {
		return "", err
	}
	defer conn.Close(t.Context())
	results, err := conn.PgConn().Exec(t.Context(), sql).ReadAll()
	if err != nil {
		return "", err
	}
	return string(results[len(results)-1].Rows[0][0]), nil
}

func expect(t *testing.T, server *postgres.Server, sql, want string) {
	t.Helper()
	if got, err := ask(t, server, sql); err != nil || got != want {
		t.Fatalf("%s: got %q, %v; want %q", sql, got, err, want)
	}
}

// pidOf returns the server's process ID, or 0 if it has stopped cleanly.
func pidOf(dir string) int {
	data, _ := os.ReadFile(filepath.Join(dir, "cluster", "postmaster.pid"))
	line, _, _ := bytes.Cut(data, []byte("\n"))
	pid, _ := strconv.Atoi(string(line))
	return pid
}

func TestLifeOfAServer(t *testing.T) {
	t.Parallel()
	// Neither the length of this name nor its punctuation would do for a socket.
	dir := filepath.Join(storetest.Dir(t), `Ann's "books", $HOME `+strings.Repeat("é", 40))
	users := make([]*postgres.Server, 3)
	errs := make([]error, len(users))
	var starting sync.WaitGroup
	for i := range users {
		starting.Go(func() { users[i], errs[i] = postgres.Start(t.Context(), postgres.Config{Dir: dir}) })
	}
	starting.Wait()
	check(t, errors.Join(errs...))
	last := users[2]
	expect(t, last, `SELECT concat_ws('/', current_setting('listen_addresses'), current_setting('fsync'),
		current_setting('synchronous_commit'), current_setting('full_page_writes'))`, "/on/on/on")
	expect(t, users[0], `CREATE TABLE kept AS SELECT 'bees' AS word; TABLE kept`, "bees")

	check(t, errors.Join(users[0].Close(), users[1].Close()))
	expect(t, last, `TABLE kept`, "bees")

	killed := pidOf(dir)
	if killed == 0 {
		t.Fatal("the server has no process")
	}
	check(t, syscall.Kill(killed, syscall.SIGKILL))
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if _, err := ask(t, last, `SELECT 1`); err == nil && pidOf(dir) != killed {
			break
		}
	}
	expect(t, last, `TABLE kept`, "bees")

	check(t, last.Close())
	if pid := pidOf(dir); pid != 0 {
		t.Fatalf("process %d outlived the last user", pid)
	}
	again := start(t, dir)
	defer func() { check(t, again.Close()) }()
	expect(t, again, `TABLE kept`, "bees")
}

func TestAnotherMajorVersionIsRefused(t *testing.T) {
	t.Parallel()
	dir := storetest.Dir(t)
	version := filepath.Join(dir, "cluster", "PG_VERSION")
	check(t, os.Mkdir(filepath.Dir(version), 0o700))
	check(t, os.WriteFile(version, []byte("99\n"), 0o600))

	_, err := postgres.Start(t.Context(), postgres.Config{Dir: dir})
	if err == nil || !strings.Contains(err.Error(), "Postgres 99") {
		t.Errorf("the error is %v", err)
	}
	if kept, _ := os.ReadFile(version); string(kept) != "99\n" {
		t.Error("the cluster was changed")
	}
}

func TestClosedDirectoryIsNamedAndLeftClosed(t *testing.T) {
	t.Parallel()
	closed := filepath.Join(storetest.Dir(t), "closed")
	check(t, os.Mkdir(closed, 0o600))

	_, err := postgres.Start(t.Context(), postgres.Config{Dir: filepath.Join(closed, "library")})
	if err == nil || !strings.Contains(err.Error(), closed) {
		t.Errorf("the error is %v", err)
	}
	if info, err := os.Stat(closed); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the directory was changed: %v, %v", info, err)
	}
}

func TestWrongBinariesAreNotReplacedByADownload(t *testing.T) {
	t.Parallel()
	empty := storetest.Dir(t)
	_, err := postgres.Start(t.Context(), postgres.Config{Dir: storetest.Dir(t), Binaries: empty})
	if err == nil || !strings.Contains(err.Error(), empty+" does not hold") {
		t.Errorf("the error is %v", err)
	}
}
