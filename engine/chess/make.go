package chess

import (
	"github.com/cubist-engine/cubist/internal/bitboard"
	"github.com/cubist-engine/cubist/internal/game"
)

// play makes a legal move.
func (p *Position) play(m game.Move) {
	us, from, to := p.Side(), m.From(), m.To()
	mover, lands := p.at(from), piece(m.Piece())
	p.handOver()
	p.lift(mover, from)
	switch kind := m.Kind(); {
	case kind == castle:
		rook := pieceOf(us, Rook)
		p.lift(rook, to)
		kingTo, rookTo := castlingEnds(from, to)
		p.put(rook, rookTo)
		to = kingTo
	case kind == enPassant:
		p.lift(pieceOf(us^1, Pawn), to-pawnStep(us))
	case kind >= rotate:
		p.unstock(us, lands.role())
	case isCapture(m):
		victim := p.at(to)
		p.toggle(victim, to)
		p.facts.Clock = 0
		if p.cubic && victim.role() != Pawn {
			p.stock(us, victim.role())
		}
	}
	p.put(lands, to)

	touched := bitboard.Of(from) | bitboard.Of(to)
	switch mover.role() {
	case Pawn:
		p.facts.Clock = 0
		if from^to == 16 {
			p.offerEnPassant(from + pawnStep(us))
		}
	case King:
		p.kings[us] = to
		touched |= homeRank(us)
	}
	if lost := p.castling & touched; lost != 0 {
		p.toggleCastling(lost)
	}
	p.settle()
}

// pass gives the turn away.
func (p *Position) pass() {
	p.handOver()
	p.settle()
}

// handOver does what every turn does.
func (p *Position) handOver() {
	if p.passant != 0 {
		p.facts.Key ^= zobrist.passant[p.passant&7]
		p.passant = 0
	}
	p.facts.Key ^= zobrist.black
	p.facts.Side ^= 1
	p.facts.Clock++
}

// offerEnPassant records the square that a pawn has just skipped, but only if
// the side to move can legally capture there: otherwise the position repeats
// the one without the right.
func (p *Position) offerEnPassant(skipped square) {
	if p.enPassantCapturers(skipped) != 0 {
		p.passant = skipped
		p.facts.Key ^= zobrist.passant[skipped&7]
	}
}

// enPassantCapturers returns the pawns that can legally capture on a skipped
// square. Two pawns leave one rank at once, so each capture is tried in full.
func (p *Position) enPassantCapturers(skipped square) set {
	us := p.Side()
	var legal set
	for pawns := bitboard.Pawn(us^1, skipped) & p.Men(us, Pawn); pawns != 0; pawns = pawns.Rest() {
		pawn := pawns & -pawns
		occupied := p.Occupied() ^ pawn ^ bitboard.Of(skipped) ^ bitboard.Of(skipped-pawnStep(us))
		if !p.isAttacked(p.kings[us], occupied) {
			legal |= pawn
		}
	}
	return legal
}
