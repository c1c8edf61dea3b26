//go:build browser

package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/polyshelf/polyshelf/handlers/sitetest"
)

// mode is a way of using the site.
type mode struct {
	name  string
	width int64
	// keyboard reaches every control by the Tab key, and never uses the mouse.
	keyboard bool
	script   bool
}

var (
	desktop  = mode{name: "desktop", width: 1280}
	phone    = mode{name: "phone", width: 320}
	keyboard = mode{name: "keyboard", width: 1280, keyboard: true}
	// scripted is the only mode with JavaScript, which axe needs.
	scripted = mode{name: "scripted", width: 1280, script: true}
)

// chromium is the context of the one browser that all tests share.
var chromium context.Context

func TestMain(m *testing.M) {
	// The defaults turn off background networking, and the sandbox only for root.
	allocator, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.WSURLReadTimeout(sitetest.Patience), chromedp.DisableGPU, chromedp.Flag("disable-component-update", true), chromedp.Flag("no-pings", true),
		chromedp.Flag("disable-features", "Translate,BackForwardCache"),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	defer stop()
	ctx, closeBrowser := chromedp.NewContext(allocator)
	defer closeBrowser()
	if err := chromedp.Do(ctx); err != nil {
		panic(fmt.Errorf("start Chromium: %w", err))
	}
	chromium = ctx
	m.Run()
}

// tab is one visitor's window, with cookies of its own. Its methods end the test
// if they fail. Those that take a target accept a CSS selector, optionally
// followed by " | " and text that the element or its label must contain.
type tab struct {
	t    *testing.T
	ctx  context.Context
	site *sitetest.Site
	mode mode
}

func newTab(t *testing.T, site *sitetest.Site, m mode) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(chromium, chromedp.WithNewBrowserContext())
	t.Cleanup(closeTab)
	b := &tab{t, ctx, site, m}
	b.check(chromedp.Do(ctx, chromedp.EmulateViewport(m.width, 800)))
	_, err := chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: !m.script})
	b.check(err)
	return b
}

// inEveryMode runs a task without JavaScript: on a desktop, on a phone and by keyboard.
func inEveryMode(t *testing.T, site *sitetest.Site, task func(*testing.T, *tab)) {
	for _, m := range []mode{desktop, phone, keyboard} {
		t.Run(m.name, func(t *testing.T) { task(t, newTab(t, site, m)) })
	}
}

func (b *tab) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, sitetest.Patience)
	defer cancel()
	b.check(chromedp.Do(ctx, steps...))
}

// navigate does something that loads a page, and checks that the page fits the window.
func (b *tab) navigate(step chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, sitetest.Patience)
	defer cancel()
	response, err := chromedp.RunResponse(ctx, step)
	b.check(err)
	if response != nil && response.Status >= 500 {
		b.t.Fatalf("%s: status %d", response.URL, response.Status)
	}
	if excess := evaluate[int](b, `document.documentElement.scrollWidth - document.documentElement.clientWidth`); excess > 0 {
		b.t.Errorf("%s is %d px too wide for %d px", b.path(), excess, b.mode.width)
	}
}

// evaluate runs the test's own script in the page, whether or not the page's may run.
func evaluate[T any](b *tab, script string) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, sitetest.Patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	b.check(err)
	return value
}

// await waits until an expression of the test's own script holds.
func (b *tab) await(what, expression string) {
	b.t.Helper()
	for deadline := time.Now().Add(sitetest.Patience); !evaluate[bool](b, expression); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s: gave up waiting for %s", b.path(), what)
		}
	}
}

// elements is a script's expression for the visible elements that match a target.
func elements(target string) string {
	selector, text, _ := strings.Cut(target, " | ")
	arguments, _ := json.Marshal([]string{selector, text})
	return `(([selector, text]) => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility() &&
		[e.textContent, e.ariaLabel, e.labels?.[0]?.textContent].some(s => s?.replace(/\s+/g, " ").includes(text))))(` + string(arguments) + `)`
}

