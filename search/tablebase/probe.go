package tablebase

import (
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Result is how a game ends with best play, for the side to move.
type Result string

// The results.
const (
	Win  Result = "win"
	Draw Result = "draw"
	Loss Result = "loss"
)

// Verdict is what the tables say of a position or a move. It allows for the
// halfmove clock, but not for repetitions of earlier positions.
type Verdict struct {
	Result Result
	// Plies is the distance of a win or a loss to the end of the game, or to the next move that resets
	// the halfmove clock: a capture, or in Cubic Chess and chess also a pawn's move or a rotation.
	Plies int
}

// MoveVerdict is the verdict on a move, for its player.
type MoveVerdict struct {
	Move engine.Move
	Verdict
}

func verdictOf(v dtz.Value) Verdict {
	switch {
	case v.IsWin():
		return Verdict{Win, v.Plies()}
	case v.IsLoss():
		return Verdict{Loss, v.Plies()}
	}
	return Verdict{Result: Draw}
}

// Probe looks up a game's current position, and each of its legal moves, best first.
// It is an error if the set, which may be nil, does not have the position.
func (s *Set) Probe(g *engine.Game) (Verdict, []MoveVerdict, error) {
	board := boardOf(g)
	tables, err := s.need(board)
	if err != nil {
		return Verdict{}, nil, err
	}
	value, err := tables.Lookup(board)
	if err != nil {
		return Verdict{}, nil, err
	}
	values, clock := map[engine.Move]dtz.Value{}, int(board.Facts().HalfmoveClock)
	moves := g.LegalMoves()
	for _, m := range moves {
		zeroes := board.Make(m).HalfmoveClock == 0
		after, err := tables.Lookup(board)
		board.Unmake()
		if err != nil {
			return Verdict{}, nil, err
		}
		values[m] = after.Before(zeroes).At(clock)
	}
	slices.SortStableFunc(moves, func(a, b engine.Move) int { return values[b].Rank() - values[a].Rank() })
	verdicts := make([]MoveVerdict, len(moves))
	for i, m := range moves {
		verdicts[i] = MoveVerdict{m, verdictOf(values[m])}
	}
	return verdictOf(value.At(clock)), verdicts, nil
}

// SafeMoves returns the moves after which one of the set's proofs shows that their player cannot lose.
// Nothing is known of the others. The set may be nil.
func (s *Set) SafeMoves(board game.Board) []engine.Move {
	if s == nil {
		return nil
	}
	return s.proofs.SafeMoves(board)
}

// Prober returns the tables for a board as the search asks them, or nil if there are none. The set may be nil too.
func (s *Set) Prober(board game.Board) game.Prober { return s.solverFor(board) }
