//go:build !nobrowser

package protocol_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/chromedp/cdproto/page"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
)

func (b *tab) front() *tab {
	b.do(page.BringToFront())
	return b
}

// undoSteps are about removals and their undoing, which must lose nothing that was done in between.
func undoSteps(b *tab) {
	b.step("a removed game that another tab plays on in keeps those moves after Undo", func(b *tab) {
		b.start("chess", "pp")
		b.play("e2e4")
		other := b.newTab()
		defer other.leave()
		b.front().start("cubic", "pp")
		b.click("#open", "#game-list .remove")
		other.front().sees("#notice", "has been removed")
		other.click("#flip")
		other.await(`!Object.keys(localStorage).some(key => key.includes('.game.'))`)
		other.play("e7e5")
		other.sees("#notice", "kept again")
		b.front().sees("#game-list", "kept again")
		b.click("#game-list .undo", "#open-close")
		b.lists("e4 e5")
	})

	b.step("Undo takes back only the deletion", func(b *tab) {
		b.paste(`[Variant "chess"] 1. e4 e5 (1... c5 {sharp} 2. Nf3 (2. c3)) 2. Ba6 Nxa6 *`)
		b.click("#review")
		b.await(`document.querySelector('#graph svg')`)
		b.moving(func() { b.click(`[data-cursor="1,0,1"]`) })
		b.moving(func() { b.click("#cut") })
		b.moving(func() { b.click(".move.blunder + .comment + .variation .move") })
		b.counts(`[data-cursor="2,0,1"]`, 1)
		b.click("#undo")
		b.counts(`[data-cursor="1,0,1"]`, 1)
		b.counts(`[data-cursor="2,0,1"]`, 1)
		b.exports(`\(1\.\.\. c5 \{sharp\} 2\. Nf3 \(2\. c3\)\) 2\. Ba6`)
	})

	b.step("a game that is removed while it is reviewed stays removed", func(b *tab) {
		b.paste("1. e4 e5")
		b.server.refuse("/api/live")
		b.click("#review")
		b.paste("1. d4")
		b.click("#review", "#open", "#game-list .remove", "#open-close")
		b.server.allow()
		b.await(`document.querySelector('#graph svg')`)
		b.lists("d4")
	})

	b.step("deletions and their undoing, among other edits, lose no move", func(b *tab) {
		b.runScript("undo-property.js", "await import('./games/tree.js')")
	})

	b.step("random edits, removals and undos in two tabs lose no move", (*tab).editInTwoTabs)
}

// runScript calls the function in a file of testdata, which returns what went wrong.
func (b *tab) runScript(name, argument string) {
	b.Helper()
	if failure := b.text(fmt.Sprintf("await (%s)(%s)", strings.Join(testutil.Lines(b, "testdata/"+name), "\n"), argument)); failure != "" {
		b.Error(failure)
	}
}

// editInTwoTabs takes back every deletion and removal, but only after one more move in either tab. So every move must be in some game at the end.
func (b *tab) editInTwoTabs() {
	b.paste(`[Variant "chess"] 1. e4 *`)
	tabs := [2]*tab{b, b.newTab()}
	defer tabs[1].leave()
	random, played := rand.New(rand.NewPCG(7, 1)), [][]string{}
	const shownMoves = `(await import('./games/tree.js')).locate(...(game => [game.record.line, document.querySelector('#moves [aria-current]')?.dataset.cursor.split(',').map(Number) ?? [0]])(
		(await import('./games/saved.js')).load(sessionStorage['cubist.v1.current']))).moves.join(' ')`
	move := func(b *tab) {
		b.front().await(`board.ariaBusy === 'false'`)
		b.text(`document.querySelector('#notice:not(:has(#undo)) .dismiss')?.click()`)
		g := testutil.Game(b, engine.Rules{Variant: "chess"}, b.text("board.dataset.fen"))
		b.play(g.UCI(g.LegalMoves()[random.IntN(len(g.LegalMoves()))]))
		played = append(played, strings.Fields(b.text(shownMoves)))
	}
	for range 14 {
		which := random.IntN(2)
		own, other := tabs[which].front(), tabs[1-which]
		move(own)
		switch random.IntN(3) {
		case 0:
			own.moving(func() { own.click("#back") })
		case 1:
			own.moving(func() { own.click("#cut") })
			move(other)
			own.front().click("#undo")
		case 2:
			id := own.text(`sessionStorage['cubist.v1.current']`)
			own.moving(func() { own.click("[data-variant=rubiks]") })
			own.click("#open", "#game-list .remove")
			move(other)
			own.front().click("#game-list .undo", "#open-close")
			own.moving(func() { own.click("[data-variant=chess]") })
			own.await(fmt.Sprintf(`sessionStorage['cubist.v1.current'] === %q`, id))
		}
	}
	lines, _ := json.Marshal(played)
	if lost := b.front().text(fmt.Sprintf(`await (async (tree, saved) => %s.filter(moves => !saved.savedGames().games.some(game => tree.find(game.record.line, moves))).join('; '))(
		await import('./games/tree.js'), await import('./games/saved.js'))`, lines)); lost != "" {
		b.Error("lost:", lost)
	}
}

