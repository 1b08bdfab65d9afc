//go:build !nobrowser

package protocol_test

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// accidentSteps are about moves, results and ratings that must not come by accident.
func accidentSteps(b *tab) {
	const chain = `[Variant "rubiks"] [FEN "k7/3m1k2/8/1k6/K7 w - - 0 1"] *`
	for name, enter := range map[string]func(b *tab){
		"by drags": func(b *tab) {
			b.drag("a1", "c3")
			b.counts(square("c3")+" .white.king", 1)
			b.counts(square("a1")+" .piece", 0)
			b.doubleClick(square("c3"))
			b.drag("c3", "e5")
			b.drag("e5", "g3")
		},
		"by one stroke":                 func(b *tab) { b.drag("a1", "b2", "c3", "d4", "e5", "f4", "g3") },
		"by a drag straight to its end": func(b *tab) { b.drag("a1", "g3") },
		"by a finger's strokes": func(b *tab) {
			b.look(phone, "light")
			b.swipe("a1", "c3", "e5")
			b.counts(square("e5")+" .white.king", 1)
			b.swipe("e5", "g3")
		},
		"by taps": func(b *tab) {
			b.look(phone, "light")
			for _, name := range []string{"a1", "c3", "e5", "g3"} {
				b.touch(name)
			}
		},
	} {
		b.step("a chain is entered "+name, func(b *tab) {
			b.paste(chain)
			b.moving(func() { enter(b) })
			b.sees("#moves", "a1xc3xe5xg3")
		})
	}

	b.step("a king that is dropped on its rook castles", func(b *tab) {
		b.paste(`[Variant "chess"] [FEN "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1"] *`)
		b.play("~e1h1 ~e8a8")
		b.sees("#moves", "O-OO-O-O")
	})

	b.step("Resign names the side, and a move disarms it", func(b *tab) {
		b.start("chess", "pp")
		b.play("e2e4")
		b.moving(func() { b.click("#back") })
		b.sees("#resign", "Black resigns")
		b.moving(func() { b.click("#last") })
		b.click("#resign")
		b.sees("#resign", "Confirm: Black")
		b.play("~e7e5")
		b.click("#resign")
		b.sees("#resign", "Confirm: White")
		b.moving(func() { b.do(chromedp.KeyEvent(kb.ArrowLeft)) })
		b.sees("#resign", "White resigns")
	})

	for _, size := range []screen{desktop, smallPhone} {
		b.step(fmt.Sprint("no control moves under the pointer at ", size), func(b *tab) {
			b.look(size, "light")
			b.start("cubic", "pp")
			b.play("e2e4")
			x, y := b.centre("#hint")
			under := fmt.Sprintf("document.elementFromPoint(%g, %g)", x, y)
			b.press(size, x, y)
			b.sees("#advice", "Try ")
			b.await(under + ".id === 'hint'")

			b.learn("cubic", "Puzzles")
			b.solvePuzzle("cubic")
			x, y = b.centre(answer("Next puzzle"))
			b.press(size, x, y)
			b.await(`document.querySelector('[data-answer="Show me"]')`)
			b.press(size, x, y)
			b.await(fmt.Sprintf("!document.elementFromPoint(%g, %g).closest('button') && JSON.parse(localStorage['cubist.v1.progress.cubic']).attempts === 1", x, y))
		})
	}

	b.step("a review says how far it goes, and a finished game offers a whole one", func(b *tab) {
		b.start("chess", "pp")
		b.play("f2f3")
		b.click("#mode-analyse", "#review")
		b.sees("#graph", "No moves")
		b.click("#mode-play")
		b.await("!playing.hidden")
		b.play("e7e5 g2g4 d8h4")
		b.click("#mode-analyse")
		b.sees("#graph", "only as far as 1. f3")
		if pgn := b.export(); strings.Contains(pgn, "Accuracy") || !strings.Contains(pgn, "{The review ends here.} ") {
			b.Error(pgn)
		}
		b.click("#mode-play", "#review-now")
		b.sees("#graph", "% accuracy")
		b.exports(`WhiteAccuracy "[0-6]?\d\.`)
	})

	b.step("an earlier position of a live game says so, and offers the way back", func(b *tab) {
		b.start("chess", "pp")
		b.play("e2e4 e7e5")
		b.moving(func() { b.click("#back") })
		b.sees("#status", "earlier position")
		b.moving(func() { b.click("#to-game") })
		b.play("g1f3")

		b.start("rubiks", "ee", "skill", "0")
		b.await(`document.querySelectorAll('.move').length > 1`)
		b.click("#pause")
		b.sees("#status", "Paused")
		b.moving(func() { b.click("#first") })
		moves := b.text(`document.querySelectorAll('.move').length`)
		b.click("#pause")
		b.await(`document.querySelectorAll('.move').length > ` + moves)
	})

	b.step("the game that was assumed is named, and one click changes it", func(b *tab) {
		const game = "[Event \"Club\"]\n[White \"A\"]\n[Black \"B\"]\n[Result \"*\"]\n\n1. e4 d5 2. exd5 Qxd5 *\n\n"
		b.paste(game)
		b.sees("#notice", "read as Cubic Chess")
		b.moving(func() { b.click("#notice .offer") })
		b.showsFEN("rnb1kbnr/ppp1pppp/8/3q4/8/8/PPPP1PPP/RNBQKBNR w")
		b.lists("Chess · 2 moves")

		b.openFile(game + game)
		b.sees("#open-offers", "read as Chess")
		b.click("#open-offers button")
		b.sees("#game-list", "Cubic Chess")
	})
}

// press is a click on a desktop, and a touch on a phone.
func (b *tab) press(size screen, x, y float64) {
	if size == desktop {
		b.do(chromedp.MouseClickXY(x, y))
	} else {
		b.touchAt(x, y)
	}
}
