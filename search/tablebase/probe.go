package tablebase

import (
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search/internal/dtz"
	"github.com/cubist-engine/cubist/search/internal/probers"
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
	tables, board, err := s.tablesOf(g)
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
		zeroes := board.Make(game.Move(m)).HalfmoveClock == 0
		after, err := tables.Lookup(board)
		if board.Unmake(); err != nil {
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

// SafeMoves returns the moves after which a verified proof shows that their player cannot lose.
// Nothing is known of the others. The set may be nil.
func (s *Set) SafeMoves(g *engine.Game) (moves []engine.Move) {
	board, _ := g.Snapshot(0)
	for _, m := range (*probers.Set)(s).SafeMoves(board) {
		moves = append(moves, engine.Move(m))
	}
	return moves
}

// Prober returns the tables for a game as the search asks them, or nil if there are none. The set may be nil too.
func (s *Set) Prober(g *engine.Game) game.Prober {
	board, _ := g.Snapshot(0)
	return (*probers.Set)(s).Prober(g.Rules().Variant, board)
}
