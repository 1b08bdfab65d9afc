//go:build !nobrowser

package main

import (
	"context"
	"fmt"
	"net"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/protocol"
	"github.com/cubist-engine/cubist/search"
)

// timed returns the seconds that something takes, by the clock and on the processor in
// the page's own processes. The second means something on a busy machine too.
func (b *tab) timed(action func()) (wall, cpu float64) {
	used := func() (seconds float64) {
		b.do(chromedp.ActionFunc(func(ctx context.Context) error {
			processes, err := systeminfo.GetProcessInfo().Do(cdp.WithExecutor(ctx, chromedp.FromContext(ctx).Browser))
			for _, p := range processes {
				if p.Type == "renderer" {
					seconds += p.CPUTime
				}
			}
			return err
		}))
		return seconds
	}
	before, start := used(), time.Now()
	action()
	return time.Since(start).Seconds(), used() - before
}

// BenchmarkSite gives the figures of docs/guides/site.md. Run it, and the next, with -benchtime 1x.
func BenchmarkSite(b *testing.B) {
	page := openTab(b)
	server, s, _ := serveSite(b)
	fmt.Printf("size: %.2f MB\n", float64(s.size())/1e6)
	for _, visit := range []string{"first visit", "later visit"} {
		wall, cpu := page.timed(func() {
			page.do(chromedp.Navigate(server.URL + subPath))
			page.await(`board.dataset.fen`)
		})
		fmt.Printf("%s, to a board that takes moves: %.2f s, %.2f s of CPU\n", visit, wall, cpu)
		wall, cpu = page.timed(func() { page.analyse(engine.Variants()[0].Name, 4) })
		fmt.Printf("%s, then to the engine's first move at depth 4: %.2f s, %.2f s of CPU\n", visit, wall, cpu)
		page.await(`navigator.serviceWorker.controller`)
	}
	fmt.Printf("stop: %.0f ms\n", evaluate[float64](page, stopASearch))
}

func BenchmarkTableOfPeers(b *testing.B) {
	page := openTab(b)
	server, _, _ := serveSite(b)
	page.do(chromedp.Navigate(server.URL + subPath))
	page.await(`board.dataset.fen`)
	for _, v := range engine.Variants() {
		const depth = 18
		page.analyse(v.Name, depth-3) // so that the browser has optimised the code
		var found analysis
		_, cpu := page.timed(func() { found = page.analyse(v.Name, depth) })
		native := searchNatively(b, testutil.Game(b, engine.Rules{Variant: v.Name}, ""), search.Options{}, depth)
		testutil.Row("The static site's search, in "+v.Title, "The native build", fmt.Sprintf("%.2f", float64(found.Nodes)/cpu/float64(native.NodesPerSecond())))
	}
}

func BenchmarkTableOfSizes(b *testing.B) {
	static, _, _ := serveSite(b)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(b, err)
	go protocol.ServeWeb(b.Context(), listener, protocol.WebConfig{}) //nolint:errcheck // the page would fail without it
	for _, door := range [][2]string{{"`serve`", "http://" + listener.Addr().String()}, {"the static site", static.URL + subPath}} {
		cells := []string{"Opening a game of variations in the page of " + door[0], "60 kB"}
		for _, bytes := range []int{60_000, 600_000} {
			page := openTab(b)
			page.do(chromedp.Navigate(door[1]))
			page.await(`board.dataset.fen`)
			evaluate[bool](page, fmt.Sprintf(`(pasted.value = %q, true)`, testutil.GameOfVariations(b, bytes)))
			seconds, _ := page.timed(func() {
				evaluate[bool](page, `(document.getElementById('read').click(), true)`)
				page.await(`document.querySelector('[data-cursor="80"]') && new Promise((painted) => requestAnimationFrame(() => setTimeout(painted, 0, true)))`)
			})
			cells = append(cells, fmt.Sprintf("%.2f s", seconds))
		}
		testutil.Row(cells...)
	}
}
