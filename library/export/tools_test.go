//go:build tools

package export_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/library/export"
)

// readWith gives a file to another program, which must read it without complaint.
func readWith(t *testing.T, data []byte, program string, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "export")
	check(t, os.WriteFile(path, data, 0o600))
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), program, append(args, path)...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v: %s", program, err, &complaints)
	}
	return string(out)
}

func TestYAZReadsBothFormsAlike(t *testing.T) {
	lib := reviewedSample(t)
	leader := regexp.MustCompile(`(?m)^\d{5}.{19}$`)
	fromXML := readWith(t, exported(t, lib, export.MARCXML), "yaz-marcdump", "-i", "marcxml")
	fromBinary := readWith(t, exported(t, lib, export.ISO2709), "yaz-marcdump", "-i", "marc")
	if diff := cmp.Diff(leader.Split(fromXML, -1), leader.Split(fromBinary, -1)); diff != "" {
		t.Error(diff)
	}
	if len(leader.FindAllString(fromXML, -1)) != len(snapshotOf(t, lib).Books) || !strings.Contains(fromXML, `650  0 $8 1\p $a Towpaths $z Wales $v Maps`) {
		t.Error(fromXML)
	}
}

func TestRaptorReadsTheTurtle(t *testing.T) {
	var file bytes.Buffer
	check(t, export.SKOS(&file, "https://example.org/library", curated()))
	const want = `<https://example.org/library/topics/1> <http://www.w3.org/2004/02/skos/core#scopeNote> "Not rivers\\\nor seas" .`
	if triples := readWith(t, file.Bytes(), "rapper", "--quiet", "--input", "turtle"); !strings.Contains(triples, want) {
		t.Error(triples)
	}
}
