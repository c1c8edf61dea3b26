package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
)

type searchCommand struct {
	Words   []string `arg:"" optional:"" help:"What to look for, as typed on the site. Put -- before words that begin with a minus."`
	Queries string   `type:"existingfile" placeholder:"FILE" env:"-" help:"Run each line of a file: an ID, a tab and plain words."`
	Limit   int      `default:"10" env:"-" help:"The most books to list for a query."`
	Format  string   `default:"text" enum:"text,trec" env:"-" help:"text, or trec for a TREC run."`
}

// namedQuery is a query with the ID by which its results are listed.
type namedQuery struct {
	id string
	query.Query
}

// Validate is called by kong.
func (c *searchCommand) Validate() error {
	switch {
	case (len(c.Words) == 0) == (c.Queries == ""):
		return errors.New("give either some words or --queries")
	case c.Limit < 1:
		return errors.New("--limit must be at least 1")
	}
	return nil
}

func (c *searchCommand) Run(ctx context.Context, a *app) error {
	queries, err := c.queries()
	if err != nil {
		return err
	}
	return a.withLibrary(ctx, func(lib *library.Library) error {
		snapshot, err := lib.Snapshot(ctx)
		if err != nil {
			return err
		}
		searcher, err := lib.Searcher(ctx, snapshot)
		if err != nil {
			return err
		}
		if err := lib.Search.Sync(ctx); err != nil {
			return err
		}
		out := bufio.NewWriter(a.stdout)
		for _, q := range queries {
			hits, err := searcher.Rank(ctx, q.Query, c.Limit)
			if err != nil {
				return err
			}
			if len(hits) == 0 && c.Queries == "" {
				fmt.Fprintln(a.stderr, "No book matches.")
			}
			c.list(out, q.id, hits)
		}
		return out.Flush()
	})
}

func (c *searchCommand) queries() ([]namedQuery, error) {
	if c.Queries == "" {
		return []namedQuery{{"1", query.Parse(strings.Join(c.Words, " "))}}, nil
	}
	data, err := os.ReadFile(c.Queries)
	if err != nil {
		return nil, err
	}
	var queries []namedQuery
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(decode.Text(data))
	for i, line := range strings.Split(lines, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		id, words, tabbed := strings.Cut(line, "\t")
		id = strings.Trim(id, `" `) // Spreadsheets may quote it.
		if !tabbed || len(strings.Fields(id)) != 1 || strings.Contains(strings.TrimSpace(words), "\t") {
			return nil, fmt.Errorf("%s, line %d: expected an ID without spaces, one tab and some words", c.Queries, i+1)
		}
		queries = append(queries, namedQuery{id, query.Plain(words)})
	}
	if len(queries) == 0 {
		return nil, fmt.Errorf("%s holds no queries", c.Queries)
	}
	return queries, nil
}

// list writes each work's editions one after another.
func (c *searchCommand) list(out io.Writer, id string, hits []query.Hit) {
	rank := 0
	for _, hit := range hits {
		for _, b := range append([]*collection.Book{hit.Book}, hit.Editions...) {
			if rank++; rank > c.Limit {
				return
			}
			switch title := strings.Join(strings.Fields(b.Title), " "); {
			case c.Format == "trec":
				fmt.Fprintf(out, "%s Q0 %s %d %.6f polyshelf\n", id, b.Key, rank, hit.Score)
			case c.Queries == "":
				fmt.Fprintf(out, "%s\t%s\n", b.Key, title)
			default:
				fmt.Fprintf(out, "%s\t%s\t%s\n", id, b.Key, title)
			}
		}
	}
}
