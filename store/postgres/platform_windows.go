package postgres

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"
)

// installations are the usual places of Postgres's programs outside PATH.
var installations = []string{`C:\Program Files\PostgreSQL\*\bin`}

// account is the present user. Postgres gives up an administrator's rights itself.
type account struct{}

func accountFor(string) (account, error) { return account{}, nil }

func (account) own(string) error { return nil }

func (account) explain(err error, _ ...string) error { return err }

func (account) detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}

// findAddress returns the loopback port and the password that were chosen when
// the server was first started.
func (s *Server) findAddress() (address, error) {
	port, portErr := remembered(s.path("port"), freePort)
	password, passwordErr := remembered(s.path("password"), func() (string, error) { return rand.Text(), nil })
	return address{host: "127.0.0.1", port: port, password: password}, errors.Join(portErr, passwordErr)
}

// remembered returns the value in a file, choosing and writing it if there is none.
func remembered(path string, choose func() (string, error)) (string, error) {
	data, err := os.ReadFile(path)
	if len(data) > 0 || err != nil && !errors.Is(err, os.ErrNotExist) {
		return strings.TrimSpace(string(data)), err
	}
	value, err := choose()
	if err != nil {
		return "", err
	}
	return value, os.WriteFile(path, []byte(value), 0o600)
}

func freePort() (string, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, errors.Join(err, listener.Close())
}

// prepareAddress returns the settings that make the server listen at its address.
func (s *Server) prepareAddress() ([]string, error) {
	return []string{"--listen_addresses=" + s.address.host, "--port=" + s.address.port}, nil
}

func (s *Server) authentication() []string {
	return []string{"--auth=scram-sha-256", "--pwfile", s.path("password")}
}

// serverCommand goes through pg_ctl, without which an administrator cannot start
// the server.
func serverCommand(cluster string, settings []string) (program string, args []string) {
	return "pg_ctl", []string{"start", "--wait", "--pgdata", cluster, "--options", strings.Join(settings, " ")}
}
