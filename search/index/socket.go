package index

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/rpc"
	"os"
	"path/filepath"
	"strings"
)

const (
	serviceName = "Index"
	// addressFile holds the path of the holder's socket.
	addressFile = "address"
	// maxSocketPath is what every platform allows.
	maxSocketPath = 100
)

// socket lets other processes of the same user call a holder.
type socket struct {
	listener *net.UnixListener
	// temporary is the directory made for a socket whose own path was too long.
	temporary string
}

func listen(dir string, h *holder) (s *socket, err error) {
	server := rpc.NewServer()
	if err := server.RegisterName(serviceName, h); err != nil {
		return nil, err
	}
	s = new(socket)
	path, err := filepath.Abs(filepath.Join(dir, "socket"))
	if err == nil && len(path) > maxSocketPath {
		s.temporary, err = os.MkdirTemp("", "polyshelf")
		path = filepath.Join(s.temporary, "socket")
	}
	if err == nil {
		err = os.RemoveAll(path) // A killed holder leaves its socket behind.
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, addressFile), []byte(path), 0o600)
	}
	if err == nil {
		s.listener, err = net.ListenUnix("unix", &net.UnixAddr{Name: path})
	}
	if err != nil {
		return nil, fmt.Errorf("share the search index: %w", errors.Join(err, os.RemoveAll(s.temporary)))
	}
	s.listener.SetUnlinkOnClose(false) // By then the path may be another holder's.
	go s.serve(h.ctx, server)
	return s, nil
}

func (s *socket) serve(ctx context.Context, server *rpc.Server) {
	for {
		conn, err := s.listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer context.AfterFunc(ctx, func() { _ = conn.Close() })() // Its caller then finds the next holder.
			server.ServeConn(conn)
		}()
	}
}

func (s *socket) close() error {
	return errors.Join(s.listener.Close(), os.RemoveAll(s.temporary))
}

// dial connects to the process that holds a library's index.
func dial(ctx context.Context, dir, library string) (*rpc.Client, error) {
	path, err := os.ReadFile(filepath.Join(dir, addressFile))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errGone, err)
	}
	conn, err := new(net.Dialer).DialContext(ctx, "unix", string(path))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errGone, err)
	}
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	client := rpc.NewClient(conn)
	var held string
	if err = callRemote(client, "Library", struct{}{}, &held); err == nil && held != library {
		err = fmt.Errorf("another library's process is using the search index in %s: give each library its own --data", dir)
	}
	if err != nil {
		_ = client.Close() // It may be closed already.
		return nil, err
	}
	return client, nil
}

// callRemote returns [errGone] if the holder has stopped or cannot be reached.
func callRemote(client *rpc.Client, method string, question, reply any) error {
	err := client.Call(serviceName+"."+method, question, reply)
	if _, answered := errors.AsType[rpc.ServerError](err); err == nil || answered && !strings.HasPrefix(err.Error(), errGone.Error()) {
		return err
	}
	return fmt.Errorf("%w: %w", errGone, err)
}
