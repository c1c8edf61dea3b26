//go:build unix

package postgres

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
)

// installations are the usual places of Postgres's programs outside PATH.
var installations = []string{
	"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "/usr/libexec/postgresql*", "/usr/lib/postgresql*/bin",
	"/usr/local/pgsql/bin", "/opt/homebrew/opt/postgresql*/bin", "/usr/local/opt/postgresql*/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin", "/Library/PostgreSQL/*/bin",
}

// account is the user that the server runs as.
type account struct {
	uid, gid int
}

// accountFor returns the present user. Postgres refuses to run as root, who gets
// the owner of the cluster if there is one, or else postgres or nobody.
func accountFor(cluster string) (account, error) {
	if os.Geteuid() != 0 {
		return account{os.Geteuid(), os.Getegid()}, nil
	}
	if info, err := os.Stat(cluster); err == nil && ownerOf(info).uid != 0 {
		return ownerOf(info), nil
	}
	for _, name := range []string{"postgres", "nobody"} {
		if u, err := user.Lookup(name); err == nil {
			uid, uidErr := strconv.Atoi(u.Uid)
			gid, gidErr := strconv.Atoi(u.Gid)
			return account{uid, gid}, errors.Join(uidErr, gidErr)
		}
	}
	return account{}, errors.New("it cannot run as root, and there is no account named postgres or nobody: run Polyshelf as an ordinary user")
}

func ownerOf(info os.FileInfo) account {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return account{int(stat.Uid), int(stat.Gid)}
	}
	return account{}
}

func (a account) borrowed() bool { return a.uid != os.Geteuid() }

func (a account) own(path string) error {
	if !a.borrowed() {
		return nil
	}
	return os.Lchown(path, a.uid, a.gid)
}

func (a account) detached() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setsid: true}
	if a.borrowed() {
		attributes.Credential = &syscall.Credential{Uid: uint32(a.uid), Gid: uint32(a.gid)}
	}
	return attributes
}

// explain names the directory that keeps the account from one of dirs, if that is
// why a program could not start.
func (a account) explain(err error, dirs ...string) error {
	if !a.borrowed() || !errors.Is(err, os.ErrPermission) {
		return err
	}
	for _, dir := range dirs {
		if blocker := a.blocker(dir); blocker != "" {
			return fmt.Errorf("it cannot run as root, and its account (uid %d) may not pass through %s: "+
				"choose another --data directory, allow it with \"chmod o+x %[2]s\", or run Polyshelf as an ordinary user",
				a.uid, blocker)
		}
	}
	return err
}

// blocker returns the outermost directory of a path that the account cannot enter.
func (a account) blocker(dir string) string {
	if parent := filepath.Dir(dir); parent != dir {
		if blocker := a.blocker(parent); blocker != "" {
			return blocker
		}
	}
	info, err := os.Stat(dir)
	if err != nil {
		return ""
	}
	enter := os.FileMode(0o001)
	if owner := ownerOf(info); owner.uid == a.uid {
		enter = 0o100
	} else if owner.gid == a.gid {
		enter = 0o010
	}
	if info.Mode()&enter == 0 {
		return dir
	}
	return ""
}

// socketable matches the directories that need no quoting, and leave room for the
// socket's name within macOS's limit of 103 bytes.
var socketable = regexp.MustCompile(`^[\w./-]{1,88}$`)

// findAddress returns the same address every time, so that clients find a server
// that has been restarted.
func (s *Server) findAddress() (address, error) {
	dir := s.path("socket")
	if !socketable.MatchString(dir) {
		hash := sha256.Sum256([]byte(dir))
		dir = fmt.Sprintf("/tmp/polyshelf-%d-%x", s.account.uid, hash[:8])
	}
	return address{host: dir, port: "5432"}, s.makeSocketDir(dir)
}

// makeSocketDir makes sure that only the account can enter dir. That is all that
// guards the server, so a directory that someone else prepared is refused.
func (s *Server) makeSocketDir(dir string) error {
	if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, os.ErrExist) {
		return err
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if owner := ownerOf(info).uid; !info.IsDir() || owner != s.account.uid && owner != os.Geteuid() {
		return fmt.Errorf("its socket directory %s belongs to another user", dir)
	}
	return errors.Join(os.Chmod(dir, 0o700), s.account.own(dir))
}

// prepareAddress returns the settings that make the server listen at its address.
func (s *Server) prepareAddress() ([]string, error) {
	settings := []string{"--listen_addresses=", "--port=" + s.address.port, "--unix_socket_directories=" + s.address.host}
	return settings, s.makeSocketDir(s.address.host)
}

func (s *Server) authentication() []string {
	return []string{"--auth-local=trust", "--auth-host=reject"}
}

func serverCommand(cluster string, settings []string) (program string, args []string) {
	return "postgres", append([]string{"-D", cluster}, settings...)
}
