// Release builds the archives of a release and their checksums. Run it from the
// repository's root:
//
//	go run ./cmd/release v1.0.0
package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"
)

type release struct {
	Version   string   `arg:"" help:"What polyshelf --version will show, such as v1.0.0."`
	Platforms []string `help:"Build for these." default:"linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"`
	Out       string   `help:"Write to this directory." default:"dist" type:"path"`
}

func main() {
	var r release
	kong.Parse(&r, kong.Description("Build the archives of a release.")).FatalIfErrorf(r.build(context.Background()))
}

func (r *release) build(ctx context.Context) error {
	if err := os.MkdirAll(r.Out, 0o755); err != nil {
		return err
	}
	var sums strings.Builder
	for _, platform := range r.Platforms {
		name, archive, err := r.archive(ctx, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := r.write(name, archive); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return r.write("SHA256SUMS", []byte(sums.String()))
}

func (r *release) write(name string, content []byte) error {
	path := filepath.Join(r.Out, name)
	fmt.Println(path)
	return os.WriteFile(path, content, 0o644)
}

// archive returns the name and content of one platform's archive. It unpacks to one
// folder, which holds the program and its manual.
func (r *release) archive(ctx context.Context, platform string) (string, []byte, error) {
	system, architecture, _ := strings.Cut(platform, "/")
	program, extension, pack := "polyshelf", ".tar.gz", packTar
	if system == "windows" {
		program, extension, pack = "polyshelf.exe", ".zip", packZip
	}
	stage, err := os.MkdirTemp("", "polyshelf-release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	name := strings.Join([]string{"polyshelf", r.Version, system, architecture}, "-")
	folder := filepath.Join(stage, name)
	if err := copyManual(folder); err != nil {
		return "", nil, err
	}
	compile := exec.CommandContext(ctx, "go", "build", "-trimpath", "-ldflags", "-s -w -X main.version="+r.Version,
		"-o", filepath.Join(folder, program), "./cmd/polyshelf")
	compile.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture)
	compile.Stderr = os.Stderr
	if err := compile.Run(); err != nil {
		return "", nil, fmt.Errorf("compile: %w", err)
	}
	archive, err := pack(os.DirFS(stage))
	return name + extension, archive, err
}

func copyManual(folder string) error {
	if err := os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")); err != nil {
		return fmt.Errorf("copy docs (run this from the repository's root): %w", err)
	}
	for _, name := range []string{"README.md", "LICENSE"} {
		content, err := os.ReadFile(name)
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), content, 0o644)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
