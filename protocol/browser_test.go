//go:build !nobrowser

package protocol_test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search"
)

func TestBrowser(t *testing.T) {
	config := withTables(t)
	config.File = filepath.Join(t.TempDir(), "served.pgn")
	if err := os.WriteFile(config.File, []byte("[White \"Served\"]\n\n1. e4 e5 *\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	b := openBrowser(t, startSite(t, config))
	playSteps(b)
	clockSteps(b)
	keepingSteps(b)
	analysisSteps(b)
	undoSteps(b)
	placeSteps(b)
	accidentSteps(b)
	learningSteps(b)
	explainingSteps(b)
	screenSteps(b)
	b.step("a very large game shows each variation's first move, and the rest once it is entered", func(b *tab) {
		b.paste(testutil.GameOfVariations(b, 40_000))
		b.await(`document.querySelector('[data-cursor="80"]') && !document.querySelector('[data-cursor="40,1,2"]')`)
		b.sees(`[data-cursor="40,1,1"]`, "…")
		b.moving(func() { b.click(`[data-cursor="40,1,1"]`) })
		b.moving(func() { b.click(`[data-cursor="40,1,8"]`) })
		b.await(`document.querySelector('[data-cursor="40,1,8"][aria-current]') && !document.querySelector('[data-cursor="40,0,2"]')`)
	})
}

func playSteps(b *tab) {
	b.step("a newcomer can move at once, get a hint, take back and resign", func(b *tab) {
		b.do(emulation.SetEmulatedMedia()) // with animations
		b.play("~e2e4")
		b.counts(".move", 2)
		b.click("#hint")
		b.sees("#advice", "Try ")
		b.counts(".arrow.hint", 1)
		b.moving(func() { b.do(chromedp.KeyEvent(kb.ArrowLeft)) })
		b.await(`!advice.textContent && !document.querySelector('.arrow')`)
		b.click("#take-back")
		b.counts(".move", 0)
		b.doubleClick("#resign")
		b.sees("#resign", "Confirm")
		b.click("#resign")
		b.sees("#result", "Black wins by resignation")
	})

	b.step("the side to move resigns, wherever the board is looking and whatever the castling field", func(b *tab) {
		b.paste(`[Variant "Chess960"][FEN "rr2k3/8/8/8/8/8/8/4K2Q w b - 0 1"] *`)
		b.click("#play-from-here")
		b.choose("sides", "pp")
		b.click("#start")
		b.await(`!playing.hidden && board.dataset.fen.includes(' w b ')`)
		b.play("h1h2 a8a7")
		b.moving(func() { b.do(chromedp.KeyEvent(kb.ArrowLeft)) }) // straight after a move by mouse
		b.moving(func() { b.click("#back") })
		b.sees("#resign", "White resigns")
		b.click("#resign", "#resign")
		b.sees("#status", "Black wins by resignation")
	})

	b.step("Cubic, reloaded on the way, ends in mate by a rotation", func(b *tab) {
		b.start("cubic", "pp")
		b.play("e2e4 g8f6 ~e4e5 a7a6 e5f6")
		b.reload()
		b.await(`document.querySelector('#near .stock')?.ariaLabel === "White's stock: knight"`)
		b.play("a6a5 f6g7 a5a4")
		b.click(square("g7"))
		b.shoot("rotating")
		b.do(chromedp.KeyEvent(kb.Escape))
		b.paste("1. e4 Nf6 2. e5 a6 3. exf6 a5 4. fxg7 a4 5. d3 e6 6. Bg5 Qe7 7. Nc3 Bxg7 8. Ne4 Bf8 9. Qd2 h6 10. Bf6 h5 " +
			"11. d4 h4 12. d5 h3 13. d6 Nc6 14. dxc7 Nd8 15. f3 d6 16. Qa5 Bd7 17. f4 a3")
		b.play("c7c7n!")
		b.sees("#status", "White wins by checkmate")
	})

	b.step("Rubik's has a chain, a rescue and a crowning", func(b *tab) {
		b.start("rubiks", "pp")
		b.play("d2e3 d4c3 e1d2 c3e1g3 f2e1 g3f2 e1e1k! e5d4 e1c3e5g3!")
		b.await(`board.dataset.fen === "k1k3k1/1k1m1m1k/4K1K1/1K1K1k1K/K1K3K1 b - - 9 5"`)
	})

	b.step("markup in a PGN stays text, and a link carries it", func(b *tab) {
		const markup = `<img src=x onerror=alert(1)>`
		b.paste(`[White "` + markup + `"] 1. e4 {<script>alert(2)</script>} e5`)
		b.click("#share")
		b.await(`document.getElementById('share-dialog').open`)
		link := b.text(`document.getElementById('link-out').value`)
		b.do(chromedp.KeyEvent(kb.Escape))
		b.start("chess", "pp")
		b.text(fmt.Sprintf("location.href = %q", link))
		b.sees("#near .name", markup)
		b.sees(".comment", "<script>")
		b.await(`!document.querySelector('main img, main script')`)
	})

	b.step("a position is edited, with a stock, and played by keyboard", func(b *tab) {
		b.paste("6k1/5ppp/8/8/8/8/8/K7[] w - - 0 1")
		b.click("#edit", "[data-brush=P]", square("a8"))
		b.text(`(e => { e.value = 1; e.dispatchEvent(new Event('input', {bubbles: true})) })(document.querySelector('[data-stock=R]'))`)
		b.shoot("editor")
		b.moving(func() { b.click("#edit-done") })
		b.do(chromedp.Focus("#typed"))
		b.moving(func() { b.do(chromedp.KeyEvent("Kb1\r")) })
		b.do(chromedp.Focus(square("g8")))
		b.moving(func() { b.do(chromedp.KeyEvent("\r" + kb.ArrowRight + "\r")) })
		b.play("a8a8r!")
		b.sees("#status", "White wins by checkmate")
	})

	b.step("a promotion asks for its piece", func(b *tab) {
		b.paste(`[Variant "chess"][FEN "7k/P7/8/8/8/8/8/K7 w - - 0 1"] *`)
		b.play("a7a8r!")
		b.sees("#status", "in check")
	})

	b.step("Chess960 is shuffled", func(b *tab) {
		b.click("#new")
		b.choose("variant", "chess")
		b.click("#chess960", "#start")
		b.await(`!board.dataset.fen.includes('[')`)
		b.exports(`\[Variant "Chess960"\]`)
	})

	b.step("moves that name no variant are of the tab's, and a link opens where it was made", func(b *tab) {
		b.moving(func() { b.click("[data-variant=chess]") })
		b.paste("1. e4 d5 (1... c5 2. Nf3 d6) 2. exd5 Qxd5")
		b.showsFEN("rnb1kbnr/ppp1pppp/8/3q4/8/8/PPPP1PPP/RNBQKBNR w")
		b.moving(func() { b.click(`[data-cursor="1,0,2"]`) })
		fen := b.text("board.dataset.fen")
		b.export()
		link := b.text(`document.getElementById('link-out').value`)
		b.start("rubiks", "pp")
		b.text(fmt.Sprintf("location.href = %q", link))
		b.showsFEN(fen)
	})

	b.step("a cancelled dialog changes no setting, and odds and Elo reach the game", func(b *tab) {
		b.click("#new")
		b.choose("sides", "ee")
		b.choose("clocks", "1+1")
		b.click("#new-cancel")
		b.moving(func() { b.click("[data-variant=rubiks]") })
		b.await(`near.textContent === 'You'`)

		b.start("chess", "ep", "strength", "elo", "elo", "0", "odds", "R")
		b.sees("#far .name", fmt.Sprint("Cubist, Elo ", search.MinElo))
		b.counts(".move", 1)
		b.exports(`FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1"`)
	})

	b.step("a forced jump is announced", func(b *tab) {
		b.paste(`[Variant "rubiks"][ForcedJumps "true"][FEN "k7/8/2k5/1K5K/8 w - - 0 1"] *`)
		b.sees("#status", "a jump is forced")
		b.await(`[...document.querySelectorAll('.forced')].map(e => e.dataset.square).join() === 'b2'`)
	})

	b.step("engines play each other on the clock, and can be paused", func(b *tab) {
		b.server.refuse("/api/analysis")
		b.start("rubiks", "ee", "clocks", "1+1", "skill", "0")
		b.click("#pause")
		b.sees("#status", "Paused")
		b.server.allow()
		b.staysStill(`moves.textContent + near.textContent + far.textContent`)
		b.click("#pause")
		b.await(`document.querySelectorAll('.move').length > 2`)
	})

	b.step("every diagram of the rules is drawn", func(b *tab) {
		b.click("header a")
		b.awaitPage("figure")
		b.counts("figure .arrow", 10)
		b.shoot("rules")
	})
}

// staysStill checks that something does not change over several ticks of the clocks.
func (b *tab) staysStill(expression string) {
	b.Helper()
	before := b.text(expression)
	time.Sleep(1200 * time.Millisecond)
	if after := b.text(expression); after != before {
		b.Errorf("%q became %q", before, after)
	}
}

// seconds reads the near clock, if it shows minutes and seconds.
func (b *tab) seconds() int {
	minutes, seconds, _ := strings.Cut(b.text(`near.querySelector('.clock').textContent`), ":")
	return 60*testutil.Number(b, minutes) + testutil.Number(b, seconds)
}

func clockSteps(b *tab) {
	b.step("any clock is kept, and a move taken back gives up its increment", func(b *tab) {
		b.start("chess", "pp", "clocks", "custom", "white-minutes", "7.5", "white-increment", "600", "black-minutes", "90")
		b.sees("#near .clock", "7:30")
		b.sees("#far .clock", "1:30:00")
		b.play("e2e4 e7e5 g1f3")
		b.await(`near.querySelector('.clock').textContent.length === 5`)
		b.moving(func() { b.click("#take-back") })
		if left := b.seconds(); left > 450 {
			b.Errorf("White has %d s", left)
		}
	})

	b.step("time away from the page is not charged", func(b *tab) {
		b.start("chess", "pp", "clocks", "30+20")
		b.play("e2e4 e7e5")
		// The Back button restores a frozen page, for which time has leapt.
		b.text(`performance.now = ((now) => () => now() + 3.6e6)(performance.now.bind(performance))`)
		shown := b.text("near.textContent")
		b.await(fmt.Sprintf("near.textContent !== %q", shown))
		b.sees("#status", "White to move")
		b.click("header a")
		b.awaitPage("figure")
		b.text("history.back()")
		b.awaitPage("#board[data-fen]")
		if left := b.seconds(); left < 25*60 {
			b.Errorf("White has %d s", left)
		}
	})

	b.step("the engine's clock waits while the server is away", func(b *tab) {
		b.start("cubic", "pe", "clocks", "3+2", "skill", "0")
		b.play("a2a3")
		b.counts(".move", 2)
		b.server.refuse("/api/analysis")
		b.play("h2h3")
		b.server.refuse("/")
		b.sees("#notice", "not answering")
		b.await(`await (async (was) => (await new Promise(r => setTimeout(r, 1500)), far.textContent === was))(far.textContent)`)
		b.staysStill("far.textContent")
		b.server.allow()
		b.counts(".move", 4)
	})

	b.step("a flag loses, but not against a bare king", func(b *tab) {
		for fen, want := range map[string]string{
			"7k/8/8/8/8/8/P7/KQ6[] w - - 0 1":  "Draw by timeout against insufficient material",
			"7k/p7/8/8/8/8/P7/KQ6[] w - - 0 1": "Black wins on time",
		} {
			// This is as the first release stored it, and as the oldest game it is listed last.
			b.text(fmt.Sprintf(`localStorage['cubist.v1.game.0-%[2]d'] = JSON.stringify({
				id: '0-%[2]d', cursor: [2], contest: {engines: [false, false], skill: 1, clocks: [1, 60000], increment: 0},
				record: {start: {variant: 'cubic', fen: %[1]q}, tags: [], result: '*', line: {plies: [{uci: 'a2a3', san: 'a3'}, {uci: 'h8g8', san: 'Kg8'}]}},
			})`, fen, len(fen)))
			b.click("#open", "#game-list li:last-child .entry")
			b.sees("#status", want)
		}
		b.text(`document.querySelectorAll('[id$=-minutes]').forEach(input => input.min = 0)`)
		b.start("chess", "pp", "clocks", "custom", "white-minutes", "0.02", "white-increment", "0", "black-minutes", "0.02", "black-increment", "0")
		b.play("e2e4 e7e5")
		b.sees("#status", "Black wins on time")
		b.exports(`\[Termination "time forfeit"\] \[TimeControl "1\+0"\]`)
	})

	b.step("a hidden tab's clock stands still", func(b *tab) {
		b.start("chess", "pp", "clocks", "3+2")
		b.play("e2e4 e7e5")
		showWindow := func(state browser.WindowState) {
			b.do(chromedp.ActionFunc(func(ctx context.Context) error {
				window, _, err := browser.GetWindowForTarget().Do(ctx)
				return cmp.Or(err, browser.SetWindowBounds(window, &browser.Bounds{WindowState: state}).Do(ctx))
			}))
		}
		showWindow(browser.WindowStateMinimized)
		b.await("document.hidden")
		left := b.seconds()
		time.Sleep(2500 * time.Millisecond)
		showWindow(browser.WindowStateNormal)
		b.do(page.BringToFront())
		b.await(fmt.Sprintf("!document.hidden && !near.textContent.endsWith('%d:%02d')", left/60, left%60))
		if now := b.seconds(); now < left-2 {
			b.Errorf("White had %d s, and has %d", left, now)
		}
	})

	b.step("an error page from a proxy is tried again, and costs the engine no time", func(b *tab) {
		b.start("cubic", "pe", "clocks", "3+2", "skill", "0")
		b.play("a2a3")
		b.counts(".move", 2)
		b.server.hasRefused.Store(true)
		b.server.badGateways.Store(3)
		b.play("h2h3")
		b.sees("#notice", "trying again")
		b.staysStill("far.textContent")
		b.counts(".move", 4)
		b.await("!notice.textContent")
	})
}

// awaitPage waits out a navigation that the page itself began.
func (b *tab) awaitPage(selector string) {
	b.Helper()
	for deadline, ready := time.Now().Add(patience), false; !ready; time.Sleep(10 * time.Millisecond) {
		if err := chromedp.Run(b.ctx, chromedp.Evaluate(fmt.Sprintf("Boolean(document.querySelector(%q))", selector), &ready)); time.Now().After(deadline) {
			b.Fatal("the page never came: ", err)
		}
	}
}
