//go:build !nobrowser

package protocol_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cubist-engine/cubist/internal/testutil"
)

// lists opens the list of kept games, and checks that it has just these, the latest first.
func (b *tab) lists(games ...string) {
	b.Helper()
	b.do(page.BringToFront())
	b.click("#open")
	b.counts("#game-list .entry", len(games))
	for i, game := range games {
		b.sees(fmt.Sprintf("#game-list li:nth-child(%d)", i+1), game)
	}
	b.click("#open-close")
}

func (b *tab) openFile(text string) {
	path := filepath.Join(b.TempDir(), "club.pgn")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
	b.click("#open")
	b.do(chromedp.SetUploadFiles("#file", []string{path}, chromedp.ByQuery))
}

// keepingSteps are about games that must not be lost.
func keepingSteps(b *tab) {
	b.step("two tabs keep one game in step, and all of each other's", func(b *tab) {
		b.start("chess", "pp")
		b.play("e2e4")
		other := b.newTab()
		defer other.leave()
		other.play("e7e5")
		b.do(page.BringToFront())
		b.counts(".move", 2)
		b.play("g1f3")
		other.do(page.BringToFront())
		other.counts(".move", 3)

		other.start("chess", "pp")
		other.play("d2d4")
		b.lists("d4", "e4 e5 Nf3")
		b.click("#open", "#game-list .remove", "#open-close")
		other.do(page.BringToFront())
		other.play("d7d5")
		b.lists("d4 d5", "e4 e5 Nf3")
	})

	b.step("a tab that missed a move forks the game", func(b *tab) {
		b.start("chess", "pp")
		b.play("e2e4")
		b.click(square("c7"))
		// A write from this tab raises no event here, like one from another that has not yet been heard of.
		b.text(`(key => localStorage[key] = JSON.stringify(JSON.parse(localStorage[key]), (name, value) =>
			name === 'revision' ? value + 1 : name === 'plies' ? [...value, {uci: 'e7e5', san: 'e5'}] : value))('cubist.v1.game.' + sessionStorage['cubist.v1.current'])`)
		b.click(square("c5"))
		b.sees("#notice", "Both versions are kept")
		b.lists("e4 c5", "e4 e5")
	})

	b.step("only one of two tabs moves for the engine", func(b *tab) {
		b.start("cubic", "pe", "skill", "0")
		b.play("e2e4")
		b.counts(".move", 2)
		other := b.newTab()
		defer other.leave()
		other.play("a2a3")
		other.counts(".move", 4)
		b.counts(".move", 4)
		b.lists("e4")
	})

	b.step("a collection stays open, and exports whole with its analysis", func(b *tab) {
		b.openFile("[White \"A\"]\n1. e4 e5 1-0\n\n[White \"B\"]\n1. d4 d5 0-1\n\n[White \"C\"]\n1. c4 {last} *\n")
		b.moving(func() { b.click("#game-list li:nth-child(2) .entry") })
		b.play("c2c4")
		b.moving(func() { b.click("#next-game") })
		b.reload()
		b.sees("#collection-list", "Game 3 of 3")
		b.exports(`"A".*1\. e4 e5 1-0.*"B".*1\. d4 d5 \(1\.\.\. d5 2\. c4\) 0-1.*"C".*1\. c4 \{last\} \*$`)
		b.click("#collection-list")
		b.counts("#game-list .entry", 3)
		b.click("#open-close")
		b.lists("d4 d5", "club.pgn3 games")
	})

	b.step("nothing is deleted or replaced by accident", func(b *tab) {
		for _, moves := range []string{"1. a3", "1. b3", "1. e4 e5 (1... c5 2. Nf3) 2. Bc4 1-0"} {
			b.paste(moves)
		}
		b.click("[data-variant=cubic]")
		b.moving(func() { b.click(`[data-cursor="1,0,2"]`) })
		b.doubleClick("#cut")
		b.counts(".move", 4)
		b.click("#undo")
		b.counts(".move", 5)

		b.moving(func() { b.click("#last") })
		// Here the step comes before the copy has opened.
		b.moving(func() { b.text(`(cut.click(), back.click())`) })
		b.await(`board.ariaBusy === 'false'`)
		b.moving(func() { b.click("#last") })
		b.click("#cut")
		b.sees("#notice", "in a copy")
		b.counts(".move", 4)
		b.click("#undo")
		b.counts(".move", 5)

		b.click("#open")
		b.doubleClick("#game-list .remove")
		b.counts("#game-list .entry", 2)
		b.click("#game-list .undo", "#open-close")
		b.moving(func() { b.click("[data-variant=rubiks]") })
		b.moving(func() { b.click("[data-variant=cubic]") })
		b.exports(`1\. e4 e5 \(1\.\.\. c5 2\. Nf3\) 2\. Bc4 1-0$`)
		b.lists("1-0Cubic Chess · 2 moves · ", fmt.Sprint(time.Now().Year()), "a3")
	})

	b.step("full storage is reported, and the game is saved when there is room", func(b *tab) {
		b.start("chess", "pp")
		b.text(`{ value: (() => { for (let size = 1 << 22, i = 0; size; ) try { localStorage['filler' + i++] = 'x'.repeat(size) } catch { size >>= 1 } })() }`)
		b.play("e2e4")
		b.await(`document.getElementById('storage-full').checkVisibility()`)
		b.lists("e4")
		b.text(`Object.keys(localStorage).forEach(key => key.startsWith('filler') && delete localStorage[key])`)
		b.play("e7e5")
		b.await(`!document.getElementById('storage-full').checkVisibility()`)
		b.reload()
		b.counts(".move", 2)
	})

	b.step("a damaged entry hides no other game", func(b *tab) {
		b.paste("1. e4")
		b.text(`Object.assign(localStorage, {'cubist.v1.game.a': '{"id": "a", "rec', 'cubist.v1.game.b': '{"id": "b", "record": {"line": 7}}', 'cubist.v1.collection.c': 'null'})`)
		b.reload()
		b.lists("e4", "damaged", "damaged", "damaged")
		b.sees("#open-problems", "3 stored games cannot be read")
	})

	b.step("a game whose record is past the limit of a message is exported", func(b *tab) {
		// A control character takes six bytes in JSON.
		b.openFile("1. e4 {" + strings.Repeat("word\x01\x01\x01\x01 ", 50_000) + "[%end]} e5 *")
		b.counts(".move", 2)
		if pgn := b.export(); strings.Count(pgn, "word") != 50_000 {
			b.Errorf("the PGN has %d bytes", len(pgn))
		}
	})

	b.step("games kept by version 1 open whole", func(b *tab) {
		for _, name := range []string{"kept", "reviewed"} {
			b.text(fmt.Sprintf(`(text => localStorage['cubist.v1.game.' + JSON.parse(text).id] = text)(%q)`, testutil.Lines(b, "testdata/"+name+"-game-v1.json")[0]))
		}
		b.click("#open", "#game-list li:last-child .entry")
		b.showsFEN("rnbqkbnr/pp1ppppp/8/2p5/4P3/")
		b.await(`board.matches('.flipped') && far.textContent.endsWith('3:02') && near.textContent.startsWith('Cubist, level 5')`)
		b.moving(func() { b.do(chromedp.KeyEvent(kb.ArrowUp)) })
		b.exports(`1\. e4 \{kept\} 1\.\.\. e5 \(1\.\.\. c5\) \*$`)
		b.click("#mode-play")
		b.server.refuse("/api/analysis")
		b.play("g1f3")
		b.await(`JSON.parse(localStorage['cubist.v1.game.1-kept']).match.increments.join() === '2000,2000'`)

		b.moving(func() { b.click("#open", "#game-list li:last-child .entry") })
		b.sees("#status", "White wins by resignation")
		b.counts("#graph circle.blunder", 2)
		b.counts(".move.blunder", 2)
		b.exports(`Ke7 \$4 \{\[%eval #1\] Blunder\. d6 was best\.\} \(2\.\.\. d6 .* 1-0$`)
	})
}

