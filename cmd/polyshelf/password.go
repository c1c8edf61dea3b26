package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"
)

// askPassword asks twice at a terminal, and otherwise reads a line of standard input.
func (a *app) askPassword(ctx context.Context) (string, error) {
	terminal, err := term.GetState(int(os.Stdin.Fd()))
	if err != nil {
		lines := bufio.NewScanner(os.Stdin)
		lines.Scan()
		return lines.Text(), lines.Err()
	}
	defer term.Restore(int(os.Stdin.Fd()), terminal) //nolint:errcheck // Nothing else could mend the terminal.
	password, err := a.askUnseen(ctx, "New password: ")
	if err != nil {
		return "", err
	}
	again, err := a.askUnseen(ctx, "Again: ")
	if err == nil && again != password {
		err = errors.New("the two passwords differ")
	}
	return password, err
}

// askUnseen reads a line from the terminal without showing it. Ctrl-C ends the wait.
func (a *app) askUnseen(ctx context.Context, prompt string) (string, error) {
	fmt.Fprint(a.stderr, prompt)
	defer fmt.Fprintln(a.stderr)
	var line []byte
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = term.ReadPassword(int(os.Stdin.Fd()))
		done <- err
	}()
	select {
	case err := <-done:
		return string(line), err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
