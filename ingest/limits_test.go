package ingest_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ulikunitz/xz"

	"github.com/polyshelf/polyshelf/ingest/pdf"
	"github.com/polyshelf/polyshelf/model"
)

// zipOf has empty members, all with the same flags.
func zipOf(members int, flags uint16) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for i := range members {
		must(w.CreateRaw(&zip.FileHeader{Name: strconv.Itoa(i), Flags: flags}))
	}
	must(0, w.Close())
	return packed.String()
}

// greedyXZ asks for a dictionary of 4 GB.
func greedyXZ() string {
	packed := []byte(compressed("water", func(w io.Writer) *xz.Writer { return must(xz.NewWriter(w)) }))
	block := packed[12:24]
	block[4] = 40
	binary.LittleEndian.PutUint32(block[8:], crc32.ChecksumIEEE(block[:8]))
	return string(packed)
}

func TestRefusesWhatIsLockedOrTooLarge(t *testing.T) {
	key := strings.Repeat("k", 32)
	locked := strings.Replace(pdfOf(pdfLines("water")), "trailer <<",
		"trailer <</ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O("+key+")/U("+key+")>>", 1)
	checkWalks(t, map[string]walkCase{
		"locked PDF": {files{"a.pdf": locked}, []string{"top/a.pdf: the PDF is protected by a password"}},
		"locked zip": {files{"a.zip": zipOf(1, 1)}, []string{"top/a.zip: the archive is protected by a password"}},
		"members":    {files{"a.zip": zipOf(500_001, 0)}, []string{"top/a.zip: it holds more than 500000 files"}},
	})
	if got := outline(files{"a.txt.xz": greedyXZ()}.walk(t.Context())); len(got) != 1 || !strings.Contains(got[0], "dictionary size") {
		t.Errorf("a greedy xz file gave %q", got)
	}
	if _, err := pdf.Read(t.Context(), nil, 2<<30); !errors.Is(err, model.ErrTooLarge) {
		t.Errorf("a PDF of 2 GB gave %v", err)
	}
}

// endlessPDF draws forms that each draw the next ten times.
func endlessPDF() string {
	const first, depth = 100, 12
	var forms strings.Builder
	stream := strings.Repeat("/X Do ", 10)
	for n := first; n < first+depth; n++ {
		fmt.Fprintf(&forms, "%d 0 obj <</Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</X %d 0 R>>>>/Length %d>> stream\n%s\nendstream endobj\n",
			n, n+1, len(stream), stream)
	}
	return strings.NewReplacer("/Font<</F 3 0 R>>", fmt.Sprintf("/XObject<</X %d 0 R>>", first), "trailer", forms.String()+"trailer").Replace(pdfOf(stream))
}

func TestAnEndlessPDFCanBeStoppedAndHarmsNoOther(t *testing.T) {
	read := func(ctx context.Context, content string) error {
		_, err := pdf.Read(ctx, strings.NewReader(content), int64(len(content)))
		return err
	}
	for range 3 { // More than PDFium's instances.
		if err := read(t.Context(), pdfOf(pdfLines("water"))); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		if err := read(ctx, endlessPDF()); err == nil || ctx.Err() == nil {
			t.Errorf("it ended by itself, with %v", err)
		}
		cancel()
	}
}
