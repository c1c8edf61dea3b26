package main

import (
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/library/accounts"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/store/storetest"
)

func TestUserCommands(t *testing.T) {
	t.Parallel()
	url := storetest.URL(t)
	term, registry := newTerminal(t, url), accounts.New(librarytest.Open(t, url).Store)
	for _, step := range []struct{ args, input, says, password string }{
		{"add office --role admin", "", `12 to 256 characters`, ""},
		{"add office --role admin", "kettle and compass\n", `^Added the admin office`, ""},
		{"add Desk", "a line from Windows\r\n", `^Added the librarian`, "a line from Windows"},
		{"list", "", `^desk +librarian +1 +\d`, ""},
		{"sign-out desk", "", `^Signed desk out`, ""},
		{"list", "", `^desk +librarian +0 `, ""},
		{"password DESK", "no end of line here", `^Changed the password of desk`, "no end of line here"},
		{"password desk on-the-command-line", "", `unexpected argument`, ""},
		{"remove office", "", `keep one administrator`, ""},
		{"role desk admin", "", `^Changed the role`, ""},
		{"remove office", "", `^Removed office`, ""},
		{"remove office", "", `no account named "office"`, ""},
	} {
		cmd := term.command(strings.Fields("user " + step.args)...)
		cmd.Stdin = strings.NewReader(step.input)
		output, _ := cmd.CombinedOutput() // The output tells.
		mustMatch(t, string(output), step.says)
		if step.password != "" {
			_, err := registry.SignIn(t.Context(), accounts.Attempt{Name: "desk", Password: step.password})
			check(t, err)
		}
	}
}
