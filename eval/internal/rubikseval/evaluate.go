// Package rubikseval is the classical evaluation and the NNUE inputs of Rubik's
// Checkers Challenge.
package rubikseval

import (
	"github.com/cubist-engine/cubist/engine/rubiks"
	"github.com/cubist-engine/cubist/eval/internal/terms"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Evaluator scores positions on any grid.
type Evaluator struct{ weights *Weights }

// New returns an evaluator that applies a table of weights.
func New(weights *Weights) *Evaluator { return &Evaluator{weights} }

// Weights returns the weights, which the caller may change between calls of Parts.
func (e *Evaluator) Weights() any { return e.weights }

// Evaluate returns the score in centipawns for the side to move.
func (e *Evaluator) Evaluate(board game.Board) int {
	b := board.(*rubiks.Board)
	parts := e.parts(b.Grid(), b.State())
	return parts.Score(0)
}

// Parts returns the evaluation before its last steps.
func (e *Evaluator) Parts(board game.Board) terms.Parts {
	b := board.(*rubiks.Board)
	parts := e.parts(b.Grid(), b.State())
	if b.State().Side == 1 {
		parts.Sums[0], parts.Sums[1] = parts.Sums[1], parts.Sums[0]
	}
	return parts
}

// phasePerPiece makes the 16 pieces of the usual start a full middlegame.
const phasePerPiece = terms.Full / 16

// parts has the side to move's sum first.
func (e *Evaluator) parts(g *checkers.Grid, s checkers.State) terms.Parts {
	own, foe := s.Own.Count(), s.Foe.Count()
	parts := terms.Parts{
		Sums:  [2]terms.Weight{e.side(g, s, 0), e.side(g, s.AfterNullMove(), 1)},
		Phase: min(phasePerPiece*(own+foe), terms.Full),
		Scale: terms.Full,
	}
	// Two pieces seldom beat one.
	if own+foe <= 3 {
		parts.Scale = terms.Full / 4
	}
	return parts
}

// side scores the pieces that s calls its own; waiting is 1 if it is not their turn.
func (e *Evaluator) side(g *checkers.Grid, s checkers.State, waiting int) terms.Weight {
	w, empty := e.weights, g.Empty(s)
	kings, men := s.Own&s.Kings, s.Own&^s.Kings
	inner := g.Inner
	reach := checkers.Exposed(kings, empty)
	// A step is unsafe if an enemy king could jump the piece, even onto the square that it left.
	safe := empty &^ checkers.Exposed(s.Foe&s.Kings, empty|s.Own)
	up, down := s.Steppers()

	sum := w.Material.King.Times(kings.Count()) + w.Material.Man.Times(men.Count()) +
		w.Placement.InnerKing.Times((kings & inner).Count()) +
		w.Mobility.SafeSquares[min(((checkers.Up(up)|checkers.Down(down))&safe).Count(), len(w.Mobility.SafeSquares)-1)] +
		w.Mobility.Blockaded.Times((s.Own &^ (up&checkers.Down(empty) | down&checkers.Up(empty))).Count()) +
		w.Threats.Demotions[waiting&1].Times((reach & s.Foe & s.Kings).Count()) +
		w.Threats.Captures[waiting&1].Times((reach & s.Foe &^ s.Kings).Count()) +
		w.Threats.Rescues[waiting&1].Times((reach & men).Count())
	for ; men != 0; men = men.Rest() {
		_, distance := checkers.Place(men.First())
		if s.Side == 1 {
			distance = g.Ranks - 1 - distance
		}
		sum += w.Placement.ManByDistance[distance&7] + w.Placement.InnerMan.Times(int(inner>>men.First()&1))
	}
	return sum
}
