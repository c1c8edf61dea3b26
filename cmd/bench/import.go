package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/polyshelf/polyshelf/ingest"
)

// filesPerCommand keeps a command line within every system's limit.
const filesPerCommand = 200

type importCommand struct {
	product
	Texts string `arg:"" help:"Folder of books to import." type:"existingdir"`
	Bzip2 bool   `default:"true" help:"Time bzip2 on the same files." name:"bzip2" negatable:""`
}

// Run times bzip2, as a measure of the machine, and then two imports of the same files.
func (c *importCommand) Run(ctx context.Context, out io.Writer) error {
	if _, err := os.Stat(c.Data); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s exists: an import is timed into a new library", c.Data)
	}
	t := newUsageTable(out)
	if c.Bzip2 {
		compressed, err := compress(ctx, c.Texts)
		if err != nil {
			return err
		}
		t.usage("bzip2", compressed)
	}
	for _, name := range []string{"import", "import again"} {
		if _, err := c.measure(ctx, t, name, "import", c.Texts); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintf(out, "\nThe import made a library of %s MB from %s MB of files.\n",
		megabytes(ingest.Size(ctx, []string{c.Data})), megabytes(ingest.Size(ctx, []string{c.Texts})))
	return err
}

// compress runs bzip2 over every file in a folder, and discards the result.
func compress(ctx context.Context, folder string) (total usage, err error) {
	var files []string
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return err
	})
	if err != nil {
		return total, err
	}
	for some := range slices.Chunk(files, filesPerCommand) {
		used, err := newProcess(ctx, "bzip2", append([]string{"--stdout", "--"}, some...)...).run()
		if err != nil {
			return total, err
		}
		total = usage{total.wall + used.wall, total.cpu + used.cpu, max(total.peak, used.peak)}
	}
	return total, nil
}
