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
	// Table returns its weights, for terms.List.
	Table() any
	// Parts evaluates with the weights as they now are.
	Parts(game.Board) terms.Parts
}

// Explain returns a table, for people, of the terms that make up the score of a
// game's current position.
func (m Model) Explain(g *engine.Game) string {
	board, _ := g.Snapshot(0)
	evaluator := m.newLinear(board)
	whole := evaluator.Parts(board)
	weights := terms.List(evaluator.Table())
	values := make([]terms.Weight, len(weights))
	var groups []string
	for i, named := range weights {
		values[i], groups = *named.Weight, append(groups, named.Group)
	}

	var text strings.Builder
	fmt.Fprintf(&text, "%-10s %8s %8s %8s\n", "Term", "White", "Black", "Balance")
	for _, group := range slices.Compact(groups) {
		for i, named := range weights {
			if *named.Weight = 0; named.Group == group {
				*named.Weight = values[i]
			}
		}
		sums := evaluator.Parts(board).Sums
		white, black := pawns(sums[0].Blend(whole.Phase)), pawns(sums[1].Blend(whole.Phase))
		fmt.Fprintf(&text, "%-10s %8.2f %8.2f %+8.2f\n", group, white, black, white-black)
	}
	fmt.Fprintf(&text, "Phase: %d%% middlegame. Winnable: %d%%.\n", 100*whole.Phase/terms.Full, 100*whole.Scale/terms.Full)
	fmt.Fprintf(&text, "Final evaluation: %+.2f (for White)\n", pawns(whole.Score(0)))
	return text.String()
}

func pawns(centipawns int) float64 { return float64(centipawns) / 100 }