func (b *tab) open(path string) { b.t.Helper(); b.navigate(chromedp.Navigate(b.site.URL + path)) }
func (b *tab) back()            { b.t.Helper(); b.navigate(chromedp.NavigateBack()) }

// path returns the page's address without its scheme and host.
func (b *tab) path() string {
	b.t.Helper()
	return evaluate[string](b, `location.pathname + location.search + location.hash`)
}

// texts returns the text of every match, with single spaces.
func (b *tab) texts(target string) []string {
	b.t.Helper()
	return evaluate[[]string](b, elements(target)+`.map(e => e.textContent.replace(/\s+/g, " ").trim())`)
}

// expect returns the text of the first match, of which there must be one.
func (b *tab) expect(target string) string {
	b.t.Helper()
	texts := b.texts(target)
	if len(texts) == 0 {
		b.t.Fatalf("%s has no %s. It says: %.600s", b.path(), target, b.texts("main"))
	}
	return texts[0]
}

// activation brings the first match within reach, and returns the step that uses it.
func (b *tab) activation(target, key string) chromedp.Action[chromedp.Void] {
	b.t.Helper()
	b.expect(target)
	element := elements(target) + "[0]"
	if !b.mode.keyboard {
		at := evaluate[[2]float64](b, `(e => {
			e.scrollIntoView({block: "center"});
			const box = e.getClientRects()[0];
			return [box.x + box.width / 2, box.y + box.height / 2];
		})(`+element+`)`)
		return chromedp.MouseClickXY(at[0], at[1])
	}
	const mostStops = 600
	for range mostStops {
		if evaluate[bool](b, `document.activeElement === `+element) {
			return chromedp.KeyEvent(key)
		}
		b.do(chromedp.KeyEvent(kb.Tab))
	}
	b.t.Fatalf("%s: the Tab key does not reach %s", b.path(), target)
	return nil
}

// follow uses a link or button that loads a page.
func (b *tab) follow(target string) { b.t.Helper(); b.navigate(b.activation(target, kb.Enter)) }

// toggle uses a tick box, a summary or another control that stays on the page.
func (b *tab) toggle(target string) { b.t.Helper(); b.do(b.activation(target, " ")) }

// fill replaces the text of a field.
func (b *tab) fill(target, text string) {
	b.t.Helper()
	b.do(b.activation(target, kb.End))
	evaluate[chromedp.Void](b, `document.activeElement.value = ""`)
	b.do(chromedp.KeyEvent(text))
}

// submit fills a field and presses Enter in it.
func (b *tab) submit(target, text string) {
	b.t.Helper()
	b.fill(target, text)
	b.navigate(chromedp.KeyEvent(kb.Enter))
}

// audit runs axe on the present page, in light and in dark. The mode must allow scripts.
func (b *tab) audit() {
	b.t.Helper()
	axe, err := os.ReadFile(os.Getenv("POLYSHELF_TEST_AXE"))
	if err != nil {
		b.t.Fatalf("POLYSHELF_TEST_AXE must name axe.min.js: %v", err)
	}
	evaluate[chromedp.Void](b, string(axe))
	// Colours are all that differ in the dark.
	for scheme, options := range map[string]string{
		"light": `{runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]}`,
		"dark":  `{runOnly: ["color-contrast", "link-in-text-block"]}`,
	} {
		_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
		})
		b.check(err)
		for _, violation := range evaluate[[]string](b, `axe.run({...`+options+`, preload: false, resultTypes: ["violations"]}).then(result =>
			result.violations.map(v => [v.id, v.nodes.length + " of", v.nodes[0].html, v.nodes[0].failureSummary].join(" ")))`) {
			b.t.Errorf("%s, %s, %d px: %s", b.path(), scheme, b.mode.width, violation)
		}
	}
}
