// Package chess holds the rules of orthodox chess, Chess960 and Cubic Chess on
// one bitboard core, with their notations.
//
// Most programs want package engine, which plays every game through one type.
package chess

import (
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Position is one moment of a game. A move is made on a copy, so taking it back
// is free.
type Position struct {
	facts    game.Facts
	roles    [8]set // by Role; entry 0 is every man
	colors   [2]set
	checkers set // the men that attack the king of the side to move
	pinned   set // the men of the side to move that shield their king
	castling set // the rooks that may still castle
	pawnKey  uint64
	stocks   [2]Stock
	squares  [64]piece
	kings    [2]square
	epSquare square // zero unless an en passant capture is legal
	cubic    bool
}

// Side returns the side to move.
func (p *Position) Side() Color { return p.facts.Side & 1 }

// IsCubic reports whether the position is played by the rules of Cubic Chess.
func (p *Position) IsCubic() bool { return p.cubic }

// Occupied returns the squares of all men.
func (p *Position) Occupied() bitboard.Set { return p.roles[0] }

// Army returns the squares of one side's men.
func (p *Position) Army(c Color) bitboard.Set { return p.colors[c&1] }

// Men returns the squares of one side's men of one role.
func (p *Position) Men(c Color, r Role) bitboard.Set { return p.colors[c&1] & p.roles[r&7] }

// RoleAt returns the role of the man on a square, or zero.
func (p *Position) RoleAt(s bitboard.Square) Role { return p.at(s).role() }

// King returns the square of a side's king.
func (p *Position) King(c Color) bitboard.Square { return p.kings[c&1] & 63 }

// Stock returns a side's stock.
func (p *Position) Stock(c Color) Stock { return p.stocks[c&1] }

// PawnKey returns a hash of the pawns alone.
func (p *Position) PawnKey() uint64 { return p.pawnKey }

func (p *Position) at(s square) piece { return p.squares[s&63] }

func (p *Position) diagonals() set { return p.roles[Bishop] | p.roles[Queen] }

func (p *Position) straights() set { return p.roles[Rook] | p.roles[Queen] }

// attackers returns the men of both sides that attack a square through a given occupancy.
func (p *Position) attackers(s square, occupied set) set {
	return (bitboard.Pawn(White, s)&p.colors[Black]|bitboard.Pawn(Black, s)&p.colors[White])&p.roles[Pawn] |
		bitboard.Knight(s)&p.roles[Knight] | bitboard.King(s)&p.roles[King] |
		bitboard.Bishop(s, occupied)&p.diagonals() | bitboard.Rook(s, occupied)&p.straights()
}

// isAttacked reports whether the side not to move attacks a square.
func (p *Position) isAttacked(s square, occupied set) bool {
	us := p.Side()
	them := p.colors[us^1] & occupied
	return (bitboard.Pawn(us, s)&p.roles[Pawn]|bitboard.Knight(s)&p.roles[Knight]|bitboard.King(s)&p.roles[King]|
		bitboard.Bishop(s, occupied)&p.diagonals()|bitboard.Rook(s, occupied)&p.straights())&them != 0
}

// threats returns every square that the side not to move attacks.
func (p *Position) threats() set { return p.threatsAmong(bitboard.All, p.Occupied()) }

// threatsAmong is threats through a given occupancy. It is complete only for some squares.
func (p *Position) threatsAmong(squares, occupied set) set {
	them := p.Side() ^ 1
	army := p.colors[them]
	attacked := (army & p.roles[Pawn]).PawnAttacks(them) | bitboard.King(p.kings[them])
	for men := army & p.roles[Knight]; men != 0; men = men.Rest() {
		attacked |= bitboard.Knight(men.First())
	}
	for men := army & p.diagonals(); men != 0; men = men.Rest() {
		if bitboard.BishopRays(men.First())&squares != 0 {
			attacked |= bitboard.Bishop(men.First(), occupied)
		}
	}
	for men := army & p.straights(); men != 0; men = men.Rest() {
		if bitboard.RookRays(men.First())&squares != 0 {
			attacked |= bitboard.Rook(men.First(), occupied)
		}
	}
	return attacked
}

// attacks returns the squares that a piece, not a pawn, attacks.
func attacks(r Role, s square, occupied set) set {
	switch r {
	case Knight:
		return bitboard.Knight(s)
	case Bishop:
		return bitboard.Bishop(s, occupied)
	case Rook:
		return bitboard.Rook(s, occupied)
	case Queen:
		return bitboard.Bishop(s, occupied) | bitboard.Rook(s, occupied)
	default:
		return bitboard.King(s)
	}
}

// updateChecks works out all that follows from the men and the side to move.
func (p *Position) updateChecks() {
	us := p.Side()
	king := p.kings[us]
	ours := p.colors[us]
	theirs := p.colors[us^1]
	checkers := (bitboard.Pawn(us, king)&p.roles[Pawn] | bitboard.Knight(king)&p.roles[Knight]) & theirs
	var pinned set
	aimed := (bitboard.BishopRays(king)&p.diagonals() | bitboard.RookRays(king)&p.straights()) & theirs
	for ; aimed != 0; aimed = aimed.Rest() {
		shield := bitboard.Between(king, aimed.First()) & p.Occupied()
		if shield == 0 {
			checkers |= aimed & -aimed
		} else if !shield.Many() {
			pinned |= shield
		}
	}
	p.checkers, p.pinned = checkers, pinned&ours
	p.facts.Forced = checkers != 0
	p.facts.CanNullMove = ours&^(p.roles[Pawn]|p.roles[King]) != 0
	if p.roles[Pawn]|p.straights() == 0 && p.minorsCannotMate() {
		p.facts.Verdict = game.Drawn
	}
}

// minorsCannotMate reports whether no mate can be built from the knights and
// bishops: there is only one, or all are bishops on squares of one colour.
func (p *Position) minorsCannotMate() bool {
	minors := p.roles[Knight] | p.roles[Bishop]
	return !minors.Many() || p.roles[Knight] == 0 && (minors&bitboard.Dark == 0 || minors&^bitboard.Dark == 0)
}
