package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/polyshelf/polyshelf/cmd/bench/judge"
	"github.com/polyshelf/polyshelf/ingest/decode"
)

type relevanceCommand struct {
	Ranking    string `arg:"" name:"run" help:"What 'polyshelf search --format trec' wrote."`
	Judgements string `arg:"" name:"qrels" help:"Relevance judgements in TREC's form."`
}

// Run scores a search run.
func (c *relevanceCommand) Run(out io.Writer) error {
	ranking, rankingErr := os.ReadFile(c.Ranking)
	judgements, judgementsErr := os.ReadFile(c.Judgements)
	if err := errors.Join(rankingErr, judgementsErr); err != nil {
		return err
	}
	precision, err := judge.Relevance(decode.Text(ranking), decode.Text(judgements))
	if err == nil {
		_, err = fmt.Fprintf(out, "Mean average precision: %.4f\n", precision)
	}
	return err
}
