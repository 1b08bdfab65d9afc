package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/internal/terms"
	"github.com/cubist-engine/cubist/internal/game"
)

// linear is an evaluator that can be taken apart into weights and counts.
type linear interface {
	Evaluator
	// Trace fills in a trace, and returns the table that its weights are in.
	Trace(game.Board, *terms.Trace) (table any)
}

// Explain returns a table, for people, of the terms that make up the score of a
// game's current position.
func (m Model) Explain(g *engine.Game) string {
	board, _ := g.Snapshot(0)
	evaluator := m.newLinear(board)
	var trace terms.Trace
	var groups []string
	groupOf := map[*terms.Weight]int{}
	for _, named := range terms.List(evaluator.Trace(board, &trace)) {
		if !slices.Contains(groups, named.Group) {
			groups = append(groups, named.Group)
		}
		groupOf[named.Weight] = len(groups) - 1
	}
	sums := make([][2]terms.Weight, len(groups))
	for _, use := range trace.Uses {
		sums[groupOf[use.Weight]][use.Side] += *use.Weight * terms.Weight(use.Count)
	}

	var text strings.Builder
	fmt.Fprintf(&text, "%-10s %8s %8s %8s\n", "Term", "White", "Black", "Balance")
	for i, group := range groups {
		white, black := pawns(sums[i][0].Blend(trace.Phase)), pawns(sums[i][1].Blend(trace.Phase))
		fmt.Fprintf(&text, "%-10s %8.2f %8.2f %+8.2f\n", group, white, black, white-black)
	}
	fmt.Fprintf(&text, "Phase: %d%% middlegame. Winnable: %d%%.\n", 100*trace.Phase/terms.Full, 100*trace.Scale/terms.Full)
	score := evaluator.Evaluate(board)
	if g.Turn() == engine.Black {
		score = -score
	}
	fmt.Fprintf(&text, "Final evaluation: %+.2f (for White)\n", pawns(score))
	return text.String()
}

func pawns(centipawns int) float64 { return float64(centipawns) / 100 }
