package handlers

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"github.com/polyshelf/polyshelf/library/accounts"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/signin"
)

// accountRoutes mounts signing in and the care of accounts. It guards its own routes.
func (s *server) accountRoutes(r chi.Router) {
	open := r.With(middleware.SetHeader("Cache-Control", "no-store"))
	open.Get("/login", s.handle(s.showLogin))
	open.Post("/login", s.handle(s.login))
	open.Post("/logout", s.handle(s.logout))
	open.Get("/setup", s.handle(s.showSetup))
	open.Post("/setup", s.handle(s.setUp))

	own := r.With(s.signedInOnly)
	own.Get("/account", s.handle(s.showOwnAccount))
	own.Post("/account/password", s.handle(s.changeOwnPassword))
	own.Post("/account/sign-out", s.handle(s.signOutEverywhere))

	admin := r.With(s.adminsOnly)
	admin.Get("/admin/accounts", s.handle(s.showAccounts))
	admin.Post("/admin/accounts", s.handle(s.addAccount))
	admin.Get("/admin/accounts/edit", s.handle(s.showAccount))
	admin.Post("/admin/accounts/role", s.changeAccount("role", func(r *request, a model.Account) error {
		return s.accounts.SetRole(r.Context(), a, model.Role(r.field("role")))
	}))
	admin.Post("/admin/accounts/password", s.changeAccount("password", s.setPassword))
	admin.Post("/admin/accounts/sign-out", s.changeAccount("sign-out", func(r *request, a model.Account) error {
		return s.accounts.SignOutEverywhere(r.Context(), a)
	}))
	admin.Post("/admin/accounts/remove", s.changeAccount("remove", func(r *request, a model.Account) error {
		return s.accounts.Remove(r.Context(), a)
	}))
}

// accountChanges confirms each change, by the parameter "done".
var accountChanges = map[string]string{
	"add":      "The account has been added.",
	"role":     "The role has been changed.",
	"password": "The password has been changed.",
	"sign-out": "The account has been signed out everywhere.",
	"remove":   "The account has been removed.",
}

// accountForm returns a form as it was posted, with its refusal if there is one, and
// the status of its page.
func (s *server) accountForm(r *request, refusal error) (signin.Form, int) {
	status, problem := s.explainForm(r, refusal)
	return signin.Form{
		Name: r.field("name"), Role: cmp.Or(model.Role(r.field("role")), model.RoleLibrarian),
		MinPassword: accounts.MinPassword, Problem: problem, Done: accountChanges[r.query("done")],
	}, status
}

// newPassword returns the password that a form gives twice.
func (r *request) newPassword() (string, error) {
	if password := r.PostFormValue("password"); password == r.PostFormValue("again") {
		return password, nil
	}
	return "", model.Errorf(model.ErrInvalid, "The two new passwords differ.")
}

func (s *server) setPassword(r *request, a model.Account) error {
	password, err := r.newPassword()
	if err != nil {
		return err
	}
	return s.accounts.SetPassword(r.Context(), a, password)
}

func (s *server) logAccountChange(r *request, change, name string) {
	s.config.Logger.InfoContext(r.Context(), "account changed", "change", change, "account", name, "by", r.viewer().Name)
}

func (s *server) showOwnAccount(w http.ResponseWriter, r *request) error {
	return s.renderOwnAccount(w, r, nil)
}

func (s *server) renderOwnAccount(w http.ResponseWriter, r *request, refusal error) error {
	account, err := s.accounts.Find(r.Context(), r.viewer().Name)
	if err != nil {
		return err
	}
	form, status := s.accountForm(r, refusal)
	form.Name, form.Role = account.Name, account.Role
	return renderStatus(w, r.Request, status, signin.Own(form, account.Logins))
}

func (s *server) changeOwnPassword(w http.ResponseWriter, r *request) error {
	account, err := s.accounts.Check(r.Context(), s.attempt(r.Request, r.viewer().Name, r.PostFormValue("current")))
	if errors.Is(err, accounts.ErrWrongPassword) {
		err = model.Errorf(model.ErrInvalid, "The present password is wrong.")
	} else if err == nil {
		err = s.setPassword(r, account)
	}
	if err != nil {
		return s.renderOwnAccount(w, r, explainThrottle(w, err))
	}
	s.logAccountChange(r, "password", account.Name)
	if _, err := s.startLogin(w, r, account.Name, r.PostFormValue("password")); err != nil {
		return err
	}
	return redirect(w, r, "/account?done=password")
}

func (s *server) signOutEverywhere(w http.ResponseWriter, r *request) error {
	if err := s.accounts.SignOutEverywhere(r.Context(), model.Account{Name: r.viewer().Name}); err != nil {
		return err
	}
	return s.logout(w, r)
}

func (s *server) showAccounts(w http.ResponseWriter, r *request) error {
	return s.renderAccounts(w, r, nil)
}

func (s *server) renderAccounts(w http.ResponseWriter, r *request, refusal error) error {
	all, err := s.lib.Store.Accounts(r.Context())
	if err != nil {
		return err
	}
	form, status := s.accountForm(r, refusal)
	return renderTables(w, r, status, signin.Accounts(form, all))
}

func (s *server) addAccount(w http.ResponseWriter, r *request) error {
	password, err := r.newPassword()
	if err == nil {
		err = s.accounts.Add(r.Context(), r.field("name"), model.Role(r.field("role")), password)
	}
	if err != nil {
		return s.renderAccounts(w, r, err)
	}
	s.logAccountChange(r, "add", r.field("name"))
	return redirect(w, r, "/admin/accounts?done=add")
}

func (s *server) showAccount(w http.ResponseWriter, r *request) error {
	account, err := s.accounts.Find(r.Context(), r.query("name"))
	if err != nil {
		return err
	}
	return s.renderAccount(w, r, account, nil)
}

func (s *server) renderAccount(w http.ResponseWriter, r *request, account model.Account, refusal error) error {
	form, status := s.accountForm(r, refusal)
	return renderStatus(w, r.Request, status, signin.Account(form, account))
}

// changeAccount makes one of the accountChanges to the account that a form names.
func (s *server) changeAccount(change string, apply func(*request, model.Account) error) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *request) error {
		account, err := s.accounts.Find(r.Context(), r.field("name"))
		if err != nil {
			return err
		}
		if err := apply(r, account); err != nil {
			return s.renderAccount(w, r, account, err)
		}
		s.logAccountChange(r, change, account.Name)
		if account.Name == r.viewer().Name { // They may no longer be let into the list.
			return redirect(w, r, web.With("/account", "done", change))
		}
		return redirect(w, r, web.With("/admin/accounts", "done", change))
	})
}
