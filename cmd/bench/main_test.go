package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/ingest/sample"
	"github.com/polyshelf/polyshelf/store/storetest"
)

func runBench(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var out strings.Builder
	line, err := newParser(t.Context(), &out).Parse(args)
	if err == nil {
		err = line.Run()
	}
	return out.String(), err
}

// TestBenchmarksRunOnASmallLibrary keeps the benchmarks in step with the commands and
// routes that they time. It asserts nothing about speed.
func TestBenchmarksRunOnASmallLibrary(t *testing.T) {
	dir := storetest.Dir(t)
	in := func(name string) string { return filepath.Join(dir, name) }
	if err := os.CopyFS(in("sample"), sample.Files); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", dir, "../polyshelf").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	built := "--polyshelf=" + in("polyshelf")
	for _, step := range []struct {
		args []string
		want string
	}{
		{[]string{"generate", in("sample"), "40", in("texts")}, ""},
		{[]string{"import", built, in("data"), in("texts")}, "| bzip2 |"},
		{[]string{"train", built, in("data")}, "Books: 40."},
		{[]string{"workers", built, in("data")}, "times as fast"},
		{[]string{"commands", built, in("data")}, "| restore |"},
		{[]string{"site", built, "--requests=2", "--time=50ms", in("data")}, "book pages a second"},
		{[]string{"quality", built, in("sample"), in("work")}, "| Related books: nDCG@10 | 0."},
	} {
		if out, err := runBench(t, step.args...); err != nil || !strings.Contains(out, step.want) {
			t.Fatalf("%s wrote %q, %v; want a mention of %q", step.args[0], out, err, step.want)
		}
	}
}
