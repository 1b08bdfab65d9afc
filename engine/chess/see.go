package chess

import (
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// pieceValues gives centipawns by Role.
type pieceValues [8]int

var (
	// boardValues is what taking a man wins.
	boardValues = pieceValues{Pawn: 100, Knight: 330, Bishop: 330, Rook: 520, Queen: 980}
	// stockedValues adds what the capturer wins by turning a pawn into the piece.
	stockedValues = pieceValues{Pawn: 130, Knight: 520, Bishop: 520, Rook: 860, Queen: 1720}
)

// captureValues returns what a side wins by its captures. In Cubic a piece counts
// twice, if the capturer has a pawn to rotate.
func (p *Position) captureValues(c Color) *pieceValues {
	if p.cubic && p.Men(c, Pawn) != 0 {
		return &stockedValues
	}
	return &boardValues
}

// see reports whether a move wins at least threshold when both sides then
// capture on its square, least man first, for as long as it pays them.
func (p *Position) see(m game.Move, threshold int) bool {
	if m.Kind() == castle {
		return threshold <= 0
	}
	us := p.Side()
	to := m.To()
	standing := piece(m.Piece()).role()
	captureValues := [2]*pieceValues{p.captureValues(White), p.captureValues(Black)}
	// balance is the mover's gain over the threshold if the exchange stops here.
	balance := captureValues[us][m.Victim()] - threshold
	if m.Kind() >= promote {
		balance += boardValues[standing] - boardValues[Pawn]
	}
	if balance < 0 || balance >= captureValues[us^1][standing] {
		return balance >= 0
	}

	occupied := p.Occupied() &^ bitboard.Of(m.From())
	if m.Kind() == enPassant {
		occupied &^= bitboard.Of(to - pawnStep(us))
	}
	attackers := p.attackers(to, occupied)
	// From here balance is that of the side that captured last, and is not negative.
	for side := us ^ 1; ; side ^= 1 {
		attackers &= occupied
		own := attackers & p.colors[side&1]
		if own == 0 {
			return side != us
		}
		least := Pawn
		for own&p.roles[least&7] == 0 {
			least++
		}
		if least == King && attackers != own {
			return side != us
		}
		balance = captureValues[side&1][standing&7] - balance - 1
		if balance < 0 {
			return side != us
		}
		standing = least
		own &= p.roles[least&7]
		occupied ^= own & -own
		attackers |= bitboard.Bishop(to, occupied)&p.diagonals() | bitboard.Rook(to, occupied)&p.straights()
	}
}
