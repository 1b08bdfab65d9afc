// Package prover proves that a side of Rubik's Checkers cannot lose.
//
// The defender promises to be inside a region after each of its turns, and the attacker is
// free. The prover starts with the whole region, and deletes each position from which the
// attacker has a move that the defender cannot answer inside what is left. What remains can
// be held for ever, and the draw rules only help. A failure proves nothing. A supplement lists
// further positions that are held, which package solve finds by search.
//
// The positions are in slices, by the two counts of pieces. A slice has a block for each
// placement of the defender's pieces, and a block a row for each choice of their faces. A row has
// a node for each placement of the attacker's pieces, which is a truth table over their faces.
// Either side's move takes the bits of one row to those of another, in a way that many blocks share.
package prover

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/internal/board/game"
)

// Region is what the defender keeps to after each of its turns.
type Region struct {
	// Away is the most pieces off its two home ranks, and Men the most men.
	Away int `json:"away"`
	Men  int `json:"men"`
	// Loss is the most pieces that it may have lost, and Deficit the most that it may be behind.
	Loss      int       `json:"loss"`
	Deficit   int       `json:"deficit"`
	Extension Extension `json:"extension,omitzero"`
}

// Extension lets more pieces be away against Attackers or more, if no more than Far of them are beyond the third rank.
type Extension struct {
	Away      int `json:"away"`
	Far       int `json:"far"`
	Attackers int `json:"attackers"`
}

// allows reports whether the defender may stand so against some number of attackers.
func (r Region) allows(g *geometry, placement set, attackers int) bool {
	away, e := count(placement&^g.homeRanks), r.Extension
	return away <= r.Away || attackers >= e.Attackers && away <= e.Away && count(placement&g.farRanks) <= e.Far
}

// MaxPieces is the most pieces that a side may have, and MaxSquares the most dark squares.
const (
	MaxPieces  = 8
	MaxSquares = 24
)

// String writes a region as Parse reads it.
func (r Region) String() string {
	text := fmt.Sprintf("%d,%d,%d,%d", r.Away, r.Men, r.Loss, r.Deficit)
	if e := r.Extension; e != (Extension{}) {
		text += fmt.Sprintf("+%d,%d,%d", e.Away, e.Far, e.Attackers)
	}
	return text
}

// Parse reads a region such as 3,1,0,0 or 3,1,7,0+4,2,7.
func Parse(text string) (r Region, err error) {
	plain, e := strings.ReplaceAll(text, " ", ""), &r.Extension
	// Whatever is not read to the end is not written back the same.
	_, _ = fmt.Sscanf(plain, "%d,%d,%d,%d+%d,%d,%d", &r.Away, &r.Men, &r.Loss, &r.Deficit, &e.Away, &e.Far, &e.Attackers)
	if r.String() != plain || !r.isValid() {
		return r, fmt.Errorf("region %s is not AWAY,MEN,LOSS,DEFICIT, each from 0 to %d, with or without +AWAY,FAR,ATTACKERS, of whom there is at least 1", game.Quote(text), MaxPieces)
	}
	return r, nil
}

func (r Region) isValid() bool {
	numbers := []int{r.Away, r.Men, r.Loss, r.Deficit, r.Extension.Away, r.Extension.Far, r.Extension.Attackers}
	return (r.Extension == Extension{} || r.Extension.Attackers > 0) && slices.Min(numbers) >= 0 && slices.Max(numbers) <= MaxPieces
}

// Widening lists the regions to try, from the cheapest to the whole game. Losses let a defender that is ahead give a piece back.
func Widening() []Region {
	return []Region{
		{Away: 1, Men: 1}, {Away: 2, Men: 1}, {Away: 3, Men: 1, Loss: 7},
		{Away: 4, Men: 1, Loss: 7}, {Away: 4, Men: 2, Loss: 7},
		{Away: 5, Men: 2, Loss: 7, Deficit: 1}, {Away: 6, Men: 3, Loss: 7, Deficit: 2},
		{Away: MaxPieces, Men: MaxPieces, Loss: MaxPieces, Deficit: MaxPieces},
	}
}
