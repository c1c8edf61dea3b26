// Polyshelf is a digital library that is browsed by what its pages are about.
// Run "polyshelf --help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/polyshelf/polyshelf/model/sampler"
)

// commandLine is the whole grammar. A command is a struct with the method
// Run(context.Context, *app) error.
type commandLine struct {
	App app `embed:""`

	Serve   serveCommand   `cmd:"" help:"Serve the library, after importing any paths."`
	Import  importCommand  `cmd:"" help:"Import books and records from files, folders and archives."`
	Fetch   fetchCommands  `cmd:"" help:"Import from an outside service."`
	Train   trainCommand   `cmd:"" help:"Learn the library's topics and publish them."`
	Worker  workerCommand  `cmd:"" help:"Take training jobs from a shared database until stopped."`
	Search  searchCommand  `cmd:"" help:"Search the library, ranking as the site does."`
	Export  exportCommands `cmd:"" help:"Write out the library's topics or records."`
	User    userCommands   `cmd:"" help:"Manage the accounts of the library's staff."`
	Backup  backupCommand  `cmd:"" help:"Save the whole library in one file. It may be in use meanwhile."`
	Restore restoreCommand `cmd:"" help:"Fill an empty library from a backup."`
}

// The exit statuses of a command that did not succeed.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal ends the process at once.
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// run carries out a command line and returns the exit status.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	line := commandLine{App: app{stdout: stdout, stderr: stderr}}
	parsed, err := kong.Must(&line,
		kong.Name("polyshelf"),
		kong.Description("A digital library that is browsed by what its pages are about.\n\n"+
			"To see it working: polyshelf serve --sample"),
		kong.DefaultEnvars("POLYSHELF"),
		kong.Vars{"version": "polyshelf " + releaseVersion()},
		kong.Writers(stdout, stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true}),
		kong.BindFor(ctx),
	).Parse(args)
	if err != nil {
		fmt.Fprintf(stderr, "polyshelf: %v (see polyshelf --help)\n", err)
		return exitUsage
	}

	slog.SetDefault(line.App.logger())
	if err = sampler.Use(line.App.Kernel); err == nil {
		err = parsed.Run(&line.App)
	}
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "polyshelf: interrupted")
		return exitInterrupted
	default:
		fmt.Fprintln(stderr, "polyshelf:", strings.Join(strings.Fields(err.Error()), " "))
		return exitFailed
	}
}
