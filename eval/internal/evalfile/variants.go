package evalfile

import (
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/internal/chesseval"
	"github.com/cubist-engine/cubist/eval/internal/features"
	"github.com/cubist-engine/cubist/eval/internal/rubikseval"
	"github.com/cubist-engine/cubist/eval/internal/terms"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Variant is how one game's positions are scored.
type Variant struct {
	// Classical returns the hand-written evaluation with its default weights.
	Classical func() terms.Linear
	// Layouts lists the NNUE inputs that suit a board, the oldest first.
	Layouts func(game.Board) []*features.Layout
	// Material returns how much is left on a board, from 0 to 1.
	Material func(game.Board) float64
	// CorrectEndgame, if set, takes and returns a network's score of a position whose features are marked Endgame.
	CorrectEndgame func(board game.Board, score int) int
	// CanWin, if set, reports whether a side has the material to win, unless the other walks into mate.
	CanWin func(board game.Board, side uint8) bool
}

// VariantOf returns the evaluation of a variant, by its proper name.
func VariantOf(name string) Variant {
	v := Variant{Layouts: chesseval.Layouts, Material: chesseval.Material, CorrectEndgame: chesseval.CorrectEndgame, CanWin: chesseval.CanWin}
	switch name {
	case engine.Cubic:
		v.Classical = func() terms.Linear { return chesseval.New(chesseval.CubicWeights(), true) }
	case engine.Chess:
		v.Classical = func() terms.Linear { return chesseval.New(chesseval.ChessWeights(), false) }
	case engine.Rubiks:
		v = Variant{Layouts: rubikseval.Layouts, Material: rubikseval.Material}
		v.Classical = func() terms.Linear { return rubikseval.New(rubikseval.DefaultWeights()) }
	}
	return v
}
