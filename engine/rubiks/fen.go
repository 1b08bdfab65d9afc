package rubiks

import (
	"errors"
	"fmt"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Rules holds the game's options.
type Rules struct {
	// ForcedJumps makes a side jump an enemy if it can, and go on while it can.
	ForcedJumps bool
	// Board is the size of the start position, as files x ranks. Empty is 8x5.
	// A FEN sets its own size.
	Board string
}

// NewBoard reads a FEN, or sets up two ranks of kings a side if it is empty.
func NewBoard(fen string, rules Rules) (*Board, error) {
	if fen == "" {
		grid, err := checkers.ParseGrid(rules.Board, rules.ForcedJumps)
		if err != nil {
			return nil, err
		}
		return newBoard(grid, grid.Start(), 0, 0, 0), nil
	}
	fields, err := game.SplitFEN(fen)
	if err != nil {
		return nil, err
	}
	if fields.Castling != "-" || fields.EnPassant != "-" {
		return nil, errors.New(`castling and en passant: this game has neither, so both fields must be "-"`)
	}
	layout, err := game.ParseLayout(fields.Board, "KMkm")
	if err != nil {
		return nil, err
	}
	if min(layout.Files, layout.Ranks) < checkers.MinSize {
		return nil, fmt.Errorf("board: it has %d files and %d ranks, but the least is %d of each", layout.Files, layout.Ranks, checkers.MinSize)
	}
	state, err := readPieces(&layout)
	if err != nil {
		return nil, err
	}
	if fields.Side == 1 {
		state = state.AfterNullMove()
	}
	if state.Foe == 0 {
		return nil, fmt.Errorf("side to move: %s has no pieces, so cannot have just moved", game.SideName(fields.Side^1))
	}
	grid := checkers.NewGrid(layout.Files, layout.Ranks, rules.ForcedJumps)
	return newBoard(grid, state, fields.HalfmoveClock, 2*(fields.MoveNumber-1)+int(fields.Side), 0), nil
}

// readPieces returns the state with White to move.
func readPieces(layout *game.Diagram) (s checkers.State, err error) {
	for i, cell := range layout.Cells {
		if cell == 0 || cell == game.EmptyCell {
			continue
		}
		square, dark := fromSquare64(uint8(i))
		if !dark {
			return s, fmt.Errorf("board: the piece on %s is on a light square; a1 is dark", game.SquareName(uint8(i)))
		}
		bit := bitboard.Of(square)
		if cell < 'a' {
			s.Own |= bit
		} else {
			s.Foe |= bit
		}
		if cell == 'K' || cell == 'k' {
			s.Kings |= bit
		}
	}
	return s, nil
}

// toSquare64 numbers a square 8*rank+file, and fromSquare64 does the reverse.
func toSquare64(s checkers.Square) uint8 {
	file, rank := checkers.Place(s)
	return uint8(8*rank + file)
}

func fromSquare64(square uint8) (s checkers.Square, dark bool) {
	file, rank := int(square&7), int(square>>3)
	return checkers.At(file, rank), (file+rank)%2 == 0
}

// Diagram describes the position for drawing.
func (b *Board) Diagram() game.Diagram { return b.grid.Diagram(b.top.state) }

// FEN writes the current position.
func (b *Board) FEN() string {
	return fmt.Sprintf("%s - - %d %d", b.grid.FEN(b.top.state), b.top.facts.HalfmoveClock, b.MoveNumber())
}
