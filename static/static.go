// Package static holds the site's stylesheet, script and icon. Each is served
// under a name that changes with its content, so browsers may keep it for ever.
package static

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
)

//go:embed *.css *.js *.svg
var files embed.FS

// Asset is a file that pages refer to.
type Asset struct {
	// Path is where the site serves it.
	Path      string
	MediaType string
	Data      []byte
}

// The assets. Each joins all the files of its kind, in order of name.
var (
	Stylesheet = join("css", "text/css; charset=utf-8")
	Script     = join("js", "text/javascript; charset=utf-8")
	Icon       = join("svg", "image/svg+xml")
)

func join(extension, mediaType string) Asset {
	// The pattern is sound and the files are embedded, so neither call can fail.
	names, _ := fs.Glob(files, "*."+extension)
	var data []byte
	for _, name := range names {
		content, _ := files.ReadFile(name)
		data = append(data, content...)
	}
	sum := sha256.Sum256(data)
	return Asset{Path: fmt.Sprintf("/static/site-%x.%s", sum[:6], extension), MediaType: mediaType, Data: data}
}
