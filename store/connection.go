package store

import (
	"context"
	"errors"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// limitSilence has Postgres end a connection whose machine has not answered for about
// half a minute. By default it waits for over two hours, and a process that was cut off
// in a transaction would stop all imports or publications for that long.
func limitSilence(ctx context.Context, conn *pgconn.PgConn) error {
	return conn.Exec(ctx, `
		SET tcp_keepalives_idle = '10s'; SET tcp_keepalives_interval = '5s'; SET tcp_keepalives_count = 4;
		SET tcp_user_timeout = '30s'`).Close()
}

// Unavailable reports whether an error says that the database is away, stopping or out
// of room, so that the same request may succeed later.
func Unavailable(err error) bool {
	if _, unreached := errors.AsType[*pgconn.ConnectError](err); unreached {
		return true
	}
	if cause, answered := errors.AsType[*pgconn.PgError](err); answered {
		// The classes of a lack of resources, and of a shutdown.
		return strings.HasPrefix(cause.Code, "53") || strings.HasPrefix(cause.Code, "57P")
	}
	return pgconn.SafeToRetry(err)
}

// DiskFull reports whether an error is the database's lack of room.
func DiskFull(err error) bool {
	cause, ok := errors.AsType[*pgconn.PgError](err)
	return ok && cause.Code == "53100"
}
