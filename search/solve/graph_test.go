package solve

import (
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/engine/rubiks"
	"github.com/cubist-engine/cubist/internal/testutil"
)

func TestTheCheckCatchesAFalseProof(t *testing.T) {
	board, _ := testutil.Game(t, engine.Rules{Variant: engine.Rubiks}, "k1k1/4/4/4/K1K1 w - - 0 1").Snapshot(0)
	b := board.(*rubiks.Board)
	for name, corrupt := range map[string]func(*graph){
		"an unexplored position": func(g *graph) { g.reachableNode(g.reachable.length / 2).status = unexpanded },
		"a win with no way":      func(g *graph) { g.nodes.at(0).status = won + 9 },
	} {
		g := newGraph(b.Grid(), Known{}, b.State(), 0, 1<<16)
		for finished := false; !finished; {
			finished, _ = g.round(t.Context(), 0, 1<<20)
		}
		if err := g.verify(0); err != nil {
			t.Fatal(err)
		}
		if corrupt(g); g.verify(0) == nil {
			t.Errorf("%s passed the check", name)
		}
	}
}
