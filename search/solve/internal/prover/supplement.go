package prover

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cubist-engine/cubist/engine/rubiks"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Supplement lists the positions that the sets hold besides those of their slices, in no order.
func (s *Sets) Supplement() []checkers.State { return slices.Collect(maps.Keys(s.supplement)) }

// Add puts a position with the attacker to move into the supplement.
func (s *Sets) Add(state checkers.State) { s.supplement[state] = true }

// SupplementFENs returns the supplement as a proof's record has it.
func (s *Sets) SupplementFENs() (fens []string) {
	for state := range s.supplement {
		fens = append(fens, s.grid.FEN(state))
	}
	slices.Sort(fens)
	return fens
}

// addFENs is the reverse of SupplementFENs.
func (s *Sets) addFENs(fens []string) error {
	for _, fen := range fens {
		board, err := rubiks.NewBoard(fen, rubiks.Rules{ForcedJumps: s.grid.ForcedJumps})
		if err != nil {
			return fmt.Errorf("the supplement's position %s: %w", game.Quote(fen), err)
		}
		if *board.Grid() != s.grid || board.State().Side == s.Defender {
			return fmt.Errorf("the supplement's position %s is not on %v with the attacker to move", game.Quote(fen), &s.grid)
		}
		s.Add(board.State())
	}
	return nil
}
