package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/polyshelf/polyshelf/handlers/sitetest"
)

// asProgram is the variable that makes the test binary act as polyshelf itself.
const asProgram = "RUN_AS_POLYSHELF"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	m.Run()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// terminal runs commands on one library, each in a process of its own.
type terminal struct {
	t   *testing.T
	env []string
}

// newTerminal uses the database at url, with a directory of its own for the index.
func newTerminal(t *testing.T, url string) terminal {
	return terminal{t, []string{"POLYSHELF_DATA=" + t.TempDir(), "POLYSHELF_DATABASE_URL=" + url}}
}

func (term terminal) command(args ...string) *exec.Cmd {
	program, err := os.Executable()
	check(term.t, err)
	cmd := exec.Command(program, args...) //nolint:noctx // Tests end their processes themselves.
	cmd.Env = append(append(os.Environ(), asProgram+"=1"), term.env...)
	return cmd
}

// try runs a command to its end.
func (term terminal) try(args ...string) (stdout, stderr string, status int) {
	var out, complaints strings.Builder
	cmd := term.command(args...)
	cmd.Stdout, cmd.Stderr = &out, &complaints
	check(term.t, cmd.Start())
	_ = cmd.Wait() // The status tells.
	return out.String(), complaints.String(), cmd.ProcessState.ExitCode()
}

// run returns the output of a command that must succeed.
func (term terminal) run(args ...string) string {
	term.t.Helper()
	stdout, stderr, status := term.try(args...)
	if status != 0 {
		term.t.Fatalf("polyshelf %s: status %d: %s", strings.Join(args, " "), status, stderr)
	}
	return stdout
}

// start leaves a command running, until the test's end at the latest.
func (term terminal) start(cmd *exec.Cmd) {
	check(term.t, cmd.Start())
	term.t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
}

// serve starts a site and returns its address.
func (term terminal) serve(args ...string) (*exec.Cmd, string) {
	term.t.Helper()
	return term.await(`is at (http://[\d.:]+)`, append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)
}

// await starts a command, waits for a line of progress, and returns its first group.
func (term terminal) await(pattern string, args ...string) (*exec.Cmd, string) {
	term.t.Helper()
	cmd := term.command(args...)
	log, err := cmd.StderrPipe()
	check(term.t, err)
	term.start(cmd)
	var said strings.Builder
	for lines := bufio.NewScanner(log); lines.Scan(); said.WriteString(lines.Text()) {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(lines.Text()); match != nil {
			go io.Copy(io.Discard, log) //nolint:errcheck // It ends with the process.
			return cmd, match[1]
		}
	}
	term.t.Fatalf("%s ended: %s", args[0], &said)
	return nil, ""
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(sitetest.Patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

func pageAt(t *testing.T, url string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	check(t, err)
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	return string(body)
}

// folderOf writes files to a new folder.
func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	return dir
}

func mustMatch(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(text) {
			t.Errorf("%q is not in:\n%s", pattern, text)
		}
	}
}

func TestErrorsAreOneLine(t *testing.T) {
	t.Parallel()
	term := terminal{t, []string{"POLYSHELF_DATA=" + t.TempDir()}}
	for _, c := range []struct {
		args    []string
		status  int
		message string
	}{
		{[]string{"improt"}, exitUsage, `did you mean "import"`},
		{[]string{"import", "no-such-folder"}, exitFailed, `no-such-folder does not exist`},
		{[]string{"--kernel", "abacus", "import", "."}, exitFailed, `abacus`},
		{[]string{"serve", "--public-url", "example.org"}, exitUsage, `not an address like https://`},
		{[]string{"serve", "--trusted-proxies", "10.0.0.1,proxy"}, exitUsage, `"proxy" is not an address`},
		{[]string{"serve", "--listen", "nowhere"}, exitFailed, `--listen`},
		{[]string{"--database-url", "postgres://ann:secret@/x?host=" + t.TempDir(), "import", "."}, exitFailed, `connect to the database`},
	} {
		stdout, stderr, status := term.try(c.args...)
		if status != c.status || stdout != "" || strings.Count(stderr, "\n") != 1 || strings.Contains(stderr, "secret") {
			t.Errorf("%v: status %d, output %q, error %q", c.args, status, stdout, stderr)
		}
		mustMatch(t, stderr, c.message)
	}
}
