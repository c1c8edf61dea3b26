package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

// oldestMajor is the oldest major version that a new library may use.
const oldestMajor = 14

// downloads holds the release to fetch for each major version. 0 stands for any.
var downloads = map[int]embedded.PostgresVersion{
	0: embedded.V17, 15: embedded.V15, 16: embedded.V16, 17: embedded.V17, 18: embedded.V18,
}

// findBinaries returns a directory of Postgres's programs. An existing cluster
// decides their major version; a new one takes the newest that is installed.
func (s *Server) findBinaries(ctx context.Context) (string, error) {
	wanted, err := s.clusterMajor()
	if err != nil {
		return "", err
	}
	newest, newestMajor := "", 0
	var unusable error
	for _, dir := range s.candidates() {
		major, err := s.majorOf(ctx, dir)
		unusable = cmp.Or(unusable, err)
		if wanted != 0 && major == wanted {
			return dir, nil
		}
		if major > newestMajor {
			newest, newestMajor = dir, major
		}
	}
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case wanted == 0 && newestMajor >= oldestMajor:
		return newest, nil
	case unusable != nil:
		return "", unusable
	case wanted != 0 && newestMajor != 0:
		return "", fmt.Errorf("the library in %s was made with Postgres %d, but %s holds Postgres %d. Nothing has been changed. "+
			"Install Postgres %[2]d beside it (--postgres-bin names its programs); to move to %[4]d, "+
			"then run \"polyshelf backup\" and restore into a new --data directory", s.config.Dir, wanted, newest, newestMajor)
	case s.config.Binaries != "":
		return "", fmt.Errorf("%s does not hold the programs postgres, initdb and pg_ctl of Postgres %d or later",
			s.config.Binaries, oldestMajor)
	}
	return s.download(ctx, wanted)
}

// clusterMajor returns the major version of the cluster, or 0 if there is none.
func (s *Server) clusterMajor() (int, error) {
	if _, err := os.Stat(s.cluster()); errors.Is(err, os.ErrNotExist) {
		return 0, nil
	}
	version, err := os.ReadFile(filepath.Join(s.cluster(), "PG_VERSION"))
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(string(version)))
}

// candidates lists the directories that may hold the programs, the preferred first.
func (s *Server) candidates() []string {
	if s.config.Binaries != "" {
		return []string{s.config.Binaries}
	}
	var dirs []string
	if target, err := os.ReadFile(s.path("downloaded")); err == nil {
		dirs = append(dirs, s.path(string(target)))
	}
	if program, err := exec.LookPath("postgres"); err == nil {
		dirs = append(dirs, filepath.Dir(program))
	}
	for _, pattern := range installations {
		matches, _ := filepath.Glob(pattern) // The patterns are well formed.
		dirs = append(dirs, matches...)
	}
	return dirs
}

var majorPattern = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// majorOf returns the major version of the programs in dir, or 0 if they are not
// all there.
func (s *Server) majorOf(ctx context.Context, dir string) (int, error) {
	if !isProgram(filepath.Join(dir, "postgres")) || !isProgram(filepath.Join(dir, "initdb")) {
		return 0, nil
	}
	output, err := s.command(ctx, filepath.Join(dir, "pg_ctl"), "--version").Output()
	if errors.Is(err, os.ErrPermission) {
		return 0, s.account.explain(err, s.config.Dir, dir)
	}
	match := majorPattern.FindSubmatch(output)
	if match == nil {
		return 0, nil
	}
	return strconv.Atoi(string(match[1]))
}

func isProgram(path string) bool {
	_, err := exec.LookPath(path)
	return err == nil
}

// download fetches Postgres into the server's directory, checking its pinned SHA-256.
func (s *Server) download(ctx context.Context, major int) (string, error) {
	version, ok := downloads[major]
	if !ok {
		return "", fmt.Errorf("the library in %s needs Postgres %d: install it", s.config.Dir, major)
	}
	slog.InfoContext(ctx, "Postgres is not installed; downloading it once", "version", version)
	cache := s.path("binaries")
	installation, err := embedded.DownloadProvider{CacheDir: cache}.Acquire(ctx,
		embedded.BinaryRequest{Version: version, GOOS: runtime.GOOS, GOARCH: runtime.GOARCH})
	if err != nil {
		return "", fmt.Errorf("it is not installed and could not be downloaded; install Postgres or give --database-url: %w", err)
	}
	dir := filepath.Join(installation.Dir, "bin")
	relative, err := filepath.Rel(s.config.Dir, dir)
	if err == nil {
		err = filepath.WalkDir(cache, func(path string, _ os.DirEntry, err error) error {
			return errors.Join(err, s.account.own(path))
		})
	}
	if err == nil {
		err = os.WriteFile(s.path("downloaded"), []byte(relative), 0o600)
	}
	return dir, errors.Join(err, installation.Release())
}
