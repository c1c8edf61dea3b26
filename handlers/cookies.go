package handlers

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/polyshelf/polyshelf/web"
)

// cookie is one of the site's cookies. Readers who do not sign in get none.
type cookie struct {
	purpose string
	// life is zero for a cookie that goes when the browser is closed.
	life time.Duration
}

var (
	loginCookie = cookie{purpose: "login"}
	passCookie  = cookie{purpose: "pass", life: 365 * 24 * time.Hour}
	// previewCookie names the model that an administrator is previewing. From anyone
	// else it is ignored.
	previewCookie = cookie{purpose: "preview"}
)

// cookieName differs between libraries, since those on one host share their cookies
// whatever their ports.
func (s *server) cookieName(c cookie) string {
	library, _, _ := strings.Cut(s.lib.Store.LibraryID(), "-")
	return "polyshelf_" + c.purpose + "_" + library
}

// cookie returns the value of a request's cookie, which is empty if it has none.
func (s *server) cookie(r *http.Request, c cookie) string {
	sent, err := r.Cookie(s.cookieName(c))
	if err != nil {
		return ""
	}
	return sent.Value
}

// setCookie gives the browser a cookie. An empty value removes it.
func (s *server) setCookie(w http.ResponseWriter, r *request, c cookie, value string) {
	frame := web.FrameOf(r.Context())
	if value == "" {
		c.life = -time.Second
	}
	http.SetCookie(w, &http.Cookie{
		Name: s.cookieName(c), Value: value, Path: cmp.Or(frame.BasePath, "/"), MaxAge: int(c.life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(frame.Origin, "https:"),
	})
}
