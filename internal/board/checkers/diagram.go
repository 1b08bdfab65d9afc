package checkers

import (
	"fmt"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Diagram returns what stands on each square.
func (g *Grid) Diagram(s State) game.Diagram {
	diagram := game.Diagram{Files: g.Files, Ranks: g.Ranks, Letters: "KM"}
	if s.Side == 1 {
		s = s.AfterNullMove()
	}
	for squares := g.Playable; squares != 0; squares = squares.Rest() {
		bit, cell := squares&-squares, byte(game.EmptyCell)
		if bit&(s.Own|s.Foe) != 0 {
			cell = "MKmk"[2*bitboard.Some(bit&s.Foe)+bitboard.Some(bit&s.Kings)]
		}
		file, rank := Place(squares.First())
		diagram.Cells[8*rank+file] = cell
	}
	return diagram
}

// FEN returns the first two fields of a position's FEN: its pieces, and the side to move.
func (g *Grid) FEN(s State) string {
	diagram := g.Diagram(s)
	return fmt.Sprintf("%s %c", diagram.AppendBoard(nil), "wb"[s.Side])
}
