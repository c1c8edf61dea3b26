//go:build unix

package jobs

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/store/postgres"
	"github.com/polyshelf/polyshelf/store/storetest"
)

const doomedURL, doomedStage = "POLYSHELF_TEST_DOOMED_URL", "POLYSHELF_TEST_DOOMED_STAGE"

func TestMain(m *testing.M) {
	if url := os.Getenv(doomedURL); url != "" {
		fmt.Fprintln(os.Stderr, trainUntilKilled(url, os.Getenv(doomedStage)))
		os.Exit(1)
	}
	m.Run()
}

// trainUntilKilled says when it has begun a stage, and then hangs in it.
func trainUntilKilled(url, last string) error {
	ctx := context.Background()
	s, err := store.Open(ctx, url)
	if err != nil {
		return err
	}
	j, err := New(s, toyConfig(func(_ context.Context, stage, shard int) error {
		if strconv.Itoa(stage) == last && shard == 0 {
			fmt.Println("ready to die")
			select {}
		}
		return nil
	}))
	if err == nil {
		_, err = j.Train(ctx, publishing, nil)
	}
	return err
}

func TestKillAtEveryStage(t *testing.T) {
	f := newFixture(t)
	for stage := range toyStages {
		trainer := exec.CommandContext(t.Context(), os.Args[0])
		trainer.Env = append(os.Environ(), doomedURL+"="+f.url, doomedStage+"="+strconv.Itoa(stage))
		trainer.Stderr = os.Stderr
		stdout, err := trainer.StdoutPipe()
		f.check(err)
		f.check(trainer.Start())
		_, err = bufio.NewReader(stdout).ReadString('\n')
		f.check(err)
		f.check(trainer.Process.Kill())
		if trainer.Wait() == nil {
			t.Fatal("the trainer outlived its kill")
		}
	}
	f.eventually(`(SELECT max(attempted_at) < now() - interval '1 s' FROM river_job)`)
	run, err := f.store.ActiveRun(t.Context())
	f.check(err)
	j := f.jobs(func(_ context.Context, stage, _ int) error {
		if stage < toyStages-1 {
			t.Errorf("stage %d was done again", stage)
		}
		return nil
	})
	if interrupted, err := j.Interrupted(t.Context(), run); err != nil || !interrupted {
		t.Errorf("the run does not show as interrupted: %v", err)
	}
	f.background(j.WorkOnRuns)
	f.await(run.ID)
	f.expectLive(1)
}

func TestShardThatKeepsKillingWorkersFailsTheRun(t *testing.T) {
	f := newFixture(t)
	run := f.start(publishing)
	f.exec(fmt.Sprintf(`UPDATE river_job SET state = 'running', attempt = %d, attempted_at = now() - interval '1 hour' WHERE id = 1`, maxAttempts))
	f.background(f.jobs(nil).WorkOnRuns)
	if run = f.await(run.ID); run.State != model.RunFailed || !strings.Contains(run.Cause, "memory") {
		t.Errorf("got %+v", run)
	}
}

func TestPostgresCrash(t *testing.T) {
	t.Parallel()
	dir := storetest.Dir(t)
	server, err := postgres.Start(t.Context(), postgres.Config{Dir: dir, Binaries: os.Getenv("POLYSHELF_POSTGRES_BIN"), Disposable: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Close() })
	f := fixtureAt(t, server.URL("postgres"))
	lockFile, err := os.ReadFile(filepath.Join(dir, "cluster", "postmaster.pid"))
	f.check(err)
	pid, err := strconv.Atoi(strings.Fields(string(lockFile))[0])
	f.check(err)

	crash := sync.OnceValue(func() error { return syscall.Kill(pid, syscall.SIGQUIT) }) // The launcher starts it again.
	run, err := f.jobs(func(_ context.Context, stage, shard int) error {
		if stage == 3 && shard == 3 {
			return crash()
		}
		return nil
	}).Train(t.Context(), publishing, nil)
	f.check(err)
	f.check(crash())
	f.expectLive(run.ID)
	f.expect(`pg_postmaster_start_time() > (SELECT started FROM runs)`)
}

func TestWorkerCutOffInMidTransaction(t *testing.T) {
	f := newFixture(t)
	// The line goes dead when the worker has claimed a shard but not yet counted it.
	line := newLine(f, "UPDATE run_stages")
	remote, err := New(f.open(line.url), toyConfig(nil))
	f.check(err)
	f.background(remote.WorkOnRuns)
	f.start(publishing)
	<-line.cut
	f.expectLive(f.train(publishing).ID)

	close(line.mended)
	f.expectLive(f.await(f.start(publishing).ID).ID) // The remote worker is now the only one.
}

// line is a way to the test's database that falls silent, without closing, when a
// certain text is first sent along it.
type line struct {
	url         string
	trigger     []byte
	isCut       atomic.Bool
	cut, mended chan struct{}
}

func newLine(f *fixture, trigger string) *line {
	target, err := pgconn.ParseConfig(f.url)
	f.check(err)
	network, address := pgconn.NetworkAddress(target.Host, target.Port)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	f.check(err)
	f.Cleanup(func() { listener.Close() })
	l := &line{
		url:     fmt.Sprintf("postgres://%s@%s/%s?sslmode=disable", target.User, listener.Addr(), target.Database),
		trigger: []byte(trigger), cut: make(chan struct{}), mended: make(chan struct{}),
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			if server, err := net.Dial(network, address); err == nil {
				go l.relay(f.Context(), client, server)
				go l.relay(f.Context(), server, client)
			}
		}
	}()
	return l
}

func (l *line) relay(ctx context.Context, from, to net.Conn) {
	defer to.Close()
	for buffer := make([]byte, 1<<16); ; {
		n, err := from.Read(buffer)
		if bytes.Contains(buffer[:n], l.trigger) && !l.isCut.Swap(true) {
			close(l.cut)
		}
		if l.isCut.Load() {
			select {
			case <-l.mended:
			case <-ctx.Done():
			}
		}
		if _, errWrite := to.Write(buffer[:n]); err != nil || errWrite != nil {
			return
		}
	}
}
