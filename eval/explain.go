package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/internal/terms"
)

// Explain returns a table, for people, of the terms that make up the score of a
// game's current position. A network has no terms, so its score follows the classical ones.
func (m Model) Explain(g *engine.Game) string {
	board, _ := g.Snapshot(0)
	final := fmt.Sprintf("Final evaluation: %+.2f (for White)\n", pawns(m.Evaluate(g)*(1-2*int(g.Turn()))))
	evaluator := m.newClassical(g.Rules(), board)
	whole := evaluator.Parts(board)
	weights := terms.List(evaluator.Weights())
	values := make([]terms.Weight, len(weights))
	var groups []string
	for i, named := range weights {
		values[i], groups = *named.Weight, append(groups, named.Group)
	}

	var text strings.Builder
	fmt.Fprintf(&text, "%-10s %8s %8s %8s\n", "Term", "White", "Black", "Balance")
	for _, group := range slices.Compact(groups) {
		for i, named := range weights {
			*named.Weight = 0
			if named.Group == group {
				*named.Weight = values[i]
			}
		}
		sums := evaluator.Parts(board).Sums
		white := pawns(sums[0].Blend(whole.Phase))
		black := pawns(sums[1].Blend(whole.Phase))
		fmt.Fprintf(&text, "%-10s %8.2f %8.2f %+8.2f\n", group, white, black, white-black)
	}
	fmt.Fprintf(&text, "Phase: %d%% middlegame. Winnable: %d%%.\n", 100*whole.Phase/terms.Full, 100*whole.Scale/terms.Full)
	if m.file(Network, g.Rules(), board) != nil {
		fmt.Fprintf(&text, "Classical evaluation: %+.2f. The network's follows.\n", pawns(whole.Score(0)))
	}
	return text.String() + final
}

func pawns(centipawns int) float64 { return float64(centipawns) / 100 }
