package prover

import (
	"github.com/cubist-engine/cubist/engine/rubiks"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Verified is the verified sets of a folder, by grid.
type Verified map[checkers.Grid]Defences

// Defences is the verified sets for one grid.
type Defences []*Sets

// OpenVerified maps all the verified sets in a folder.
func OpenVerified(dir string) (Verified, error) {
	paths, err := ProofPaths(dir)
	if err != nil {
		return nil, err
	}
	all := Verified{}
	for _, path := range paths {
		proof, grid, err := LoadProof(path)
		if err != nil {
			return nil, err
		}
		for _, proved := range proof.Proved {
			if !proved.IsVerified() {
				continue
			}
			sets, err := proved.OpenSets(path, &grid)
			if err != nil {
				return nil, err
			}
			all[grid] = append(all[grid], sets)
		}
	}
	return all, nil
}

// SafeMoves returns the legal moves after which their player is proved not to lose. The board may be of any game.
func (v Verified) SafeMoves(board game.Board) []game.Move {
	b, isRubiks := board.(*rubiks.Board)
	if !isRubiks || v[*b.Grid()] == nil {
		return nil
	}
	return MovesTo(b, v[*b.Grid()].IsSafe)
}

// MovesTo returns the legal moves that lead to a position which is wanted.
func MovesTo(board *rubiks.Board, isWanted func(checkers.State) bool) (moves []game.Move) {
	b := board.Fork(1).(*rubiks.Board)
	for _, scored := range new(game.List).Legal(b) {
		b.Make(scored.Move())
		if isWanted(b.State()) {
			moves = append(moves, scored.Move())
		}
		b.Unmake()
	}
	return moves
}

// IsSafe reports whether the side that has just moved is proved not to lose. A damaged part of a file proves nothing.
func (d Defences) IsSafe(state checkers.State) bool {
	for _, sets := range d {
		if sets.Protects(state.Side^1, state, sets.probe) {
			return true
		}
	}
	return false
}

// Protects reports whether a side cannot lose a position, given a test of what the sets hold for their own defender.
// The sets serve the other side too, with the colours exchanged, on a board where those can be.
func (s *Sets) Protects(side uint8, state checkers.State, holds func(checkers.State) bool) bool {
	serves := true
	if side != s.Defender {
		state, serves = s.grid.ExchangeColours(state)
	}
	attackerHasNoPiece := state.Side != s.Defender && state.Own == 0
	return serves && (attackerHasNoPiece || holds(state))
}
