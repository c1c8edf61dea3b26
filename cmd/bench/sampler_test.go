package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSamplerListsEveryToken(t *testing.T) {
	const want = "0 whale 0\n0 ship 0\n2 ship 0\n"
	for name, text := range map[string]string{
		"plain":  "whale ship\n\nship\n",
		"untidy": " whale\t ship \r\n\r\nship",
	} {
		t.Run(name, func(t *testing.T) {
			pages, out := filepath.Join(t.TempDir(), "pages"), filepath.Join(t.TempDir(), "out")
			if err := os.WriteFile(pages, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			if _, err := runBench(t, "sampler", pages, "1", "5", "1", out); err != nil {
				t.Fatal(err)
			}
			if got, err := os.ReadFile(out); err != nil || string(got) != want {
				t.Errorf("wrote %q, %v; want %q", got, err, want)
			}
		})
	}
}

func TestSamplerNamesWhatIsWrong(t *testing.T) {
	for args, want := range map[string]string{
		"pages 0 5 1 out":                 "from 1 to 255",
		"pages 256 5 1 out":               "from 1 to 255",
		"-- pages 2 -1 1 out":             "negative",
		"--kernel abacus pages 2 5 1 out": "abacus",
		"absent.txt 2 5 1 out":            "absent.txt",
	} {
		if _, err := runBench(t, strings.Fields("sampler "+args)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a mention of %q", args, err, want)
		}
	}
}
