//go:build browser

package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/polyshelf/polyshelf/handlers/sitetest"
)

func TestReaderChoosesASuggestion(t *testing.T) {
	b := newTab(t, sitetest.Sample(t), scripted)
	b.open("/search")
	b.fill("input[name=q]", "")
	// Key by key, the suggestions for half of it could come first, and then be replaced.
	evaluate[bool](b, `document.execCommand("insertText", false, "around orle")`)
	b.do(chromedp.WaitVisible("[role=option] small:not(:empty)"), chromedp.KeyEvent(kb.ArrowUp))
	b.expect("[role=option][aria-selected=true] | Around Orléans")
	b.audit()
	b.navigate(chromedp.KeyEvent(kb.Enter))
	if got := b.path(); got != "/books/orleans" {
		t.Errorf("the suggestion led to %s", got)
	}
}
