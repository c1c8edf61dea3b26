package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/polyshelf/polyshelf/model/sampler"
)

// The symmetric priors with which other samplers are usually measured.
const (
	samplerAlpha = 0.1
	samplerBeta  = 0.01
)

type samplerCommand struct {
	Pages  string `arg:"" help:"File with one page of space-separated tokens a line."`
	Topics int    `arg:"" help:"Number of topics."`
	Sweeps int    `arg:"" help:"Number of sweeps."`
	Seed   uint64 `arg:"" help:"Random seed."`
	Out    string `arg:"" help:"File that gets one 'page word topic' line a token."`
	Kernel string `env:"POLYSHELF_KERNEL" help:"Kernel to use in place of the fastest."`
}

// Validate refuses numbers that the sampler cannot take.
func (c *samplerCommand) Validate() error {
	if c.Topics < 1 || c.Topics > sampler.MaxTopics {
		return fmt.Errorf("the number of topics must be from 1 to %d", sampler.MaxTopics)
	}
	if c.Sweeps < 0 {
		return errors.New("the number of sweeps must not be negative")
	}
	return nil
}

// Run samples the pages and writes each token's topic.
func (c *samplerCommand) Run() error {
	if err := sampler.Use(c.Kernel); err != nil {
		return err
	}
	text, err := os.ReadFile(c.Pages)
	if err != nil {
		return fmt.Errorf("read pages: %w", err)
	}
	pages, words := indexWords(string(text))
	prior := sampler.Prior{Alpha: samplerAlpha, Base: samplerBeta, Total: samplerBeta * float32(len(words))}

	began := time.Now()
	var s sampler.Sampler
	s.Reset(pages, len(words), slices.Repeat([]sampler.Prior{prior}, c.Topics), c.Seed)
	s.StartRandom()
	s.Sweep(c.Sweeps)
	took := time.Since(began).Round(time.Millisecond)
	fmt.Fprintf(os.Stderr, "%d sweeps in %v, log-likelihood %.4f a token\n", c.Sweeps, took, s.LogLikelihood())

	var out bytes.Buffer
	for d, topics := range s.Topics() {
		for i, k := range topics {
			fmt.Fprintln(&out, d, words[pages[d][i]], k)
		}
	}
	if err := os.WriteFile(c.Out, out.Bytes(), 0o644); err != nil {
		return fmt.Errorf("write topics: %w", err)
	}
	return nil
}

// indexWords turns each line into a page of indexes into words.
func indexWords(text string) (pages [][]int32, words []string) {
	index := make(map[string]int32)
	for line := range strings.Lines(text) {
		var page []int32
		for word := range strings.FieldsSeq(line) {
			w, ok := index[word]
			if !ok {
				w = int32(len(words))
				index[word] = w
				words = append(words, word)
			}
			page = append(page, w)
		}
		pages = append(pages, page)
	}
	return pages, words
}
