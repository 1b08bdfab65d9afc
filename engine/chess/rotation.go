package chess

import (
	"math/bits"

	"github.com/cubist-engine/cubist/internal/board/game"
)

// canRotate reports whether the side to move has a stock and is free to use it.
// A rotation moves nothing, so it neither answers a check nor breaks a pin.
func (p *Position) canRotate() bool { return p.stocks[p.Side()] != 0 && p.checkers == 0 }

// forcingRotations returns the pawns whose rotation to a face is tactical, which are those that give check.
// Any other rotation can wait, and the evaluation already counts the stock.
func (p *Position) forcingRotations(face Role) set {
	us := p.Side()
	return p.Men(us, Pawn) & attacks(face, p.kings[us^1], p.Occupied())
}

func (p *Position) rotation(s square, face Role) game.Move {
	return newMove(s, s, withFace(rotate, face), pieceOf(p.Side(), face))
}

func (p *Position) tacticalRotations(list *game.List) {
	for face := Knight; face <= Queen; face++ {
		if p.stocks[p.Side()].Count(face) == 0 {
			continue
		}
		for pawns := p.forcingRotations(face); pawns != 0; pawns = pawns.Rest() {
			// A capture may be gone next turn and a rotation will not, so it ranks low.
			list.Add(p.rotation(pawns.First(), face).WithVictim(0), boardValues[face]/8)
		}
	}
}

func (p *Position) quietRotations(list *game.List) {
	for face := Knight; face <= Queen; face++ {
		if p.stocks[p.Side()].Count(face) == 0 {
			continue
		}
		for pawns := p.Men(p.Side(), Pawn) &^ p.forcingRotations(face); pawns != 0; pawns = pawns.Rest() {
			list.Add(p.rotation(pawns.First(), face), 0)
		}
	}
}

// countRotations returns how many rotations a side that can rotate has.
func (p *Position) countRotations() int {
	// Adding 127 to each count carries into its top bit unless the count is zero.
	faces := bits.OnesCount32((uint32(p.stocks[p.Side()]) + 0x7f7f7f7f) & 0x80808080)
	return faces * p.Men(p.Side(), Pawn).Count()
}

// legalRotation returns the rotation of a square to a face, or NoMove.
func (p *Position) legalRotation(s square, face Role) game.Move {
	us := p.Side()
	switch {
	case !p.canRotate() || !face.stockable() || p.at(s) != pieceOf(us, Pawn) || p.stocks[us].Count(face) == 0:
		return game.NoMove
	case p.forcingRotations(face).Has(s):
		return p.rotation(s, face).WithVictim(0)
	}
	return p.rotation(s, face)
}