// analysisSteps are about games that must not be changed.
func analysisSteps(b *tab) {
	b.step("analysis of a live or a finished game only adds variations", func(b *tab) {
		b.start("chess", "pp")
		b.play("e2e4 e7e5")
		b.click("#mode-analyse")
		b.await(`!studying.hidden`)
		b.play("g1f3 b8c6")
		b.moving(func() { b.click("#mode-play") })
		b.counts(".move", 2)
		b.play("f1c4")
		b.click("#resign", "#resign")
		b.sees("#status", "White wins")
		b.click("#mode-analyse")
		b.await(`!studying.hidden`)
		b.play("g8f6")
		b.reload()
		const whole = `1\. e4 e5 2\. Bc4 \(2\. Nf3 Nc6\) \(2\. Bc4 Nf6\) 1-0$`
		b.exports(`Result "1-0"`, whole)

		b.moving(func() { b.click("#mode-play") })
		b.moving(func() { b.click("#take-back") })
		b.lists("(copy)", "1-0")
	})

	b.step("a review gives one verdict a move, keeps the file's notes, and outlasts a change of tab", func(b *tab) {
		b.paste(`[Variant "chess"] 1. e4 {[%eval 9.99] mine} e5 2. Qh5 Nc6 3. Bc4 Nf6! {bold} 4. Qh4 Be7 *`)
		b.server.refuse("/api/live")
		b.click("#review", "#mode-learn")
		b.moving(func() { b.click("[data-variant=rubiks]") })
		b.server.allow()
		b.await(`Object.values(localStorage).some(text => text.includes('"accuracy"'))`)
		b.moving(func() { b.click("[data-variant=chess]") })
		b.click("#mode-analyse")
		b.await(`document.querySelector('#graph svg')`)
		b.click("#review")
		b.await(`Object.values(localStorage).some(text => text.includes('"revision":2'))`)
		b.exports(`1\. e4 \{\[%eval 9\.99\] mine\} 1\.\.\. e5 `, `Nf6 \$1 \{bold\} \{\[%eval #1\] \S+ was best\.\} \(`, `4\. Qh4 \$4 \{\[%eval \S+ Blunder\. Qxf7# was best\.\} \(4\. Qxf7#\) 4\.\.\. Be7`)
	})

	b.step("a win from the tablebases is not exported as a number", func(b *tab) {
		b.paste(`[Variant "rubiks"][FEN "6k1/8/8/1K6/K1K5 w - - 0 1"] 1. b2-c3 *`)
		b.click("#review")
		b.await(`document.querySelector('#graph svg')`)
		b.exports(`b2-c3 \{Tablebase win for White\.\}`)
	})

	b.step("play, take-backs and analysis in any order lose no analysis, and analysis changes no move played", func(b *tab) {
		b.runScript("tree-property.js", "await import('./games/tree.js')")
	})

	b.step("the editor outlasts a flip and a step, and sets castling and en passant", func(b *tab) {
		b.paste(`[Variant "chess"] 1. e4 a6 2. e5`)
		b.click("#edit", "[data-brush=p]", square("d5"), square("d7"), "#flip", "#mode-analyse")
		b.do(chromedp.KeyEvent(kb.ArrowLeft))
		b.click("[data-castling=Q]", "[data-castling=k]")
		b.choose("edit-turn", "w")
		b.choose("edit-en-passant", "d6")
		b.click("#edit-done")
		b.showsFEN("rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w Kq d6")
	})
}
