package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/polyshelf/polyshelf/library"
)

// stopGrace is how long an interrupted process has to stop its Postgres.
const stopGrace = time.Minute

// program is the flag of every command that runs Polyshelf.
type program struct {
	Polyshelf string `default:"polyshelf" help:"The built polyshelf command." placeholder:"FILE"`
}

// product is Polyshelf with one library.
type product struct {
	program
	Data string `arg:"" help:"The library's data directory. Nothing else should be using it." type:"path"`
}

// process is a command whose use of the machine is measured.
type process struct {
	*exec.Cmd
	log   bytes.Buffer
	began time.Time
}

// usage is what a process took. That includes a private Postgres, if the process
// both started and stopped it.
type usage struct {
	wall, cpu time.Duration
	peak      int64 // Resident bytes of the largest process, or 0 if unknown.
}

func newProcess(ctx context.Context, name string, args ...string) *process {
	p := &process{Cmd: exec.CommandContext(ctx, name, args...)}
	p.Stderr, p.Cancel, p.WaitDelay = &p.log, p.interrupt, stopGrace
	return p
}

// command prepares a command of Polyshelf's, with default settings whatever the
// environment says about a database.
func (p product) command(ctx context.Context, args ...string) *process {
	return newProcess(ctx, p.Polyshelf, append([]string{"--data", p.Data, "--database-url="}, args...)...)
}

// inspect opens the library in this process for as long as use runs.
func (p product) inspect(ctx context.Context, use func(*library.Library) error) error {
	lib, err := library.Open(ctx, library.Config{Data: p.Data})
	if err != nil {
		return err
	}
	return errors.Join(use(lib), lib.Close())
}

// measure runs a command of Polyshelf's and adds it to a usage table.
func (p product) measure(ctx context.Context, t table, name string, args ...string) (usage, error) {
	used, err := p.command(ctx, args...).run()
	if err == nil {
		t.usage(name, used)
	}
	return used, err
}

func (p *process) start() error {
	p.began = time.Now()
	return p.Start()
}

func (p *process) run() (usage, error) {
	if err := p.start(); err != nil {
		return usage{}, err
	}
	return p.wait()
}

func (p *process) wait() (usage, error) {
	if err := p.Wait(); err != nil {
		return usage{}, fmt.Errorf("%s: %w\n%s", p, err, &p.log)
	}
	state := p.ProcessState
	return usage{time.Since(p.began), state.UserTime() + state.SystemTime(), peakMemory(state)}, nil
}

// stop ends a process that would otherwise run for ever.
func (p *process) stop() (usage, error) {
	_ = p.interrupt() // If it has ended already, wait says why.
	return p.wait()
}

func (p *process) interrupt() error {
	if p.Process.Signal(os.Interrupt) != nil { // Windows has no such signal.
		return p.Process.Kill()
	}
	return nil
}
