package postgres

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	superuser = "polyshelf"
	// patience is how long a failing start is tried again. The processes of a
	// server that has just been killed take a moment to notice.
	patience = 3 * time.Second
	// maxLogSize is the size past which the log is begun afresh at the next start.
	maxLogSize = 8 << 20
)

// tuning suits bulk loads and short queries. None of it weakens durability. It is
// written once, to postgresql.conf, where an admin may change it.
const tuning = `
# Polyshelf's settings.
max_connections = 200
shared_buffers = 256MB
work_mem = 16MB
maintenance_work_mem = 128MB
wal_level = minimal
max_wal_senders = 0
max_wal_size = 2GB
min_wal_size = 32MB
wal_init_zero = off
checkpoint_timeout = 15min
random_page_cost = 1.1
jit = off
log_checkpoints = off
`

// ensureRunning returns when the server accepts connections. It adopts one that
// is running, and leaves a stale postmaster.pid for Postgres to judge.
func (s *Server) ensureRunning(ctx context.Context) error {
	var process *os.Process
	var exit <-chan error // Not nil while a process of ours is starting.
	var firstFailure time.Time
	for {
		conn, err := pgconn.Connect(ctx, s.URL("postgres"))
		if err == nil {
			return conn.Close(ctx)
		}
		refusal, answered := errors.AsType[*pgconn.PgError](err)
		if answered && refusal.Code != "57P03" { // Anything but "starting up" or "shutting down".
			return fmt.Errorf("%w (the disk may be full: see %s)", err, s.logPath())
		}
		if !answered && exit == nil {
			if process, exit, err = s.launch(ctx); err != nil {
				return err
			}
		}
		select {
		case err := <-exit:
			exit = nil
			if firstFailure.IsZero() {
				firstFailure = time.Now()
			} else if time.Since(firstFailure) > patience {
				return errors.Join(err, fmt.Errorf("%s (see %s)", s.lastComplaint(), s.logPath()))
			}
			if err := sleep(ctx, patience/10); err != nil {
				return err
			}
		case <-ctx.Done():
			if exit != nil {
				_ = process.Signal(os.Interrupt) // Nobody else would stop it. It may have ended already.
			}
			return ctx.Err()
		case <-time.After(lockRetry):
		}
	}
}

// launch starts a server process that outlives this one, making the cluster first
// if there is none. The channel tells of the process's end.
func (s *Server) launch(ctx context.Context) (*os.Process, <-chan error, error) {
	binaries, err := s.findBinaries(ctx)
	if err != nil {
		return nil, nil, err
	}
	if _, err := os.Stat(s.cluster()); errors.Is(err, os.ErrNotExist) {
		if err := s.initialise(ctx, binaries); err != nil {
			return nil, nil, err
		}
	}
	settings, err := s.prepareAddress()
	if err != nil {
		return nil, nil, err
	}
	if s.config.Disposable {
		settings = append(settings, "--fsync=off", "--full_page_writes=off")
	}
	log, err := s.openLog()
	if err != nil {
		return nil, nil, err
	}
	defer log.Close()

	program, args := serverCommand(s.cluster(), settings)
	cmd := s.command(context.WithoutCancel(ctx), filepath.Join(binaries, program), args...)
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return nil, nil, s.account.explain(err, cmd.Dir, binaries)
	}
	exit := make(chan error, 1)
	go func() { exit <- cmd.Wait() }()
	return cmd.Process, exit, nil
}

// initialise makes the cluster aside and renames it, so that it is whole or absent.
func (s *Server) initialise(ctx context.Context, binaries string) error {
	const prefix = "initdb-"
	abandoned, _ := fs.Glob(os.DirFS(s.config.Dir), prefix+"*") // The pattern is well formed.
	for _, name := range abandoned {
		_ = os.RemoveAll(s.path(name)) // It was never in use, and does no harm if it stays.
	}
	aside, err := os.MkdirTemp(s.config.Dir, prefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(aside)
	if err := s.account.own(aside); err != nil {
		return err
	}
	args := append(s.authentication(), "--pgdata", aside, "--username", superuser, "--encoding=UTF8", "--locale=C")
	if s.config.Disposable {
		args = append(args, "--no-sync")
	}
	if err := s.run(ctx, filepath.Join(binaries, "initdb"), args...); err != nil {
		return err
	}
	settings, err := os.OpenFile(filepath.Join(aside, "postgresql.conf"), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = settings.WriteString(tuning)
	if err := errors.Join(err, settings.Sync(), settings.Close()); err != nil {
		return err
	}
	return os.Rename(aside, s.cluster())
}

func (s *Server) stop(ctx context.Context) error {
	if !s.address.listening(ctx) {
		return nil
	}
	binaries, err := s.findBinaries(ctx)
	if err != nil {
		return err
	}
	return s.run(ctx, filepath.Join(binaries, "pg_ctl"), "stop", "--pgdata", s.cluster(), "--mode=fast", "--wait")
}

// command prepares one of Postgres's programs to run as the server's account, out
// of reach of the terminal's signals and of the user's own Postgres settings.
func (s *Server) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = s.config.Dir
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "PG") || strings.HasPrefix(v, "POLYSHELF_")
	}), "LC_ALL=C")
	cmd.SysProcAttr = s.account.detached()
	return cmd
}

func (s *Server) run(ctx context.Context, program string, args ...string) error {
	cmd := s.command(ctx, program, args...)
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	err := cmd.Run()
	if _, ran := errors.AsType[*exec.ExitError](err); ran {
		return fmt.Errorf("%s: %w: %s", filepath.Base(program), err, bytes.TrimSpace(complaints.Bytes()))
	}
	return s.account.explain(err, cmd.Dir, filepath.Dir(program))
}

func (s *Server) logPath() string { return s.path("server.log") }

func (s *Server) openLog() (*os.File, error) {
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if info, err := os.Stat(s.logPath()); err == nil && info.Size() > maxLogSize {
		flags |= os.O_TRUNC
	}
	return os.OpenFile(s.logPath(), flags, 0o600)
}

// lastComplaint returns the log's last fatal message.
func (s *Server) lastComplaint() string {
	complaint := "the server stopped at once"
	log, _ := os.ReadFile(s.logPath()) // Without a log, the general complaint stands.
	for line := range strings.Lines(string(log)) {
		for _, level := range []string{"FATAL:", "PANIC:"} {
			if _, message, ok := strings.Cut(line, level); ok {
				complaint = strings.TrimSpace(message)
			}
		}
	}
	return complaint
}
