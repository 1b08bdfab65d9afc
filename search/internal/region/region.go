// Package region proves that a side of Rubik's Checkers cannot lose. It imports the
// game's bitboard core, internal/sys, and packages blockfile, parallel and regioncheck.
//
// The defender promises to be inside a region after each of its turns, and the attacker is
// free. The prover starts with the whole region, and deletes each position from which the
// attacker has a move that the defender cannot answer inside what is left. What remains can
// be held for ever, and the draw rules only help. A failure proves nothing.
//
// The positions are in slices, by the two counts of pieces. A slice has a block for each
// placement of the defender's pieces, and a block a row for each choice of their faces. A row has
// a node for each placement of the attacker's pieces, which is a truth table over their faces.
// Either side's move takes the bits of one row to those of another, in a way that many blocks share.
package region

import (
	"fmt"
	"strings"

	"github.com/cubist-engine/cubist/internal/board/game"
)

// Region is what the defender keeps to after each of its turns.
type Region struct {
	// Away is the most pieces off its two home ranks, and Men the most men.
	Away int `json:"away"`
	Men  int `json:"men"`
	// Loss is the most pieces that it may have lost, and Deficit the most that it may be behind.
	Loss    int `json:"loss"`
	Deficit int `json:"deficit"`
}

// MaxPieces is the most pieces that a side may have, and MaxSquares the most dark squares.
const (
	MaxPieces  = 8
	MaxSquares = 24
)

// String writes a region as Parse reads it.
func (r Region) String() string { return fmt.Sprintf("%d,%d,%d,%d", r.Away, r.Men, r.Loss, r.Deficit) }

// Parse reads a region such as 3,1,0,0.
func Parse(text string) (r Region, err error) {
	plain := strings.ReplaceAll(text, " ", "")
	_, err = fmt.Sscanf(plain, "%d,%d,%d,%d", &r.Away, &r.Men, &r.Loss, &r.Deficit)
	if err != nil || r.String() != plain || !r.isValid() {
		return r, fmt.Errorf("region %s is not AWAY,MEN,LOSS,DEFICIT, each from 0 to %d", game.Quote(text), MaxPieces)
	}
	return r, nil
}

func (r Region) isValid() bool {
	return min(r.Away, r.Men, r.Loss, r.Deficit) >= 0 && max(r.Away, r.Men, r.Loss, r.Deficit) <= MaxPieces
}

// Widening lists the regions to try, from the cheapest to the whole game. Losses add only small slices, and let a defender that is ahead give a piece back.
func Widening() []Region {
	return []Region{
		{1, 1, 0, 0}, {2, 1, 0, 0}, {3, 1, 0, 0}, {4, 1, 7, 0}, {4, 2, 7, 0},
		{5, 2, 7, 1}, {6, 3, 7, 2}, {MaxPieces, MaxPieces, MaxPieces, MaxPieces},
	}
}
