package index

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/blevesearch/bleve/v2/index/scorch"
	segment "github.com/blevesearch/scorch_segment_api/v2"
)

// Each segment's file ends with a checksum, which bleve never reads. A large index takes
// long to read whole, so the files that have passed are listed with their sizes and times.

func passedFile(dir string) string { return filepath.Join(dir, "passed") }

// checkChanged checks the files that are new or have changed since they last passed.
func (s *segments) checkChanged(ctx context.Context) error {
	passed, _ := os.ReadFile(passedFile(s.dir)) // Without the list, all are checked.
	return s.checkExcept(ctx, strings.Split(string(passed), "\n"))
}

// checkExcept checks the files that are not among those given, and lists all as passed.
func (s *segments) checkExcept(ctx context.Context, trusted []string) error {
	return s.read(func(r *scorch.IndexSnapshot) error {
		var passed []string
		for _, p := range r.Segments() {
			file, stored := p.Segment().(segment.PersistedSegment)
			if !stored {
				continue
			}
			switch entry, err := checkFile(ctx, file.Path(), trusted); {
			case errors.Is(err, fs.ErrNotExist): // It has been merged into another meanwhile.
			case err != nil:
				return err
			default:
				passed = append(passed, entry)
			}
		}
		// The list only saves time, so a full disk must not make the index look damaged.
		_ = os.WriteFile(passedFile(s.dir), []byte(strings.Join(passed, "\n")), 0o600)
		return nil
	})
}

// distrust has every file checked when the index is next opened.
func (s *segments) distrust() error { return os.RemoveAll(passedFile(s.dir)) }

// checkFile returns a file's entry for the list, and reads the file unless that is trusted.
func checkFile(ctx context.Context, path string, trusted []string) (entry string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	if entry = fmt.Sprint(info.Name(), " ", info.Size(), info.ModTime().UnixNano()); slices.Contains(trusted, entry) {
		return entry, nil
	}
	defer context.AfterFunc(ctx, func() { _ = file.Close() })() // The next read then fails.
	sum := crc32.NewIEEE()
	if _, err := io.CopyN(sum, file, info.Size()-crc32.Size); err != nil {
		return "", err
	}
	var stored uint32
	if err := binary.Read(file, binary.BigEndian, &stored); err != nil || stored != sum.Sum32() {
		return "", fmt.Errorf("%s is damaged", info.Name())
	}
	return entry, nil
}
