//go:build browser

package browser

import (
	"net/url"
	"testing"

	"github.com/polyshelf/polyshelf/handlers"
	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/library/accounts"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model"
)

// signIn signs in to the account of a role, and leaves the tab at that role's first page.
func (b *tab) signIn(site *sitetest.Site, role model.Role) {
	b.t.Helper()
	b.open("/login")
	b.fill("[name=name]", site.Account(b.t, role))
	b.submit("[name=password]", sitetest.Password)
	b.expect("footer | Signed in as")
}

func setupPath(t *testing.T, site *sitetest.Site) string {
	token, err := accounts.New(site.Library.Store).SetupToken(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return handlers.SetupPath(token)
}

func TestFirstAdminAddsALibrarianUnderABasePath(t *testing.T) {
	for _, m := range []mode{phone, keyboard} {
		t.Run(m.name, func(t *testing.T) {
			site := sitetest.Serve(t, librarytest.New(t), handlers.Config{BasePath: "/library", Private: true})
			b := newTab(t, site, m)
			makeAccount := func(name string) {
				b.fill("[name=name]", name)
				b.fill("[name=password]", sitetest.Password)
				b.submit("[name=again]", sitetest.Password)
			}
			b.open("/library" + setupPath(t, site))
			makeAccount("office")
			b.follow(".office-bar a | Accounts")
			makeAccount("desk")
			b.expect("tr | desk Librarian")
			b.follow("footer button | Sign out")

			b.open("/library/books?sort=year")
			b.fill("[name=name]", "desk")
			b.submit("[name=password]", sitetest.Password)
			b.expect(".masthead a | Workbench")
			if path := b.path(); path != "/library/books?sort=year" {
				t.Errorf("signing in led to %s", path)
			}
		})
	}
}

func TestAdminPreviewsPublishesPassesEditsOnAndRollsBack(t *testing.T) {
	site := sitetest.Serve(t, librarytest.New(t), handlers.Config{})
	site.HoldCandidate(t)
	b := newTab(t, site, phone)
	b.signIn(site, model.RoleAdmin)
	b.follow("a | Review it")
	b.follow("button | Preview")
	b.open("/topics/6")
	b.expect("h1 | Boats")
	b.expect(".banner | Preview")

	b.open("/admin/runs/2/compare")
	b.follow("button | Publish")
	b.open("/admin")
	b.follow("a | need a decision")
	b.follow("button | Pass to “Boats”")
	b.open("/topics/1")
	b.expect("main a | Our Sailing")

	b.open("/admin/runs/2")
	b.follow("button | Roll back")
	b.open("/topics/1")
	b.expect("h1 | Our Sailing")
}

func TestAdminPagesAreAccessible(t *testing.T) {
	// Each page is checked at 320 px, where its tables scroll.
	audit := func(b *tab, paths ...string) {
		for _, path := range paths {
			b.open(path)
			b.audit()
		}
	}
	narrow := mode{name: "narrow", width: 320, script: true}

	site := sitetest.Sample(t)
	b := newTab(t, site, narrow)
	audit(b, "/login", setupPath(t, site))
	b.signIn(site, model.RoleAdmin)
	site.Admin(t).Post("/admin/runs", url.Values{"seed": {"2"}})
	audit(b, "/account?done=password", "/admin/accounts", "/admin/accounts/edit?name=admin", "/admin/runs/1", "/admin/runs/2?refresh=off",
		"/admin/imports", "/admin/imports/unmatched", "/admin/books", "/admin/books/panama")
	site.Admin(t).Post("/admin/runs/2/cancel", nil)
	audit(b, "/admin/runs")

	site = sitetest.Serve(t, librarytest.New(t), handlers.Config{})
	site.HoldCandidate(t)
	site.Admin(t).Post("/admin/runs/2/publish", nil)
	b = newTab(t, site, narrow)
	b.signIn(site, model.RoleAdmin)
	audit(b, "/admin", "/admin/runs/2/compare")
}
