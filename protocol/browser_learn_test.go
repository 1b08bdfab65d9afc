//go:build !nobrowser

package protocol_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search"
)

func answer(label string) string { return fmt.Sprintf("[data-answer=%q]", label) }

func (b *tab) learn(variant, exercise string) {
	b.Helper()
	b.click("[data-variant=" + variant + "]")
	b.counts("[data-variant="+variant+"][aria-pressed=true]", 1)
	b.click("#mode-learn", fmt.Sprintf("[data-exercise=%q]", exercise))
}

// attempt makes each move once the exercise is waiting for one.
func (b *tab) attempt(moves string) {
	b.Helper()
	for move := range strings.FieldsSeq(moves) {
		b.await(`document.querySelector('[data-answer="Show me"], [data-answer=Skip]')`)
		b.play(move)
	}
}

func (b *tab) solvePuzzle(variant string) review.Puzzle {
	b.await(`document.querySelector('[data-answer="Show me"]')`)
	all, fen := review.Puzzles(variant), b.text("board.dataset.fen")
	puzzle := all[slices.IndexFunc(all, func(p review.Puzzle) bool { return p.FEN == fen })]
	for i := 0; i < len(puzzle.Solution); i += 2 {
		b.attempt(puzzle.Solution[i])
	}
	return puzzle
}

func learningSteps(b *tab) {
	b.step("the lessons can be played through, and leave the game alone", func(b *tab) {
		b.start("cubic", "pp")
		b.play("e2e4")
		b.learn("cubic", "Lesson")
		b.await(`document.querySelector('[data-answer]')`)
		b.click(square("a1"), square("a2"))
		b.sees("#feedback.wrong", "Ka2 is not the move")
		for i, moves := range []string{"c3d5", "e2e2r!", "d1d5", "e1f1", "a7a8 a8a8r!", "f7f7n!"} {
			if i == 1 {
				b.click(answer("Show me"))
				b.shoot("lesson")
			}
			b.attempt(moves)
			b.click("#exercise-buttons .primary")
		}
		b.sees("[data-exercise=Lesson]", "Done")
		b.shoot("learn")
		b.learn("rubiks", "Lesson")
		for _, moves := range []string{"d2e3", "b2d4", "d2f4", "a1c3e5", "b2a1 a1a1k!", "c1e3", "g1h2 h2g1 g1h2 h2g1", "a1c3e5g3"} {
			b.attempt(moves)
			b.sees("#feedback.right", map[string]string{"g1h2": "third time: a draw", "a1c3e5g3": "The game is solved"}[strings.Fields(moves)[0]])
			b.click("#exercise-buttons .primary")
		}
		b.sees("[data-exercise=Lesson]", "Done")
		b.lists("e4")
	})

	b.step("puzzles follow the solver's level", func(b *tab) {
		for _, variant := range []string{"cubic", "rubiks"} {
			b.learn(variant, "Puzzles")
			first := b.solvePuzzle(variant)
			b.sees("#feedback", "Solved!")
			b.sees("#exercise-progress", "(+")
			b.shoot("puzzle-" + variant)
			b.text(fmt.Sprintf(`localStorage['cubist.v1.progress.%s'] = '{"rating": 3000}'`, variant))
			b.click(answer("Next puzzle"), answer("Show me"))
			b.counts(".arrow.hint", 1)
			if second := b.solvePuzzle(variant); second.Rating <= first.Rating {
				b.Errorf("a puzzle rated %d came after one rated %d", second.Rating, first.Rating)
			}
			b.sees("#exercise-progress", "(−")
		}
	})

	b.step("a mistake is refuted, and tried again", func(b *tab) {
		b.paste("[FEN \"6k1/5ppp/8/3q4/8/2N5/5PPP/6K1[] w - - 0 1\"] 1. Ne2 *")
		b.click("#review", "#retry")
		b.sees("#exercise-text", "1. Ne2 was a blunder")
		b.attempt("c3b5")
		b.sees("#feedback.wrong", "Nb5 is met by 1… Qd1#. White is mated.")
		b.shoot("refutation")
		b.click(answer("Try again"), answer("Refutation"))
		b.sees("#feedback.wrong", "Ne2 is met by 1… Qd1#")
		b.click(answer("Try again"))
		b.attempt("c3d5")
		b.sees("#feedback.right", "Nxd5 is the best move")
		b.click(answer("Next"))
		b.await(`document.querySelector('#graph svg')`)
		b.exports(`1\. Ne2 \$4 \{[^}]*\} \(1\. Nxd5.*\) \*$`)
	})

	b.step("a threatened rotation is shown, and the book's moves can be played", func(b *tab) {
		b.click("#mode-analyse", "#explorer-on")
		b.await(`document.querySelector('button.book-move')`)
		b.shoot("explorer")
		b.moving(func() { b.click("button.book-move") })
		b.paste("6rk/5Ppp/8/8/8/8/8/K7[N] b - - 0 1")
		b.sees("#explorer", "not in the book")
		b.click("#threat")
		b.sees("#threat-text", "White threatens f7(N)#")
		b.counts(".arrow.threat .knight", 1)
	})

	b.step("a drill is defended by proof, or from the tablebases", func(b *tab) {
		b.learn("cubic", "King and rook")
		b.attempt("a1a8")
		b.sees("#feedback.wrong", "no win in time")
		b.click(answer("Try again"))
		for b.text(`Boolean(document.querySelector('[data-answer=Finish]'))`) == "false" {
			b.click(answer("Show me"))
			b.counts(".arrow.hint", 1)
			g := testutil.Game(b, engine.Rules{}, b.text("board.dataset.fen"))
			b.attempt(g.UCI(proveMate(b, g, 3).Best()))
			b.await(`document.querySelector('[data-answer]')`)
		}
		b.await(`board.dataset.fen.endsWith(' 3')`)

		b.learn("rubiks", "Three kings, from afar")
		b.sees("#exercise-text", "from the tablebases")
		b.click(answer("Show me"))
		b.counts(".arrow.hint", 1)
	})

	b.step("each drill is won in exactly its number of moves", (*tab).checkDrills)
}

