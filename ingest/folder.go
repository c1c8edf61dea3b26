package ingest

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
)

// folder is a folder on disk or in an archive.
type folder struct {
	fsys   fs.FS
	path   string // Within fsys.
	source string
	name   string
	info   fs.FileInfo
	parent *folder
	depth  int
	// selected is true if the user named the folder's entries one by one.
	selected bool
	// archive is the file that the folder lies in, if any.
	archive *file

	files  []*file
	byName map[string]*file
	// texts counts the books that have a text here.
	texts           int
	manifests       []*manifest
	manifestsByStem map[string][]*manifest
}

// list returns the names in the folder, in order and without the hidden ones.
func (dir *folder) list() ([]string, error) {
	entries, err := fs.ReadDir(dir.fsys, dir.path)
	var names []string
	for _, entry := range entries {
		if !isHidden(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// isHidden knows the names that operating systems and editors leave about.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") ||
		slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, strings.ToLower(name))
}

// entry returns a file or a subfolder. It follows symbolic links.
func (dir *folder) entry(name string) (*file, *folder, error) {
	within := path.Join(dir.path, name)
	info, err := fs.Stat(dir.fsys, within)
	switch {
	case err != nil:
		return nil, nil, err
	case info.Mode().IsRegular():
		return newFile(dir, within, info.Size()), nil, nil
	case !info.IsDir():
		return nil, nil, errors.New("it is neither a file nor a folder")
	case dir.depth >= maxFolderDepth:
		return nil, nil, errFoldersTooDeep
	}
	for above := dir; above != nil; above = above.parent {
		if os.SameFile(info, above.info) {
			return nil, nil, errors.New("it is a link back to a folder that holds it")
		}
	}
	return nil, &folder{
		fsys: dir.fsys, path: within, source: dir.sourceOf(name), name: decode.Text([]byte(name)),
		info: info, parent: dir, depth: dir.depth + 1, archive: dir.archive,
	}, nil
}

func (dir *folder) sourceOf(name string) string {
	return decode.Text([]byte(filepath.Join(dir.source, name)))
}

func (dir *folder) add(f *file) {
	if dir.byName == nil {
		dir.byName, dir.manifestsByStem = map[string]*file{}, map[string][]*manifest{}
	}
	if f.format == metsXML {
		f.claimed = true
		m := &manifest{file: f, stem: f.stem()}
		dir.manifests, dir.manifestsByStem[m.stem] = append(dir.manifests, m), append(dir.manifestsByStem[m.stem], m)
	}
	dir.files = append(dir.files, f)
	dir.byName[strings.ToLower(f.name)] = f
}

// find returns the file with a name, in any case and compressed or not, or nil.
func (dir *folder) find(name string) *file { return dir.byName[strings.ToLower(name)] }

// size adds up the named entries. What cannot be listed counts for nothing
// here, and the walk reports it.
func (dir *folder) size(ctx context.Context, names []string) int64 {
	var size int64
	for _, name := range names {
		switch f, sub, err := dir.entry(name); {
		case err != nil || ctx.Err() != nil:
		case sub != nil:
			inner, _ := sub.list()
			size += sub.size(ctx, inner)
		default:
			size += f.size
		}
	}
	return size
}

// disk is [os.DirFS] for names in any encoding.
type disk string

func (d disk) Open(name string) (fs.File, error)     { return os.Open(filepath.Join(string(d), name)) }
func (d disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(filepath.Join(string(d), name)) }
