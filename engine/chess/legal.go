package chess

import (
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// decode returns the legal move with a code, exactly as the generator makes it, or NoMove.
func (p *Position) decode(code game.Code) game.Move {
	want := game.Move(code)
	var m game.Move
	switch {
	case isRotation(want):
		m = p.legalRotation(want.From(), faceOf(want))
	case want.Kind() == castle:
		if _, rooks := p.kingMoves(0); rooks.Has(want.To()) {
			m = p.castlingWith(want.To())
		}
	default:
		m = p.legalStep(want.From(), want.To(), faceOf(want))
	}
	if m.Code() != code {
		return game.NoMove
	}
	return m
}

func (p *Position) castlingWith(rook square) game.Move {
	return newMove(p.kings[p.Side()], rook, castle, pieceOf(p.Side(), King))
}

// pseudoLegalTargets returns the squares that the man on a square could move to if there
// were no such thing as check. Castling is left out.
func (p *Position) pseudoLegalTargets(from square) set {
	man, occupied := p.at(from), p.Occupied()
	c := man.color()
	if man.role() != Pawn {
		return attacks(man.role(), from, occupied) &^ p.colors[c]
	}
	targets := p.colors[c^1]
	if p.epSquare != 0 {
		targets |= bitboard.Of(p.epSquare)
	}
	single := bitboard.Of(from).Forward(c) &^ occupied
	return single | (single&thirdRank(c)).Forward(c)&^occupied | bitboard.Pawn(c, from)&targets
}

// legalStep returns the legal move of one man between two squares, or NoMove.
// The face counts only if the move is a promotion.
func (p *Position) legalStep(from, to square, face Role) game.Move {
	if !p.colors[p.Side()].Has(from) || !p.pseudoLegalTargets(from).Has(to) {
		return game.NoMove
	}
	man := p.at(from)
	switch {
	case man.role() == King:
		if p.kingSteps(bitboard.Of(to)) == 0 {
			return game.NoMove
		}
	case man.role() == Pawn && p.epSquare != 0 && to == p.epSquare:
		if !p.enPassantCapturers(to).Has(from) {
			return game.NoMove
		}
		return newMove(from, to, enPassant, man).WithVictim(uint8(Pawn))
	case !(p.checkMask() & p.pinMask(from)).Has(to):
		return game.NoMove
	case man.role() == Pawn && p.promotionRank().Has(to):
		return p.promotion(from, to, face)
	}
	if victim := p.at(to); victim != 0 {
		return newMove(from, to, plain, man).WithVictim(uint8(victim.role()))
	}
	return newMove(from, to, plain, man)
}
