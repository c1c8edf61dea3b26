package main

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
)

type commandsCommand struct {
	product
	Query string `default:"naval war" help:"What to search for."`
}

// Run times the commands that read a trained library, a restart, and a restore.
func (c *commandsCommand) Run(ctx context.Context, out io.Writer) (err error) {
	scratch, err := os.MkdirTemp(filepath.Dir(c.Data), "bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	if err := os.Chmod(scratch, 0o711); err != nil { // Root's Postgres runs under another account.
		return err
	}
	backup := filepath.Join(scratch, "backup")
	restored := product{c.program, filepath.Join(scratch, "restored")}
	t := newUsageTable(out)
	for _, step := range []struct {
		product
		name string
		args []string
	}{
		{c.product, "search", []string{"search", "--", c.Query}},
		{c.product, "export model", []string{"export", "model", filepath.Join(scratch, "model")}},
		{c.product, "export marc", []string{"export", "marc"}},
		{c.product, "export skos", []string{"export", "skos"}},
		{c.product, "backup", []string{"backup", backup}},
		{restored, "restore", []string{"restore", backup}},
	} {
		if _, err := step.measure(ctx, t, step.name, step.args...); err != nil {
			return err
		}
	}
	ready, used, err := c.serve(ctx, func(*server) error { return nil })
	if err == nil {
		used.wall = ready
		t.usage("serve, to the first page", used)
	}
	return err
}
