package handlers_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/handlers"
	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model"
)

const newPassword = " mosaic tidal <almanac> "

func passwordForm(name, password string, pairs ...string) url.Values {
	form := url.Values{"name": {name}, "password": {password}, "again": {password}}
	for i := 0; i < len(pairs); i += 2 {
		form.Set(pairs[i], pairs[i+1])
	}
	return form
}

func TestSigningInLeadsOnlyWithinTheSite(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, librarytest.New(t), handlers.Config{BasePath: "/library"})
	name, c := site.Account(t, model.RoleLibrarian), site.Reader(t)
	if next, _ := c.Open("/library/admin/runs?page=2&q=a%26b").Find("[name=next]").Attr("value"); next != "/admin/runs?page=2&q=a%26b" {
		t.Errorf("the form leads on to %q", next)
	}
	for next, want := range map[string]string{
		"/books?q=a%26b": "/books?q=a%26b", "/": "/", "": "/staff", "books": "/staff", "https://other.example/": "/staff",
		"//other.example": "/staff", `/\other.example`: "/staff", "/\t/other.example": "/staff", "/../other": "/staff",
		"/%2e%2e/other": "/staff", "/%2fother.example": "/staff", "javascript:void(0)": "/staff",
	} {
		page := sending(c, nil).Post("/library/login", passwordForm(name, sitetest.Password, "next", next))
		if got := page.Header.Get("Location"); got != "/library"+want {
			t.Errorf("%q led to %q", next, got)
		}
	}
	expectOnPage(t, c.Open("/library/account"), http.StatusOK, "#logins", "with 1 browser.")
}

func TestLoginCookiesAreGuardedAndRevoked(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, librarytest.New(t), handlers.Config{BasePath: "/library", Origin: "https://books.example"})
	page := sending(site.Reader(t), nil).Post("/login", passwordForm(site.Account(t, model.RoleAdmin), sitetest.Password))
	login, err := http.ParseSetCookie(page.Header.Get("Set-Cookie"))
	if err != nil || !login.Secure || !login.HttpOnly || login.SameSite != http.SameSiteLaxMode || login.Path != "/library" {
		t.Fatalf("got the cookie %v: %v", login, err)
	}
	copied := sending(site.Reader(t), headers{"Cookie": login.Name + "=" + login.Value})
	copied.Open("/admin")
	copied.Post("/logout", nil)
	if page := copied.Get("/admin"); page.Status != http.StatusSeeOther {
		t.Errorf("a copy of the cookie gives status %d after signing out", page.Status)
	}
}

func TestWrongPasswordsAreThrottled(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, librarytest.New(t), handlers.Config{})
	owner, other := site.Admin(t), site.Reader(t)
	owner.Post("/logout", nil)
	expectOnPage(t, other.Post("/login", passwordForm("nobody", "a guess")), http.StatusUnprocessableEntity, "[role=alert]", "the name or the password is wrong")
	for range 10 {
		page := other.Post("/login", passwordForm("Admin", "a guess"))
		expectOnPage(t, page, http.StatusUnprocessableEntity, "[role=alert]", "the name or the password is wrong")
		if name, _ := page.Find("[name=name]").Attr("value"); name != "Admin" || strings.Contains(page.Body, "a guess") {
			t.Fatalf("the form should keep the name alone, but has %q", name)
		}
	}
	page := other.Post("/login", passwordForm("admin", sitetest.Password))
	expectOnPage(t, page, http.StatusTooManyRequests, "[role=alert]", "minutes")
	if page.Header.Get("Retry-After") == "" {
		t.Error("there is no Retry-After")
	}
	expectOnPage(t, owner.Post("/login", passwordForm("admin", sitetest.Password)), http.StatusOK, "footer", "Signed in as admin")
}

func TestAdminsLookAfterAccounts(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, librarytest.New(t), handlers.Config{})
	admin, clerk := site.Admin(t), site.Reader(t)
	const name = "désk/<1>&?"
	add := func(name, password string, pairs ...string) *sitetest.Page {
		return admin.Post("/admin/accounts", passwordForm(name, password, append([]string{"role", "librarian"}, pairs...)...))
	}
	change := func(action string, pairs ...string) *sitetest.Page {
		return admin.Post("/admin/accounts/"+action, passwordForm(name, sitetest.Password, pairs...))
	}
	expectOnPage(t, add("front desk", newPassword), http.StatusUnprocessableEntity, "[role=alert]", "no space")
	expectOnPage(t, add(name, "short"), http.StatusUnprocessableEntity, "[role=alert]", "12 to 256")
	expectOnPage(t, add(name, newPassword, "again", "x"), http.StatusUnprocessableEntity, "[role=alert]", "differ")
	expectOnPage(t, add(name, newPassword, "role", "king"), http.StatusUnprocessableEntity, "[role=alert]", "role")
	expectOnPage(t, add("ADMIN", newPassword), http.StatusConflict, "[role=alert]", "already")
	expectOnPage(t, admin.Follow(add(name, newPassword), "tbody tr:last-child a"), http.StatusOK, "h1", name)

	clerk.Post("/login", passwordForm(name, newPassword))
	expectOnPage(t, clerk.Get("/admin"), http.StatusForbidden, "main", "for administrators")
	expectOnPage(t, change("role", "role", "admin"), http.StatusOK, "[role=status]", "role has been changed")
	expectOnPage(t, clerk.Get("/admin"), http.StatusOK, "h1", "The library today")
	for _, action := range []string{"password", "sign-out", "remove"} {
		expectOnPage(t, clerk.Get("/account"), http.StatusOK, "h1", name)
		change(action)
		expectOnPage(t, clerk.Get("/account"), http.StatusOK, "h1", "Sign in")
		clerk.Post("/login", passwordForm(name, sitetest.Password))
	}
	expectOnPage(t, change("remove"), http.StatusNotFound, "main", "no account")
	expectOnPage(t, change("remove", "name", "admin"), http.StatusConflict, "[role=alert]", "keep one administrator")
	expectOnPage(t, change("role", "name", "admin", "role", "reader"), http.StatusConflict, "[role=alert]", "keep one administrator")
}

func TestChangingOwnPasswordSignsOtherBrowsersOut(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, librarytest.New(t), handlers.Config{})
	here, elsewhere := site.Librarian(t), site.Librarian(t)
	change := func(current string) *sitetest.Page {
		return here.Post("/account/password", passwordForm("", newPassword, "current", current))
	}
	expectOnPage(t, change("a guess"), http.StatusUnprocessableEntity, "[role=alert]", "present password is wrong")
	expectOnPage(t, change(sitetest.Password), http.StatusOK, "[role=status]", "password has been changed")
	expectOnPage(t, elsewhere.Get("/account"), http.StatusOK, "h1", "Sign in")
	expectOnPage(t, elsewhere.Post("/login", passwordForm("librarian", newPassword, "next", "/account")), http.StatusOK, "#logins", "2 browsers")
}
