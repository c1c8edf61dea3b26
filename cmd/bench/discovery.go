package main

import (
	"context"
	"fmt"
	"io"

	"github.com/polyshelf/polyshelf/cmd/bench/judge"
	"github.com/polyshelf/polyshelf/model"
)

type discoveryCommand struct {
	Items string `arg:"" help:"JSON Lines with id, title, text and a list of topics." type:"existingfile"`
	experiment
	Taught int `required:"" help:"How many of the first items teach the suggestions." placeholder:"N"`
}

// Run scores topic discovery against the labels that it was not shown.
func (c *discoveryCommand) Run(ctx context.Context, out io.Writer) error {
	labelled, err := readLines[struct {
		ID, Title, Text string
		Topics          []string
	}](c.Items)
	if err != nil {
		return err
	}
	if c.Taught < 1 || c.Taught >= len(labelled) {
		return fmt.Errorf("--taught must leave some of the %d items on either side", len(labelled))
	}
	lines := make([]itemLine, len(labelled))
	for i, item := range labelled {
		lines[i] = itemLine{ID: item.ID, Title: item.Title, Text: item.Text, Subjects: item.Topics, taught: i < c.Taught}
	}
	return c.score(ctx, out, lines, string(model.MethodUTD), judge.Discovery)
}
