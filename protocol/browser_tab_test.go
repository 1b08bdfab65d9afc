//go:build !nobrowser

package protocol_test

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/cubist-engine/cubist/internal/testutil"
)

var screenshots = flag.String("screenshots", "", "save pictures of the page in this folder")

// subPath is where the tests find the page, so that an address that is not relative fails.
const subPath = "/a/board"

// proxy stands before a server, and can make it seem to be away.
type proxy struct {
	url string
	// refused is the start of the paths whose connections are dropped, or nil.
	refused atomic.Pointer[string]
	// badGateways is how many requests for a move are still to get a proxy's error page.
	badGateways atomic.Int32
	// hasRefused excuses the browser's complaints about that.
	hasRefused atomic.Bool
}

func startProxy(t *testing.T, s *site) *proxy {
	p := &proxy{}
	target, _ := url.Parse(s.url)
	forward := httputil.NewSingleHostReverseProxy(target)
	forward.ErrorHandler = func(http.ResponseWriter, *http.Request, error) {} // the page cancels requests
	server := httptest.NewServer(http.StripPrefix(subPath, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if start := p.refused.Load(); start != nil && strings.HasPrefix(r.URL.Path, *start) {
			panic(http.ErrAbortHandler)
		}
		if r.URL.Path == "/api/analysis" && p.badGateways.Add(-1) >= 0 {
			http.Error(w, "<h1>Bad Gateway</h1>", http.StatusBadGateway)
			return
		}
		forward.ServeHTTP(w, r)
	})))
	t.Cleanup(server.Close)
	p.url = server.URL + subPath + "/"
	return p
}

func (p *proxy) refuse(start string) {
	p.hasRefused.Store(true)
	p.refused.Store(&start)
}

func (p *proxy) allow() { p.refused.Store(nil) }

// tab is the page in a real browser. Any error in its console fails the test.
type tab struct {
	*testing.T
	ctx     context.Context
	server  *proxy
	console *console
}

type console struct {
	mutex  sync.Mutex
	errors []string
}

func (c *console) add(text string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.errors = append(c.errors, text)
}

func (c *console) take() (errors []string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	errors, c.errors = c.errors, nil
	return errors
}

func openBrowser(t *testing.T, s *site) *tab {
	path, err := exec.LookPath("chromium")
	testutil.Need(t, "Chromium", err)
	server := startProxy(t, s)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WSURLReadTimeout(patience), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(closeBrowser)
	return (&tab{t, ctx, server, &console{}}).newTab()
}

// newTab opens the page again in the same browser, until the test ends.
func (b *tab) newTab() *tab {
	var options []chromedp.ContextOption
	if chromedp.FromContext(b.ctx).Browser == nil {
		options = append(options, chromedp.WithErrorf(func(string, ...any) {})) // it complains of events newer than itself
	}
	ctx, closeTab := chromedp.NewContext(b.ctx, options...)
	b.Cleanup(closeTab)
	chromedp.ListenTarget(ctx, func(event any) {
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			b.console.add(e.ExceptionDetails.Error())
		case *log.EventEntryAdded:
			if e.Entry.Level == log.LevelError && (e.Entry.Source != log.SourceNetwork || !b.server.hasRefused.Load()) {
				b.console.add(e.Entry.Text + " " + e.Entry.URL)
			}
		}
	})
	if err := chromedp.Run(ctx); err != nil { // the tab lasts as long as the context that first runs it
		b.Fatal(err)
	}
	opened := &tab{b.T, ctx, b.server, b.console}
	opened.look(desktop, "light")
	opened.visit()
	return opened
}

// A new user's only setting is that live analysis is off, to spare the machine.
const clearStorage = `(localStorage.clear(), localStorage['cubist.v1.engine'] = 'off')`

// startAfresh stands in for loading the page again, which costs more than most tests.
const startAfresh = `(
	document.querySelectorAll('dialog').forEach(dialog => dialog.close()),
	document.querySelectorAll('.switches :checked, #threat[aria-pressed=true]').forEach(control => control.click()),
	` + clearStorage + `, sessionStorage.clear(), location.hash = 'play=cubic')`

