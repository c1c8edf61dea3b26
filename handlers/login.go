package handlers

import (
	"cmp"
	"errors"
	"math"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/polyshelf/polyshelf/library/accounts"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/signin"
)

var homeOfRole = map[model.Role]string{model.RoleReader: "/", model.RoleLibrarian: "/staff", model.RoleAdmin: "/admin"}

func (s *server) showLogin(w http.ResponseWriter, r *request) error {
	return s.renderLogin(w, r, r.query("next"), nil)
}

func (s *server) renderLogin(w http.ResponseWriter, r *request, next string, refusal error) error {
	hasAdmin, err := s.lib.Store.HasAdmin(r.Context())
	if err != nil {
		return err
	}
	form, status := s.accountForm(r, refusal)
	return renderStatus(w, r.Request, status, signin.Login(form, next, hasAdmin))
}

func (s *server) login(w http.ResponseWriter, r *request) error {
	account, err := s.startLogin(w, r, r.field("name"), r.PostFormValue("password"))
	if err != nil {
		return s.renderLogin(w, r, r.field("next"), err)
	}
	return redirect(w, r, cmp.Or(pathWithinSite(r.field("next")), homeOfRole[account.Role]))
}

// pathWithinSite returns a path and query that cannot lead a browser to another site or
// out of the base path. It is empty if target is anything else.
func pathWithinSite(target string) string {
	u, err := url.ParseRequestURI(target)
	if err != nil || !strings.HasPrefix(target, "/") || strings.Contains(u.Path, `\`) || u.Path != path.Clean(u.Path) {
		return ""
	}
	return u.RequestURI()
}

func (s *server) attempt(r *http.Request, name, password string) accounts.Attempt {
	return accounts.Attempt{Name: name, Password: password, Address: clientNetwork(r), Pass: s.cookie(r, passCookie)}
}

// startLogin signs the browser in, in place of any login that it had.
func (s *server) startLogin(w http.ResponseWriter, r *request, name, password string) (model.Account, error) {
	login, err := s.accounts.SignIn(r.Context(), s.attempt(r.Request, name, password))
	if errors.Is(err, accounts.ErrWrongPassword) {
		// The name is left out, since people sometimes type their password there.
		s.config.Logger.WarnContext(r.Context(), "wrong password", "address", clientAddress(r.Request))
	}
	if err != nil {
		return model.Account{}, explainThrottle(w, err)
	}
	if err := s.accounts.SignOut(r.Context(), s.cookie(r.Request, loginCookie)); err != nil {
		return model.Account{}, err
	}
	s.setCookie(w, r, loginCookie, login.Token)
	s.setCookie(w, r, passCookie, login.Pass)
	s.config.Logger.InfoContext(r.Context(), "signed in", "account", login.Account.Name, "address", clientAddress(r.Request))
	return login.Account, nil
}

// explainThrottle makes an [accounts.ThrottledError] fit for users, and returns any
// other error as it is.
func explainThrottle(w http.ResponseWriter, err error) error {
	throttled, ok := errors.AsType[*accounts.ThrottledError](err)
	if !ok {
		return err
	}
	w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(throttled.Wait.Seconds()))))
	minutes := int(math.Ceil(throttled.Wait.Minutes()))
	return model.Errorf(errTooMany, "There have been too many wrong passwords. Try again in %s.", web.Count(minutes, "minute"))
}

func (s *server) logout(w http.ResponseWriter, r *request) error {
	if err := s.accounts.SignOut(r.Context(), s.cookie(r.Request, loginCookie)); err != nil {
		return err
	}
	s.setCookie(w, r, loginCookie, "")
	s.setCookie(w, r, previewCookie, "")
	return redirect(w, r, "/")
}

// SetupPath is the path at which a set-up token makes the first administrator.
func SetupPath(token string) string { return web.With("/setup", "token", token) }

func (s *server) showSetup(w http.ResponseWriter, r *request) error {
	return s.renderSetup(w, r, r.query("token"), nil)
}

func (s *server) renderSetup(w http.ResponseWriter, r *request, token string, refusal error) error {
	if err := s.accounts.CheckSetupToken(r.Context(), token); err != nil {
		return err
	}
	form, status := s.accountForm(r, refusal)
	return renderStatus(w, r.Request, status, signin.Setup(form, token))
}

func (s *server) setUp(w http.ResponseWriter, r *request) error {
	password, err := r.newPassword()
	if err == nil {
		err = s.accounts.SetUp(r.Context(), r.field("token"), r.field("name"), password)
	}
	if err != nil {
		return s.renderSetup(w, r, r.field("token"), err)
	}
	if _, err := s.startLogin(w, r, r.field("name"), password); err != nil {
		return err
	}
	return redirect(w, r, "/admin")
}
