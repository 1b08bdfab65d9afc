package control_test

import (
	"cmp"
	"math/rand/v2"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/book"
	"github.com/cubist-engine/cubist/search/tablebase"
)

func TestABookMoveIsNotPlayedAgainstAProof(t *testing.T) {
	const losing = "b2c3"
	rules := engine.Rules{Variant: engine.Rubiks, Board: "4x5"}
	var builder book.Builder
	if err := builder.AddGame(testutil.Game(t, rules, "", losing), engine.WhiteWins, 1); err != nil {
		t.Fatal(err)
	}
	proof, err := tablebase.Open("../../search/solve/internal/prover/testdata/v2")
	if err != nil {
		t.Fatal(err)
	}
	for _, tables := range []*tablebase.Set{nil, proof} {
		c, err := control.New(control.Settings{OwnBook: true, Book: builder.Book(1), Search: search.Options{HashMB: 1, Tablebase: tables}})
		if err != nil {
			t.Fatal(err)
		}
		g := testutil.Game(t, rules, "")
		if played := g.UCI(c.Search(t.Context(), g, search.Limits{Depth: 2}, nil).Best()); (played == losing) != (tables == nil) {
			t.Errorf("with the tables %v it plays %s", tables, played)
		}
		c.Close()
	}
}

func TestTheEngineKeepsToTheProvedOpeningUnlessThatIsSwitchedOff(t *testing.T) {
	for setting, wantsToKeep := range map[string]bool{"true": true, "false": false} {
		c, err := control.New(control.Settings{Search: search.Options{HashMB: 1}})
		if err = cmp.Or(err, c.Set("ProvedOpening", setting)); err != nil {
			t.Fatal(err)
		}
		keeps, random := true, rand.New(rand.NewPCG(1, 2))
		for range 100 {
			g := testutil.Game(t, engine.Rules{Variant: engine.Rubiks}, "")
			for range 4 {
				result, moves := c.Search(t.Context(), g, search.Limits{Depth: 1}, nil), g.LegalMoves()
				keeps = keeps && (search.Options{}.Allows(g, result.Best()) || result.Lines[0].Score >= 30)
				_ = g.Make(moves[random.IntN(len(moves))])
			}
		}
		if keeps != wantsToKeep {
			t.Errorf("with ProvedOpening %s, it keeps to the opening: %v", setting, keeps)
		}
		c.Close()
	}
}

func TestTheEngineLeavesTheProvedOpeningForAClearLead(t *testing.T) {
	c, err := control.New(control.Settings{Search: search.Options{HashMB: 1}})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	// Here the moves that are proved to hold give back most of White's lead.
	g := testutil.Game(t, engine.Rules{Variant: engine.Rubiks}, "",
		"d2-c3", "f4-e3", "b2-a3", "g5-f4", "c3-d2", "f4-g5", "c1-b2", "h4-g3", "d2xf4", "g3-h4", "h2-g3", "d4-c3", "f4xd2", "c3-d4")
	result := c.Search(t.Context(), g, search.Limits{Depth: 12}, nil)
	if len(result.SafeMoves) == 0 || (search.Options{}).Allows(g, result.Best()) || result.Lines[0].Score < 75 {
		t.Errorf("it plays %s for %v, and %d moves hold", g.UCI(result.Best()), result.Lines[0].Score, len(result.SafeMoves))
	}
}
