package main

import (
	"bufio"
	"bytes"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/ingest/sample"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/store/storetest"
)

// sampleInShards writes out the sample with a jumble of its words, which is long
// enough to make stages of several shards. It returns the files in order of name.
func sampleInShards(t *testing.T) []string {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, sample.Files))
	names, err := fs.Glob(sample.Files, "*.txt")
	check(t, err)
	var jumble strings.Builder
	random := rand.New(rand.NewPCG(3, 4))
	for i := 0; jumble.Len() < 1<<20; i++ {
		booklet, err := fs.ReadFile(sample.Files, names[i%len(names)])
		check(t, err)
		for page := range strings.SplitSeq(string(booklet), "\f") {
			words := strings.Fields(page)
			random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
			jumble.WriteString(strings.Join(words, " ") + "\f")
		}
	}
	check(t, os.WriteFile(filepath.Join(dir, "jumble.txt"), []byte(jumble.String()), 0o644))
	files, err := filepath.Glob(filepath.Join(dir, "*"))
	check(t, err)
	return files
}

func (term terminal) exportedModel() []byte {
	dir := term.t.TempDir()
	term.run("export", "model", dir)
	topics, err := os.ReadFile(filepath.Join(dir, "topics.jsonl"))
	check(term.t, err)
	books, err := os.ReadFile(filepath.Join(dir, "books.jsonl"))
	check(term.t, err)
	return append(topics, books...)
}

func TestSameModelWhateverTheOrderWorkersAndCrashes(t *testing.T) {
	t.Parallel()
	files := sampleInShards(t)
	calm := newTerminal(t, storetest.URL(t))
	calm.run(append([]string{"import"}, files...)...)
	calm.run("train", "--workers", "1")

	rough := newTerminal(t, storetest.URL(t))
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	rough.run(append([]string{"import"}, files[:len(files)/2]...)...)
	rough.run(append([]string{"import"}, files[len(files)/2:]...)...)
	doomed := rough.command("train", "--workers", "2")
	progress, err := doomed.StderrPipe()
	check(t, err)
	rough.start(doomed)
	for lines := bufio.NewScanner(progress); lines.Scan() && !strings.Contains(lines.Text(), "Round"); {
		t.Log(lines.Text())
	}
	check(t, doomed.Process.Kill())
	rough.start(rough.command("worker", "--workers", "2", "--kernel", "portable"))
	rough.run("train", "--workers", "4", "--no-publish")

	if want, got := calm.exportedModel(), rough.exportedModel(); !bytes.Equal(got, want) || !bytes.Contains(want, []byte(`"shelves":[{`)) {
		t.Errorf("the exports differ, or have no shelves:\n%.500s\n%.500s", want, got)
	}
}

func TestRepeatedRunHasTheSameChecksum(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, librarytest.SampleURL(t))
	checksum := func(output string) string {
		_, sum, _ := strings.Cut(output, "Checksum: ")
		return sum
	}
	held, published := term.run("train", "--seed", "5", "--no-publish"), term.run("train", "--seed", "5", "--workers", "1")
	again := term.run("train", "--seed", "5", "--workers", "4")
	if !strings.Contains(held, "held for review") || checksum(held) == "" || checksum(held) != checksum(published) || checksum(held) != checksum(again) {
		t.Errorf("got:\n%s%s%s", held, published, again)
	}
}

func TestTrainingCommandsOnAnEmptyLibrary(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, storetest.URL(t))
	for want, args := range map[string][]string{
		"import some books":     {"train"},
		"dcm-lda or utd":        {"train", "--method", "lsa"},
		"no model is published": {"export", "model", t.TempDir()},
	} {
		if _, stderr, status := term.try(args...); status != exitFailed || !strings.Contains(stderr, want) {
			t.Errorf("%v: status %d: %s", args, status, stderr)
		}
	}
	if got := term.run("train", "--cancel"); !strings.Contains(got, "No run") {
		t.Errorf("got %q", got)
	}
}
