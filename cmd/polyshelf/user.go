package main

import (
	"context"
	"fmt"
	"text/tabwriter"
	"time"

	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/library/accounts"
	"github.com/polyshelf/polyshelf/model"
)

type userCommands struct {
	Add      addUserCommand      `cmd:"" help:"Add an account. The password is asked for, or read from standard input."`
	List     listUsersCommand    `cmd:"" help:"List the accounts."`
	Password userPasswordCommand `cmd:"" help:"Give an account a new password, and sign it out everywhere."`
	Role     userRoleCommand     `cmd:"" help:"Change what an account may do."`
	SignOut  signOutCommand      `cmd:"" help:"Sign an account out everywhere."`
	Remove   removeUserCommand   `cmd:"" help:"Remove an account."`
}

// namedAccount is the first argument of most account commands.
type namedAccount struct {
	Name string `arg:"" help:"The account's name."`
}

// change applies a change to the account, and reports it with a format that takes the name.
func (n namedAccount) change(ctx context.Context, a *app, report string, apply func(*accounts.Registry, model.Account) error) error {
	return a.withLibrary(ctx, func(lib *library.Library) error {
		registry := accounts.New(lib.Store)
		account, err := registry.Find(ctx, n.Name)
		if err == nil {
			err = apply(registry, account)
		}
		if err == nil {
			_, err = fmt.Fprintf(a.stdout, report+"\n", account.Name)
		}
		return err
	})
}

type addUserCommand struct {
	namedAccount
	Role model.Role `help:"What it may do: reader, librarian or admin." default:"librarian" enum:"reader,librarian,admin" env:"-"`
}

func (c *addUserCommand) Run(ctx context.Context, a *app) error {
	password, err := a.askPassword(ctx)
	if err != nil {
		return err
	}
	return a.withLibrary(ctx, func(lib *library.Library) error {
		if err := accounts.New(lib.Store).Add(ctx, c.Name, c.Role, password); err != nil {
			return err
		}
		_, err := fmt.Fprintf(a.stdout, "Added the %s %s.\n", c.Role, c.Name)
		return err
	})
}

type listUsersCommand struct{}

func (c *listUsersCommand) Run(ctx context.Context, a *app) error {
	return a.withLibrary(ctx, func(lib *library.Library) error {
		all, err := lib.Store.Accounts(ctx)
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "NAME\tROLE\tLOGINS\tLAST SIGNED IN")
		for _, account := range all {
			last := "never"
			if account.SignedIn != nil {
				last = account.SignedIn.Local().Format(time.DateTime)
			}
			fmt.Fprintf(table, "%s\t%s\t%d\t%s\n", account.Name, account.Role, account.Logins, last)
		}
		return table.Flush()
	})
}

type userPasswordCommand struct{ namedAccount }

func (c *userPasswordCommand) Run(ctx context.Context, a *app) error {
	return c.change(ctx, a, "Changed the password of %s.", func(r *accounts.Registry, account model.Account) error {
		password, err := a.askPassword(ctx)
		if err != nil {
			return err
		}
		return r.SetPassword(ctx, account, password)
	})
}

type userRoleCommand struct {
	namedAccount
	Role model.Role `arg:"" help:"What it may do: reader, librarian or admin." enum:"reader,librarian,admin"`
}

func (c *userRoleCommand) Run(ctx context.Context, a *app) error {
	return c.change(ctx, a, "Changed the role of %s.", func(r *accounts.Registry, account model.Account) error {
		return r.SetRole(ctx, account, c.Role)
	})
}

type signOutCommand struct{ namedAccount }

func (c *signOutCommand) Run(ctx context.Context, a *app) error {
	return c.change(ctx, a, "Signed %s out everywhere.", func(r *accounts.Registry, account model.Account) error {
		return r.SignOutEverywhere(ctx, account)
	})
}

type removeUserCommand struct{ namedAccount }

func (c *removeUserCommand) Run(ctx context.Context, a *app) error {
	return c.change(ctx, a, "Removed %s.", func(r *accounts.Registry, account model.Account) error {
		return r.Remove(ctx, account)
	})
}
