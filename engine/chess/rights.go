package chess

import "github.com/cubist-engine/cubist/internal/board/bitboard"

// CanCastle reports whether either side still has a right to castle.
func (p *Position) CanCastle() bool { return p.castling != 0 }

// CastlingRights returns the rooks that may still castle.
func (p *Position) CastlingRights() bitboard.Set { return p.castling }

// MayCapture is false only if the side to move has no capture. It is quick when the other side has few men.
func (p *Position) MayCapture() bool {
	us := p.Side()
	for men := p.colors[us^1] &^ p.roles[King]; men != 0; men = men.Rest() {
		if p.attackers(men.First(), p.Occupied())&p.colors[us] != 0 {
			return true
		}
	}
	return p.epSquare != 0
}

// EnPassant returns the square on which a capture en passant is legal, or zero.
func (p *Position) EnPassant() bitboard.Square { return p.epSquare }
