package eval_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/internal/evalfile"
	"github.com/cubist-engine/cubist/internal/testutil"
)

func score(kind eval.Kind, g *engine.Game) int {
	board, _ := g.Snapshot(0)
	return eval.Model{Kind: kind}.New(g.Rules(), board).Evaluate(board)
}

func swapCase(r rune) rune {
	if unicode.IsUpper(r) {
		return unicode.ToLower(r)
	}
	return unicode.ToUpper(r)
}

// swapColours turns a FEN upside down, and gives each side the other's men.
func swapColours(g *engine.Game) string {
	fields := strings.Fields(g.FEN())
	board, stock, hasStock := strings.Cut(fields[0], "[")
	ranks := strings.Split(board, "/")
	slices.Reverse(ranks)
	if board = strings.Join(ranks, "/"); hasStock {
		board += "[" + stock
	}
	return strings.Map(swapCase, board) + " " + [2]string{"b", "w"}[g.Turn()]
}

func TestEvaluationIsColourSymmetric(t *testing.T) {
	testutil.Check(t, func(t *rapid.T) {
		g := testutil.RandomGame(t)
		if g.Rules().Variant == "rubiks" && strings.Count(g.FEN(), "/")%2 == 1 {
			return // upside down, its dark squares are light
		}
		board, _ := g.Snapshot(0)
		for _, kind := range eval.Kinds() {
			// One evaluator serves the whole game, so that its cache is tested too.
			cached := eval.Model{Kind: kind}.New(g.Rules(), board)
			for g, more := g.Clone(), true; more; more = g.Undo() {
				if g.Plies()%4 != 0 {
					continue
				}
				board, _ := g.Snapshot(0)
				if got, mirrored := cached.Evaluate(board), score(kind, testutil.Game(t, g.Rules(), swapColours(g))); got != mirrored {
					t.Fatalf("%s: %s is %d, and with colours swapped %d", kind, g.FEN(), got, mirrored)
				}
			}
		}
	})
}

func TestStockAwareness(t *testing.T) {
	const (
		noPawn  = "3qk3/8/8/8/8/8/8/R2QK2R[%s] w - - 0 1"
		onePawn = "3qk3/8/8/8/8/8/P7/R2QK2R[%s] w - - 0 1"
	)
	at := func(kind eval.Kind, fen, stock string) int {
		return score(kind, testutil.Game(t, engine.Rules{Variant: "cubic"}, fmt.Sprintf(fen, stock)))
	}
	aware := func(fen, stock string) int { return at(eval.Classical, fen, stock) }
	// Fitted weights for squares would blur the terms that the last two claims are about.
	handSet := func(name, fen, stock string) int {
		if fen = fmt.Sprintf(fen, stock); name == "chess" {
			fen = strings.Replace(fen, "[]", "", 1)
		}
		board, _ := testutil.Game(t, engine.Rules{Variant: name}, fen).Snapshot(0)
		return evalfile.VariantOf(name).Classical().Evaluate(board)
	}
	const seventh = "3qk3/P7/8/8/8/8/8/R2QK2R[%s] w - - 0 1"
	for claim, holds := range map[string]bool{
		"a stock needs a pawn":               aware(noPawn, "QQ") == aware(noPawn, ""),
		"with one, a queen is worth much":    aware(onePawn, "Q") > aware(onePawn, "")+500,
		"one pawn serves only the best":      aware(onePawn, "QRN") == aware(onePawn, "Q"),
		"stockblind sees no stock":           at(eval.StockBlind, onePawn, "Q") == at(eval.StockBlind, onePawn, ""),
		"king and pawn against king is dead": aware("8/8/4k3/8/1P6/1K6/8/8[%s] w - - 0 1", "") == 0,
		"but not with a rook in stock":       aware("8/8/4k3/8/1P6/1K6/8/8[%s] w - - 0 1", "R") > 300,
		"a passed pawn promotes to nothing": handSet("cubic", seventh, "")-handSet("cubic", onePawn, "") <
			(handSet("chess", seventh, "")-handSet("chess", onePawn, ""))/2,
		"a rotation's check is a danger": handSet("cubic", "3q2k1/5ppp/5P2/8/8/8/8/R2QK2R[%s] w - - 0 1", "N") >
			handSet("cubic", "3q2k1/5ppp/2P5/8/8/8/8/R2QK2R[%s] w - - 0 1", "N")+50,
	} {
		if !holds {
			t.Errorf("not so: %s", claim)
		}
	}
}

func TestTheMatingDrillsPointTheRightWay(t *testing.T) {
	for _, variant := range []string{"chess", "cubic"} {
		at := func(board string) int {
			return score(eval.Network, testutil.Game(t, engine.Rules{Variant: variant}, board+" w - - 0 1"))
		}
		if near, far := at("4k3/8/4K3/8/8/8/8/R7"), at("4k3/8/8/8/8/4K3/8/R7"); near <= far {
			t.Errorf("%s: the king scores %d near its prey, and %d far from it", variant, near, far)
		}
		if right, wrong := at("k7/8/8/8/4N3/3BK3/8/8"), at("7k/8/8/8/4N3/3BK3/8/8"); right <= wrong {
			t.Errorf("%s: the bishop's corner scores %d, and the other %d", variant, right, wrong)
		}
	}
}

func TestExplanationEndsWithTheScore(t *testing.T) {
	for _, start := range testutil.Starts() {
		g := testutil.Game(t, start.Rules, start.FEN)
		want := float64(score(eval.Classical, g)*(1-2*int(g.Turn()))) / 100
		if text := (eval.Model{Kind: eval.Classical}).Explain(g); !strings.Contains(text, "Mobility") || !strings.Contains(text, fmt.Sprintf("Final evaluation: %+.2f", want)) {
			t.Errorf("%s should be %.2f:\n%s", g.FEN(), want, text)
		}
	}
}
