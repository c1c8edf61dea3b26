package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/polyshelf/polyshelf/cmd/bench/synthetic"
)

type generateCommand struct {
	Source string `arg:"" help:"Folder of real books and their records." type:"existingdir"`
	Books  uint   `arg:"" help:"Number of books to make."`
	Out    string `arg:"" help:"Folder that gets a text for each book, and catalogue.csv."`
	Seed   uint64 `default:"1" help:"Random seed."`
}

// Run writes the books and their catalogue.
func (c *generateCommand) Run(ctx context.Context) error {
	sources, err := readCorpus(ctx, c.Source)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(c.Out, 0o755); err != nil {
		return err
	}
	generator := synthetic.New(sources, c.Seed)
	rows := make([][]string, 1+c.Books)
	rows[0] = []string{"id", "title", "authors", "year", "language", "subjects"}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for n := range int(c.Books) {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			book := generator.Book(n)
			rows[1+n] = catalogueRow(book)
			return os.WriteFile(filepath.Join(c.Out, book.Key+".txt"), []byte(strings.Join(book.Pages, "\n\n")), 0o644)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	var catalogue bytes.Buffer
	if err := csv.NewWriter(&catalogue).WriteAll(rows); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(c.Out, "catalogue.csv"), catalogue.Bytes(), 0o644)
}

func catalogueRow(book synthetic.Book) []string {
	r := book.Record
	var year string
	if r.Year != 0 {
		year = strconv.Itoa(r.Year)
	}
	return []string{book.Key, r.Title, strings.Join(r.Authors, "; "), year, r.Language, strings.Join(headingsOf(r), "; ")}
}
