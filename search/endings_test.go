package search_test

import (
	"cmp"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search"
)

func TestFortressesAreDrawsAndTheirNeighboursWins(t *testing.T) {
	for fen, isWon := range map[string]bool{
		"7k/8/8/8/8/7P/8/KB6 w": false, "7k/8/8/7P/8/8/4B3/6K1 w": false, "7k/8/8/8/8/7P/8/K1B5 w": true,
		"6k1/8/8/7P/8/8/4B2P/6K1 b": false, "kb6/8/7p/8/8/8/8/7K b": false, "8/8/8/8/8/p1k5/p7/K7 b": false,
		"6k1/6p1/5r2/8/8/8/4Q3/6K1 w": false, "6k1/8/5r2/8/8/8/4Q3/6K1 w": true,
		"7K/8/8/8/3Q4/8/p7/1k6 w": false, "7K/8/8/8/3Q4/8/2p5/1k6 w": false, "7K/8/8/8/4Q3/8/1p6/k7 w": true,
		"8/8/8/4k3/8/8/8/1NN1K3 w": false, "8/8/8/4k3/8/8/8/1NB1K3 w": true,
		"8/8/8/4k3/8/8/2PPP3/4K3[] w": false, "8/8/8/4k3/8/8/2P1P3/4K3[NN] w": false, "8/8/8/4k3/8/8/2P1P3/4K3[BN] w": true,
		"7P/4B3/1K6/8/8/3k4/8/8[B] w": false, "4P1P1/8/2k5/8/8/8/5K2/8[BB] w": false, "6P1/4B3/1K6/8/8/3k4/8/8[B] w": true,
		"4PP2/8/2k5/8/8/8/5K2/8[BB] w": true, "8/8/3K4/8/8/1k6/4b3/7p[b] b": false, "8/4B2P/1K6/8/8/3k4/8/8[B] w": true,
		"8/k7/8/2P5/8/7K/8/5B2[] w": true, "8/8/k7/2P5/8/7K/8/2B5[] w": false, "8/8/8/8/8/8/2p2QK1/2k5 w": true,
		"2P5/8/8/8/4B3/1k6/8/3K4[BN] w": true,
	} {
		g := testutil.Game(t, engine.Rules{Variant: cmp.Or(engine.DeclaredVariant(fen), "chess")}, fen)
		score := newEngine(t, search.Options{}).Search(t.Context(), g, search.Limits{Nodes: 60000}, nil).Lines[0].Score
		if isWon && score < 300 || !isWon && max(score, -score) > 60 {
			t.Errorf("%s: %s", fen, score)
		}
	}
}

func TestAQueenLeavesTheKingAMoveAgainstADesperadoRook(t *testing.T) {
	for _, variant := range []string{"chess", "cubic"} {
		// After Qf7 the rook checks for ever, as taking it is stalemate.
		g := testutil.Game(t, engine.Rules{Variant: variant}, "7k/Q7/4r3/8/8/8/8/6K1 w")
		for depth := 1; depth <= 12; depth++ {
			line := newEngine(t, search.Options{}).Search(t.Context(), g, search.Limits{Depth: depth}, nil).Lines[0]
			if move := g.UCI(line.Moves[0]); move == "a7f7" || line.Score < 300 {
				t.Errorf("%s, depth %d: %s scores %s", variant, depth, move, line.Score)
			}
		}
	}
}

func TestASideMayHaveAnyShareOfThe32Men(t *testing.T) {
	for _, fen := range []string{
		"4k3/8/8/8/8/N7/PPPPPPPP/RNBQKBNR w KQ", "rnbqkbn1/pppppppp/8/8/8/4P3/PPPPPPPP/RNBQKBNR b KQq", "3qk3/8/8/PPPPP3/PPPPPPPP/PPPPPPPP/PPPPPPPP/4K3 w",
		"6rk/6pp/8/QQQQQ3/NNNNNNNN/RRRRRR2/QQQQQQQQ/K7 b", "k7/8/8/nnnnnnnn/nnnnnnnn/bbbbb3/PPPP1ppp/KB6 b",
	} {
		for _, variant := range []string{"chess", "cubic"} {
			for _, kind := range eval.Kinds() {
				g := testutil.Game(t, engine.Rules{Variant: variant}, fen)
				e := newEngine(t, search.Options{HashMB: 1, Evaluation: eval.Model{Kind: kind}})
				for range 6 {
					if best := e.Search(t.Context(), g, search.Limits{Nodes: 1000}, nil).Best(); !g.Outcome().Over() && g.Make(best) != nil {
						t.Fatalf("%s, by %s: no legal move is found in %s", variant, kind, g.FEN())
					}
				}
			}
		}
	}
}

func TestTheLongestMateWithBishopAndPawnIsPlayedOut(t *testing.T) {
	for _, nodes := range []uint64{1500, 2000, 3000, 5000} {
		g := testutil.Game(t, engine.Rules{Variant: "cubic"}, "8/k3K3/8/8/8/8/2P5/1B6[] b")
		e := newEngine(t, search.Options{HashMB: 1})
		for !g.Outcome().Over() {
			if err := g.Make(e.Search(t.Context(), g, search.Limits{Nodes: nodes}, nil).Best()); err != nil {
				t.Fatal(err)
			}
		}
		if outcome := g.Outcome(); outcome.Result != engine.WhiteWins {
			t.Errorf("at %d nodes: %v in %s", nodes, outcome, g.FEN())
		}
	}
}