func proveMate(b *tab, g *engine.Game, moves int) search.Result {
	e, err := search.New(search.Options{})
	if err != nil {
		b.Fatal(err)
	}
	defer e.Close()
	return e.Search(b.Context(), g, search.Limits{Mate: moves}, nil)
}

func (b *tab) checkDrills() {
	var drills map[string][]struct {
		Title, FEN string
		Moves      int
	}
	if err := json.Unmarshal([]byte(b.text(`JSON.stringify((await import('./learn/drills.js')).drills)`)), &drills); err != nil || len(drills) != len(engine.Variants()) {
		b.Fatal(drills, err)
	}
	for variant, all := range drills {
		for _, drill := range all {
			if g := testutil.Game(b, engine.Rules{Variant: variant}, drill.FEN); drill.Moves > 0 {
				if got, _ := proveMate(b, g, drill.Moves).Lines[0].Score.Mate(); got != drill.Moves {
					b.Errorf("%s, %s: a win in %d", variant, drill.Title, got)
				}
			}
		}
	}
}

// explainingSteps are about what the page says, and why.
func explainingSteps(b *tab) {
	b.step("a wrong move in a puzzle is refuted on the board", func(b *tab) {
		b.learn("cubic", "Puzzles")
		b.await(`document.querySelector('[data-answer="Show me"]')`)
		fen := b.text("board.dataset.fen")
		all, g := review.Puzzles("cubic"), testutil.Game(b, engine.Rules{}, fen)
		solution := all[slices.IndexFunc(all, func(p review.Puzzle) bool { return p.FEN == fen })].Solution[0]
		wrong := g.LegalMoves()[slices.IndexFunc(g.LegalMoves(), func(m engine.Move) bool { return g.UCI(m) != solution && !strings.HasSuffix(g.SAN(m), "#") })]
		b.attempt(g.UCI(wrong))
		b.sees("#feedback.wrong", g.SAN(wrong)+" is met by ")
		b.click(answer("Try again"))
		b.showsFEN(fen)
	})

	b.step("a refutation says what is lost, and plays a mate to its end", func(b *tab) {
		for game, want := range map[string][2]string{
			`[Variant "chess"] [FEN "4k3/pp6/8/8/8/2n5/PP6/R3K3 w - - 0 1"] 1. Rd1 *`:      {"White loses a rook for a knight (", "4k3/pp6/8/8/8/8/PP6/3K4"},
			`[Variant "chess"] [FEN "3r2k1/3r1ppp/8/8/8/8/5PPP/RR4K1 w - - 0 1"] 1. Ra7 *`: {"White is mated.", "6k1/R4ppp/8/8/8/8/5PPP/3r2K1"},
		} {
			b.paste(game)
			b.click("#review", "#retry", answer("Refutation"))
			b.sees("#feedback.wrong", want[0])
			b.await(`document.querySelector('[data-answer="Try again"]')`)
			b.showsFEN(want[1])
		}
	})

	b.step("a threat is said in words, or is said to be none", func(b *tab) {
		b.click("#threat")
		b.sees("#threat-text", "Black has no threat.")
		b.counts(".arrow.threat", 0)
		b.paste(`[Variant "chess"] 1. e4 e5 2. Qh5 g6`)
		b.sees("#threat-text", "Black threatens gxh5, which wins a queen")
		b.paste(`[Variant "rubiks"] [FEN "k1k1k3/8/2k5/1M6/4K1K1 w - - 0 1"] *`)
		b.sees("#threat-text", "Black threatens c3xa1, which wins a man.")
	})

	b.step("messages are sentences, position glyphs show, and a pasted link opens", func(b *tab) {
		b.server.hasRefused.Store(true) // The browser logs the refusal.
		b.do(chromedp.Focus("#typed"), chromedp.KeyEvent("e5\r"))
		b.await(`/^e5 cannot be played: [^"]*\.$/.test(notice.textContent)`)
		b.text("typed.value = ''")
		b.click("#open")
		b.choose("pasted", "[Variant \"chess\"]\n1. e4 e4")
		b.click("#read")
		b.await(`/^Game 1 cannot be read at 1\.\.\. e4, on line 2: .*\.$/.test(document.getElementById('open-problems').textContent)`)
		b.click("#open-close")
		b.paste(`[Variant "cubic"] 1. d4! $16 d5 $13`)
		b.sees("#moves", "d4! ±d5 ∞")
		b.export()
		link, fen := b.text(`document.getElementById('link-out').value`), b.text("board.dataset.fen")
		b.start("rubiks", "pp")
		b.paste(" https://example.org/board/#" + strings.SplitN(link, "#", 2)[1] + "\n")
		b.showsFEN(fen)
	})
}