// step runs a test as a new user.
func (b *tab) step(name string, test func(b *tab)) {
	b.Run(name, func(t *testing.T) {
		b := &tab{t, b.ctx, b.server, b.console}
		b.server.allow()
		b.look(desktop, "light")
		b.do(page.BringToFront())
		if b.server.hasRefused.Load() || b.text(`Boolean(window.board)`) == "false" {
			b.visit()
			b.server.hasRefused.Store(false)
		}
		b.text(startAfresh)
		b.await(`board.ariaBusy === 'false' && sessionStorage['cubist.v1.current']`)
		b.text(clearStorage)
		test(b)
		if b.text(`Boolean(window.board) && document.activeElement === document.body`) == "true" {
			t.Error("the focus has dropped to the body")
		}
		if errors := b.console.take(); errors != nil {
			t.Errorf("the console has errors: %q", errors)
		}
	})
}

// leave takes a tab off the page, so that it saves nothing during a later test.
func (b *tab) leave() { b.do(chromedp.Navigate("about:blank")) }

func (b *tab) visit() {
	b.Helper()
	b.do(chromedp.Navigate(b.server.url))
	b.await(`board.dataset.fen`)
}

func (b *tab) reload() {
	b.Helper()
	b.do(chromedp.Reload())
	b.await(`board.dataset.fen`)
}

type screen struct{ width, height int64 }

var desktop, phone, landscape = screen{1280, 800}, screen{390, 700}, screen{844, 390}

var laptop, smallPhone, smallLandscape = screen{1366, 650}, screen{320, 568}, screen{568, 320}

// look sets the screen and the theme. Each frame is drawn in software, so animations are off and the pixels few.
func (b *tab) look(s screen, theme string) {
	var options []chromedp.EmulateViewportOption
	if s != desktop && s != laptop {
		options = append(options, chromedp.EmulateTouch, chromedp.EmulateScale(2))
	}
	if *screenshots == "" {
		options = append(options, chromedp.EmulateScale(0.25))
	}
	b.do(chromedp.EmulateViewport(s.width, s.height, options...), emulation.SetEmulatedMedia().WithFeatures([]*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: theme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}))
}

