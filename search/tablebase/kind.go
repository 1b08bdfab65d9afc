package tablebase

import (
	"errors"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/engine/rubiks"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search/solve"
	"github.com/cubist-engine/cubist/search/tablebase/internal/chesstables"
	"github.com/cubist-engine/cubist/search/tablebase/internal/driver"
	"github.com/cubist-engine/cubist/search/tablebase/internal/rubikstables"
)

// kind is what a set of tables is tied to. This file has all that differs by game.
type kind struct {
	variant string
	// grid is the board and the rule for jumps of Rubik's Checkers.
	grid checkers.Grid
}

func kindOf(board game.Board) kind {
	if b, isRubiks := board.(*rubiks.Board); isRubiks {
		return kind{engine.Rubiks, *b.Grid()}
	}
	if board.(*chess.Board).Position().IsCubic() {
		return kind{variant: engine.Cubic}
	}
	return kind{variant: engine.Chess}
}

// kindsOf returns the kinds that a file is a table for. There is none if no table has its name.
func kindsOf(file string) (kinds []kind) {
	if grid, ok := rubikstables.GridOf(file); ok {
		return []kind{{engine.Rubiks, grid}}
	}
	forCubic, forChess := chesstables.GamesOf(file)
	if forCubic {
		kinds = append(kinds, kind{variant: engine.Cubic})
	}
	if forChess {
		kinds = append(kinds, kind{variant: engine.Chess})
	}
	return kinds
}

func (k kind) String() string {
	if k.variant == engine.Rubiks {
		return k.grid.String()
	}
	return k.variant
}

func (k kind) newSolver(dir string) (driver.Solver, error) {
	if k.variant == engine.Rubiks {
		return rubikstables.New(dir, k.grid), nil
	}
	return chesstables.New(dir, k.variant == engine.Cubic)
}

// fileOf returns the table of an ending that is named as in [BuildEnding].
func (k kind) fileOf(ending string) (string, error) {
	if k.variant == engine.Rubiks {
		return "", errors.New("the tables of Rubik's Checkers are built by their number of pieces, not one ending at a time")
	}
	return chesstables.FileOf(ending, k.variant == engine.Cubic)
}

// canReach reports whether a game may yet need a table of its own kind. Only Rubik's tables can be slow to open.
func canReach(board game.Board, file string) bool {
	b, isRubiks := board.(*rubiks.Board)
	return !isRubiks || rubikstables.CanReach(b.State(), file)
}

// MaxPieces is the most pieces that a table of any game can have. In Cubic Chess and chess the most is 5.
const MaxPieces = rubikstables.MaxPieces

// DefaultPieces returns a number of pieces whose endings are quick to build for a game.
func DefaultPieces(g *engine.Game) int {
	if g.Rules().Variant == engine.Rubiks {
		return 5
	}
	return 4
}

// Known returns what the solver of Rubik's Checkers can take from the set for a game. The set may be nil.
func (s *Set) Known(g *engine.Game) (known solve.Known) {
	if s == nil {
		return known
	}
	known.Proofs = s.proofs
	if tables, ok := s.solvers[kindOf(boardOf(g))].(*rubikstables.Tables); ok {
		known.Probe, known.Pieces = tables.Value, tables.Cardinality
	}
	return known
}
