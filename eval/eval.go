// Package eval says what a position is worth without searching it. It imports
// the games, and nothing above them.
package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/engine/rubiks"
	"github.com/cubist-engine/cubist/eval/internal/classical"
	"github.com/cubist-engine/cubist/eval/internal/flip"
	"github.com/cubist-engine/cubist/internal/game"
)

// Kind is a way to evaluate.
type Kind string

// The kinds of evaluation.
const (
	// Classical is a sum of hand-written terms that knows each game's rules.
	Classical Kind = "classical"
	// StockBlind judges Cubic Chess as if it were chess. It is the yardstick for
	// what knowing about stocks is worth. In other games it is Classical.
	StockBlind Kind = "stockblind"
)

// Kinds lists the kinds of evaluation, the default first.
func Kinds() []Kind { return []Kind{Classical, StockBlind} }

// Evaluator scores the positions of one game for one search thread.
type Evaluator interface {
	// Evaluate returns centipawns for the side to move. It does not allocate.
	Evaluate(game.Board) int
}

// Model is a choice of evaluation. The zero value is the default.
type Model struct {
	Kind Kind
}

// Check reports a kind that does not exist.
func (m Model) Check() error {
	if m.Kind != "" && !slices.Contains(Kinds(), m.Kind) {
		return fmt.Errorf("%s is not an evaluation; choose from %s", game.Quote(string(m.Kind)), strings.Trim(fmt.Sprint(Kinds()), "[]"))
	}
	return nil
}

// New returns an evaluator for positions under the same rules as a board's.
func (m Model) New(board game.Board) Evaluator { return m.newLinear(board) }

func (m Model) newLinear(board game.Board) linear {
	if _, ok := board.(*rubiks.Board); ok {
		return flip.New(flip.JudgedWeights())
	}
	if board.(*chess.Board).Position().IsCubic() && m.Kind != StockBlind {
		return classical.New(classical.CubicWeights(), true)
	}
	return classical.New(classical.OrthodoxWeights(), false)
}