// placeSteps are about things that are half done, and must still be there.
func placeSteps(b *tab) {
	b.step("a set-up is shared, survives a reload and another tab, and starts a game", func(b *tab) {
		const edited = "4k3/8/8/8/3Q4/8/8/4K3"
		b.paste(`[Variant "chess"] [FEN "4k3/8/8/8/8/8/P7/4K3 w - - 0 1"] *`)
		b.click("#edit", "[data-brush=P]", square("a2"), "[data-brush=Q]", square("d4"))
		b.exports(`FEN "` + edited)
		b.reload()
		b.await(`!editor.hidden && document.querySelector('[data-square=d4]').dataset.piece === 'Q'`)
		b.moving(func() { b.click("[data-variant=rubiks]") })
		b.click("[data-variant=chess]")
		b.await(`!editor.hidden`)
		b.click("#new", "#start")
		b.showsFEN(edited)
		b.await(`!playing.hidden`)
	})

	b.step("a game that has not begun, or is left for a puzzle, is still there", func(b *tab) {
		b.paste("1. a3")
		b.start("cubic", "pp", "odds", "Q")
		for _, variant := range []string{"rubiks", "chess", "cubic"} {
			b.moving(func() { b.click("[data-variant=" + variant + "]") })
		}
		b.showsFEN("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR")
		b.play("e2e4")
		fen := b.text("board.dataset.fen")
		b.learn("cubic", "Puzzles")
		b.solvePuzzle("cubic")
		b.click(answer("Analyse"))
		b.await("!studying.hidden")
		b.click("#mode-play")
		b.showsFEN(fen)
	})

	b.step("a reload keeps the step of a lesson, and the puzzle", func(b *tab) {
		b.learn("cubic", "Lesson")
		for _, moves := range []string{"c3d5", "e2e2r!", "d1d5", "e1f1"} {
			b.attempt(moves)
			b.click(answer("Next"))
		}
		b.sees("#exercise-progress", "5 of 6")
		b.reload()
		b.sees("#exercise-progress", "5 of 6")
		b.click("#exercise-leave", "[data-exercise=Puzzles]")
		b.sees("#exercise-title", "Puzzle")
		fen := b.text("board.dataset.fen")
		b.reload()
		b.showsFEN(fen)
	})

	b.step("a game that cannot be read goes out as it came in", func(b *tab) {
		b.openFile("[White \"A\"]\n1. e5   {odd} 1-0\n\n[White \"B\"]\n1. d4 d5 0-1\n\n[White \"C\"]\n1. Ke9 *\n")
		b.moving(func() { b.click("#game-list .entry") })
		b.reload()
		b.exports(`^\[White "A"\] 1\. e5 \{odd\} 1-0 \[Event.*1\. d4 d5 0-1 \[White "C"\] 1\. Ke9 \*$`)
	})

	b.step("the file that the server was given opens", func(b *tab) {
		b.text(`location.hash = 'file'`)
		b.sees("#near .name", "Served")
		b.counts(".move", 2)
	})
}
