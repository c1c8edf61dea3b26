package postgres

import (
	"context"
	"net"
	"net/url"
	"path/filepath"
)

// address is where the server listens: at a socket in the directory host, or,
// where there is a password, on a loopback port.
type address struct {
	host, port, password string
}

func (a address) url(database string) string {
	// Every setting is given, so that no PG* variable can lead elsewhere.
	settings := url.Values{"host": {a.host}, "port": {a.port}, "sslmode": {"disable"}}
	u := url.URL{
		Scheme:   "postgres",
		User:     url.UserPassword(superuser, a.password),
		Path:     "/" + database,
		RawQuery: settings.Encode(),
	}
	return u.String()
}

func (a address) listening(ctx context.Context) bool {
	network, place := "unix", filepath.Join(a.host, ".s.PGSQL."+a.port)
	if a.password != "" {
		network, place = "tcp", net.JoinHostPort(a.host, a.port)
	}
	conn, err := new(net.Dialer).DialContext(ctx, network, place)
	return err == nil && conn.Close() == nil
}
