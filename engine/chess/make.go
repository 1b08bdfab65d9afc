package chess

import (
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// makeMove makes a legal move.
func (p *Position) makeMove(m game.Move) {
	us := p.Side()
	from := m.From()
	to := m.To()
	mover, lands := p.at(from), piece(m.Piece())
	p.switchSide()
	p.remove(mover, from)
	switch kind := m.Kind(); {
	case kind == castle:
		rook := pieceOf(us, Rook)
		p.remove(rook, to)
		kingTo, rookTo := castlingEnds(from, to)
		p.put(rook, rookTo)
		to = kingTo
	case kind == enPassant:
		p.remove(pieceOf(us^1, Pawn), to-pawnStep(us))
	case kind >= rotate:
		p.unstock(us, lands.role())
	case isCapture(m):
		victim := p.at(to)
		p.toggle(victim, to)
		p.facts.HalfmoveClock = 0
		if p.cubic && victim.role() != Pawn {
			p.stock(us, victim.role())
		}
	}
	p.put(lands, to)

	touched := bitboard.Of(from) | bitboard.Of(to)
	switch mover.role() {
	case Pawn:
		p.facts.HalfmoveClock = 0
		if from^to == 16 {
			p.setEnPassant(from + pawnStep(us))
		}
	case King:
		p.kings[us] = to
		touched |= homeRank(us)
	}
	if lost := p.castling & touched; lost != 0 {
		p.toggleCastling(lost)
	}
	p.updateChecks()
}

// nullMove gives the turn away.
func (p *Position) nullMove() {
	p.switchSide()
	p.updateChecks()
}

// switchSide does what every turn does.
func (p *Position) switchSide() {
	if p.epSquare != 0 {
		p.facts.Key ^= zobrist.epSquare[p.epSquare&7]
		p.epSquare = 0
	}
	p.facts.Key ^= zobrist.black
	p.facts.Side ^= 1
	p.facts.HalfmoveClock++
}

// setEnPassant records the square that a pawn has just skipped, but only if
// the side to move can legally capture there: otherwise the position repeats
// the one without the right.
func (p *Position) setEnPassant(skipped square) {
	if p.enPassantCapturers(skipped) != 0 {
		p.epSquare = skipped
		p.facts.Key ^= zobrist.epSquare[skipped&7]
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
