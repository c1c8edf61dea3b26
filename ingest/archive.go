package ingest

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
)

// readArchive walks an archive like a folder. No member is ever written out
// under its own name.
func (w *walker) readArchive(f *file) error {
	depth := 0
	for outer := f; outer != nil; outer = outer.dir.archive {
		depth++
	}
	if depth > maxArchiveDepth {
		return errArchivesTooDeep
	}
	visit := func(archive *zip.Reader) error {
		if len(archive.File) == 0 {
			return errors.New("the archive is empty")
		}
		w.readFolder(&folder{fsys: archive, path: ".", source: f.source, name: f.stem(), depth: f.dir.depth, archive: f})
		return nil
	}
	if f.format == zipArchive {
		return f.readZip(visit)
	}
	return f.readTar(visit)
}

// readTar hands a tar file, repacked as a zip archive, to use: the files of one
// book may lie anywhere in it, and a tar can only be read from end to end. The
// members before any damage are still used.
func (f *file) readTar(use func(*zip.Reader) error) error {
	var whole int
	var damage error
	room := *f.allowance // A sparse member expands without being read.
	err := f.walker.spool(func(packed io.Writer) error {
		repacked := zip.NewWriter(packed)
		damage = f.read(func(r io.Reader) (err error) {
			whole, err = repack(repacked, tar.NewReader(r), &room)
			return err
		})
		return repacked.Close()
	}, func(r io.ReaderAt, size int64) error {
		return openZip(r, size, func(archive *zip.Reader) error {
			archive.File = archive.File[:whole]
			return use(archive)
		})
	})
	return cmp.Or(damage, err)
}

// repack copies the regular files, and returns how many it copied whole.
func repack(to *zip.Writer, from *tar.Reader, room *allowance) (whole int, err error) {
	for range maxMembers {
		header, err := from.Next()
		if errors.Is(err, io.EOF) {
			return whole, nil
		}
		if err != nil {
			return whole, err
		}
		if header.Typeflag != tar.TypeReg {
			continue
		}
		member, err := to.CreateHeader(&zip.FileHeader{Name: header.Name})
		if err != nil {
			return whole, err
		}
		if _, err := io.Copy(member, watched{from, room.spend}); err != nil {
			return whole, err
		}
		whole++
	}
	return whole, errTooManyMembers
}

// readZip hands the file, as a zip archive, to use.
func (f *file) readZip(use func(*zip.Reader) error) error {
	return f.readAt(func(r io.ReaderAt, size int64) error { return openZip(r, size, use) })
}

func openZip(r io.ReaderAt, size int64, use func(*zip.Reader) error) error {
	archive, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return errors.New("the archive is damaged or cut short")
	}
	if len(archive.File) > maxMembers {
		return errTooManyMembers
	}
	taken := map[string]int{}
	for _, member := range archive.File {
		const encrypted = 1
		if member.Flags&encrypted != 0 {
			return errors.New("the archive is protected by a password")
		}
		if !member.FileInfo().IsDir() {
			member.Name = memberName(member.Name, taken)
		}
	}
	return use(archive)
}

// memberName gives a member a path of its own, in UTF-8 and within the archive.
func memberName(name string, taken map[string]int) string {
	name = path.Clean("/" + strings.ReplaceAll(decode.Text([]byte(name)), `\`, "/"))[1:]
	if taken[name]++; taken[name] > 1 {
		return path.Join(path.Dir(name), fmt.Sprintf("copy %d", taken[name]), path.Base(name))
	}
	return name
}
