// Package postgres runs a private Postgres server in a directory, so that a
// library needs no database to be set up. Any number of processes may share the
// server: the first starts it and the last stops it. Its data is never deleted.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Config says where and how to run a server.
type Config struct {
	// Dir holds the server's data, log and locks. It is made if it is missing.
	Dir string
	// Binaries is the directory of the postgres program. If it is empty, an
	// installed Postgres is found, or failing that one is downloaded.
	Binaries string
	// Disposable gives up surviving a power cut, for speed. It is meant for tests.
	Disposable bool
}

// Server is one user's hold on a running server.
type Server struct {
	config  Config
	account account
	address address
	// users is held shared by everyone who is using the server.
	users    *flock.Flock
	stopCare context.CancelFunc
	careDone chan struct{}
}

const (
	lockRetry     = 10 * time.Millisecond
	checkInterval = 2 * time.Second
	stopTimeout   = 2 * time.Minute
)

// Start joins the server in a directory, first making or starting it if need be.
// Until [Server.Close], it starts the server again whenever that dies.
func Start(ctx context.Context, config Config) (*Server, error) {
	s, err := newServer(config)
	if err == nil {
		err = s.exclusively(ctx, s.join)
	}
	if err != nil {
		return nil, fmt.Errorf("start the private Postgres: %w", err)
	}
	careCtx, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.stopCare, s.careDone = stop, make(chan struct{})
	go s.care(careCtx)
	return s, nil
}

func newServer(config Config) (s *Server, err error) {
	if config.Dir, err = filepath.Abs(config.Dir); err != nil {
		return nil, err
	}
	if config.Binaries != "" {
		if config.Binaries, err = filepath.Abs(config.Binaries); err != nil {
			return nil, err
		}
	}
	if err := MakeDirs(config.Dir); err != nil {
		return nil, err
	}
	if config.Dir, err = filepath.EvalSymlinks(config.Dir); err != nil {
		return nil, err
	}
	s = &Server{config: config}
	s.users = flock.New(s.path("users.lock"))
	s.account, err = accountFor(s.cluster())
	return s, err
}

// URL returns the address of one of the server's databases. "postgres" always exists.
func (s *Server) URL(database string) string { return s.address.url(database) }

// Close lets go of the server, and stops it if nobody else is using it.
func (s *Server) Close() error {
	s.stopCare()
	<-s.careDone
	ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	if err := errors.Join(s.exclusively(ctx, s.leave), s.users.Close()); err != nil {
		return fmt.Errorf("stop the private Postgres: %w", err)
	}
	return nil
}

func (s *Server) path(name string) string { return filepath.Join(s.config.Dir, name) }

func (s *Server) cluster() string { return s.path("cluster") }

// exclusively runs fn while nobody else starts, joins, leaves or stops the server.
func (s *Server) exclusively(ctx context.Context, fn func(context.Context) error) error {
	lock := flock.New(s.path("start.lock"))
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return err
	}
	return errors.Join(fn(ctx), lock.Close())
}

func (s *Server) join(ctx context.Context) (err error) {
	if s.address, err = s.findAddress(); err != nil {
		return err
	}
	if err := s.ensureRunning(ctx); err != nil {
		return err
	}
	// This never waits. Were it to heed ctx, nobody might be left to stop the server.
	return s.users.RLock()
}

func (s *Server) leave(ctx context.Context) error {
	if err := s.users.Unlock(); err != nil {
		return err
	}
	last, err := s.users.TryLock()
	if err != nil || !last {
		return err
	}
	return errors.Join(s.stop(ctx), s.users.Unlock())
}

// care starts the server again if it dies.
func (s *Server) care(ctx context.Context) {
	defer close(s.careDone)
	for sleep(ctx, checkInterval) == nil {
		if s.address.listening(ctx) || ctx.Err() != nil {
			continue
		}
		if _, err := os.Stat(s.cluster()); err != nil {
			continue // An empty library must not take the place of one that has gone.
		}
		slog.WarnContext(ctx, "the private Postgres has stopped; starting it again")
		if err := s.exclusively(ctx, s.ensureRunning); err != nil && ctx.Err() == nil {
			slog.ErrorContext(ctx, "the private Postgres did not start", "error", err)
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// MakeDirs makes a directory and its missing parents, and changes none that exist.
// Those that root makes can be passed through, as the server's account needs.
func MakeDirs(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, os.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := MakeDirs(filepath.Dir(dir)); err != nil {
		return err
	}
	mode := os.FileMode(0o700)
	if os.Geteuid() == 0 {
		mode = 0o711
	}
	if err := os.Mkdir(dir, mode); err != nil && !errors.Is(err, os.ErrExist) {
		return err
	}
	return os.Chmod(dir, mode) // Whatever the umask.
}