func (b *tab) do(actions ...chromedp.Action) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 2*patience)
	defer cancel()
	if err := chromedp.Run(ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

func (b *tab) text(expression string) (text string) {
	b.Helper()
	b.do(chromedp.Evaluate("(async () => String("+expression+"))()", &text, func(p *runtime.EvaluateParams) *runtime.EvaluateParams {
		return p.WithAwaitPromise(true)
	}))
	return text
}

// await waits for a JavaScript expression to be true, and returns it as text.
func (b *tab) await(expression string) string {
	b.Helper()
	value := b.text(fmt.Sprintf(`await (async (deadline) => {
		for (let value; Date.now() < deadline; await new Promise(resolve => setTimeout(resolve, 15))) if (value = (%s)) return value;
		return '';
	})(Date.now() + %d)`, expression, patience.Milliseconds()))
	if value == "" {
		b.shoot("failure")
		b.Fatalf("never true: %s\n%s", expression, strings.Join(strings.Fields(b.text("document.body.innerText")), " "))
	}
	return value
}

func (b *tab) sees(selector, text string) {
	b.Helper()
	b.await(fmt.Sprintf("document.querySelector(%q)?.textContent.includes(%q)", selector, text))
}

// centre waits until something can be clicked, and returns where.
func (b *tab) centre(selector string) (x, y float64) {
	b.Helper()
	at := b.await(fmt.Sprintf(`(e => e?.checkVisibility() && !e.disabled && !document.querySelector('[aria-busy=true]') &&
		(e.scrollIntoView({block: 'nearest'}), (r => [r.x + r.width/2, r.y + r.height/2])(e.getBoundingClientRect())))(document.querySelector(%q))`, selector))
	if _, err := fmt.Sscanf(at, "%g,%g", &x, &y); err != nil {
		b.Fatal(err)
	}
	return x, y
}

func (b *tab) click(selectors ...string) {
	b.Helper()
	for _, selector := range selectors {
		b.do(chromedp.MouseClickXY(b.centre(selector)))
	}
}

func square(name string) string { return "[data-square=" + name + "]" }

// moving does something, and waits for the position to change.
func (b *tab) moving(action func()) {
	b.Helper()
	before := b.text("board.dataset.fen")
	action()
	b.await(fmt.Sprintf("board.dataset.fen !== %q", before))
}

// play makes moves by clicking squares. A move is finished with its button if it has
// one, as one that ends in ! must. One that starts with ~ is dragged.
func (b *tab) play(moves string) {
	b.Helper()
	for move := range strings.FieldsSeq(moves) {
		b.moving(func() {
			if dragged, ok := strings.CutPrefix(move, "~"); ok {
				b.drag(dragged[:2], dragged[2:])
				return
			}
			move, chosen := strings.CutSuffix(move, "!")
			for i := 0; i+2 <= len(move); i += 2 {
				if i == 0 || move[i:i+2] != move[i-2:i] {
					b.click(square(move[i : i+2]))
				}
			}
			if chosen || b.text(fmt.Sprintf(`Boolean(document.querySelector('[data-move=%s]'))`, move)) == "true" {
				b.click("[data-move=" + move + "]")
			}
		})
	}
}

// drag presses on the first square, goes over the middle of each other, and lets go on the last.
func (b *tab) drag(squares ...string) {
	held := chromedp.ButtonLeft
	x, y := b.centre(square(squares[0]))
	b.do(chromedp.MouseEvent(input.MousePressed, x, y, held, chromedp.ClickCount(1)))
	for _, name := range squares[1:] {
		x, y = b.centre(square(name))
		b.do(chromedp.MouseEvent(input.MouseMoved, x, y, held))
	}
	b.do(chromedp.MouseEvent(input.MouseReleased, x, y, held, chromedp.ClickCount(1)))
}

// swipe is drag with a finger.
func (b *tab) swipe(squares ...string) {
	kind := input.TouchStart
	for _, name := range squares {
		x, y := b.centre(square(name))
		b.do(input.DispatchTouchEvent(kind, []*input.TouchPoint{{X: x, Y: y}}))
		kind = input.TouchMove
	}
	b.do(input.DispatchTouchEvent(input.TouchEnd, []*input.TouchPoint{}))
}

func (b *tab) touch(name string) { b.swipe(name) }

func (b *tab) touchAt(x, y float64) {
	b.do(input.DispatchTouchEvent(input.TouchStart, []*input.TouchPoint{{X: x, Y: y}}), input.DispatchTouchEvent(input.TouchEnd, []*input.TouchPoint{}))
}

func (b *tab) choose(id, value string) {
	b.text(fmt.Sprintf(`(e => { e.value = %q; e.dispatchEvent(new Event('input', {bubbles: true})) })(document.getElementById(%q))`, value, id))
}

func (b *tab) doubleClick(selector string) {
	x, y := b.centre(selector)
	b.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}

// counts waits for a number of elements.
func (b *tab) counts(selector string, want int) {
	b.Helper()
	b.await(fmt.Sprintf("document.querySelectorAll(%q).length === %d", selector, want))
}

func (b *tab) showsFEN(start string) {
	b.Helper()
	b.await(fmt.Sprintf("board.dataset.fen.startsWith(%q)", start))
}

// start begins a game from the dialog. Settings are pairs of a field and its value.
func (b *tab) start(variant, sides string, settings ...string) {
	b.Helper()
	id := b.text(`sessionStorage['cubist.v1.current']`)
	b.click("#new")
	b.choose("variant", variant)
	b.choose("sides", sides)
	for i := 0; i < len(settings); i += 2 {
		b.choose(settings[i], settings[i+1])
	}
	b.click("#start")
	b.await(fmt.Sprintf(`sessionStorage['cubist.v1.current'] !== %q`, id))
}

func (b *tab) paste(text string) {
	b.Helper()
	id := b.text(`sessionStorage['cubist.v1.current']`)
	b.click("#open")
	b.choose("pasted", text)
	b.click("#read")
	b.await(fmt.Sprintf(`sessionStorage['cubist.v1.current'] !== %q`, id))
}

// export returns the PGN that Save would write, on one line.
func (b *tab) export() string {
	b.Helper()
	b.click("#share")
	b.await(`document.getElementById('share-dialog').open`)
	pgn := b.text(`document.getElementById('pgn-out').value`)
	b.click("#share-close")
	return strings.Join(strings.Fields(pgn), " ")
}

// exports checks the PGN against regular expressions.
func (b *tab) exports(patterns ...string) {
	b.Helper()
	pgn := b.export()
	for _, pattern := range patterns {
		mustSay(b.T, pgn, pattern)
	}
}

func (b *tab) shoot(name string) {
	if *screenshots == "" {
		return
	}
	var picture []byte
	b.do(chromedp.MouseEvent(input.MouseMoved, 0, 0), chromedp.Sleep(900*time.Millisecond), chromedp.CaptureScreenshot(&picture))
	if err := os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o600); err != nil {
		b.Fatal(err)
	}
}
