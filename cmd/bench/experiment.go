package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/polyshelf/polyshelf/cmd/bench/judge"
)

// experiment trains a library without its items' labels and exports it. It then adds
// the labels of the taught items, and exports it again.
type experiment struct {
	program
	Work string `arg:"" help:"Folder for the library and its exports, blind and taught. Exports found there are scored as they are." type:"path"`
	Seed uint64 `default:"1" help:"The training's seed."`
}

// itemLine is an item as `polyshelf import` reads it from JSON Lines.
type itemLine struct {
	ID       string   `json:"id"`
	Title    string   `json:"title"`
	Authors  []string `json:"authors"`
	Language string   `json:"language"`
	Subjects []string `json:"subjects"`
	Text     string   `json:"text"`
	taught   bool
}

// score runs the experiment if need be, and reports what a judge makes of it.
func (e experiment) score(ctx context.Context, out io.Writer, lines []itemLine, method string,
	verdict func(items []judge.Item, blind, taught judge.Export) []judge.Figure,
) error {
	items := make([]judge.Item, len(lines))
	for i, line := range lines {
		items[i] = judge.Item{Key: line.ID, Creator: line.creator(), Labels: line.Subjects, Text: line.Text, Taught: line.taught}
	}
	blindDir, taughtDir := filepath.Join(e.Work, "blind"), filepath.Join(e.Work, "taught")
	if _, err := os.Stat(taughtDir); err != nil {
		train := []string{"train", "--method=" + method, "--seed", strconv.FormatUint(e.Seed, 10)}
		if err := e.step(ctx, lines, false, train, []string{"export", "model", blindDir}); err != nil {
			return err
		}
		if err := e.step(ctx, lines, true, []string{"export", "model", taughtDir}); err != nil {
			return err
		}
	}
	blind, blindErr := readExport(blindDir, items)
	taught, taughtErr := readExport(taughtDir, items)
	if err := errors.Join(blindErr, taughtErr); err != nil {
		return err
	}
	reportFigures(out, verdict(items, blind, taught))
	return nil
}

func (l itemLine) creator() string {
	if len(l.Authors) == 0 {
		return l.ID
	}
	return l.Authors[0]
}

// step imports the items, with the taught ones' labels or with none, and runs commands.
func (e experiment) step(ctx context.Context, lines []itemLine, teach bool, commands ...[]string) error {
	if err := os.MkdirAll(e.Work, 0o755); err != nil {
		return err
	}
	path := filepath.Join(e.Work, "items.jsonl")
	if err := writeItems(path, lines, teach); err != nil {
		return err
	}
	p := product{e.program, filepath.Join(e.Work, "library")}
	for _, args := range append([][]string{{"import", "--strict", path}}, commands...) {
		if _, err := p.command(ctx, args...).run(); err != nil {
			return err
		}
	}
	return nil
}

func writeItems(path string, lines []itemLine, teach bool) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriter(file)
	for _, line := range lines {
		if !teach || !line.taught {
			line.Subjects = nil
		}
		err = errors.Join(err, json.NewEncoder(buffer).Encode(line))
	}
	return errors.Join(err, buffer.Flush(), file.Close())
}

// readExport reads an exported model, with its books in the order of the items.
func readExport(dir string, items []judge.Item) (judge.Export, error) {
	topics, topicsErr := readLines[judge.Topic](filepath.Join(dir, "topics.jsonl"))
	books, booksErr := readLines[judge.Book](filepath.Join(dir, "books.jsonl"))
	if err := errors.Join(topicsErr, booksErr); err != nil {
		return judge.Export{}, err
	}
	byKey := make(map[string]judge.Book)
	for _, book := range books {
		byKey[book.Key] = book
	}
	export := judge.Export{Topics: topics}
	for _, item := range items {
		book, found := byKey[item.Key]
		if !found {
			return export, fmt.Errorf("the export in %s lacks the book %q", dir, item.Key)
		}
		export.Books = append(export.Books, book)
	}
	return export, nil
}

func readLines[T any](path string) ([]T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var values []T
	for decoder := json.NewDecoder(file); decoder.More(); {
		var value T
		if err := decoder.Decode(&value); err != nil {
			return nil, fmt.Errorf("%s, item %d: %w", path, len(values)+1, err)
		}
		values = append(values, value)
	}
	return values, nil
}

func reportFigures(out io.Writer, figures []judge.Figure) {
	t := newTable(out, "Figure", "Polyshelf", "TF-IDF")
	for _, f := range figures {
		var baseline string
		if f.Baseline != 0 {
			baseline = fmt.Sprintf("%.3f", f.Baseline)
		}
		t.row(f.Name, strings.TrimSuffix(fmt.Sprintf("%.3f", f.Value), ".000"), baseline)
	}
}
