package main

import (
	"context"
	"hash/crc32"
	"io"
	"strings"

	"github.com/polyshelf/polyshelf/cmd/bench/judge"
)

type qualityCommand struct {
	Corpus string `arg:"" help:"Folder of books, and a catalogue with their subject headings." type:"existingdir"`
	experiment
}

// Run scores a model against the headings that it was not shown. Half of the authors
// teach the suggestions.
func (c *qualityCommand) Run(ctx context.Context, out io.Writer) error {
	books, err := readCorpus(ctx, c.Corpus)
	if err != nil {
		return err
	}
	lines := make([]itemLine, len(books))
	for i, b := range books {
		lines[i] = itemLine{
			ID: b.Key, Title: b.Record.Title, Authors: b.Record.Authors, Language: b.Record.Language,
			Subjects: headingsOf(b.Record), Text: strings.Join(b.Pages, "\n\n"),
		}
		lines[i].taught = crc32.ChecksumIEEE([]byte(lines[i].creator()))%2 == 0
	}
	return c.score(ctx, out, lines, "", judge.Library)
}
