package chess

import (
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// SAN writes a legal move in standard algebraic notation; a rotation is h7(Q).
func (b *Board) SAN(m game.Move) string {
	text := b.top.appendSAN(make([]byte, 0, 8), m)
	next := *b.top
	next.makeMove(m)
	switch {
	case next.checkers == 0:
	case next.countMoves() == 0:
		text = append(text, '#')
	default:
		text = append(text, '+')
	}
	return string(text)
}

func (p *Position) appendSAN(text []byte, m game.Move) []byte {
	from := m.From()
	to := m.To()
	role := p.at(m.From()).role()
	switch {
	case m.Kind() == castle && to > from:
		return append(text, "O-O"...)
	case m.Kind() == castle:
		return append(text, "O-O-O"...)
	case isRotation(m):
		return append(game.AppendSquare(text, to), '(', faceOf(m).letter(), ')')
	case role != Pawn:
		text = p.appendDisambiguation(append(text, role.letter()), from, to)
	case isCapture(m):
		text = append(text, 'a'+from&7)
	}
	if isCapture(m) {
		text = append(text, 'x')
	}
	text = game.AppendSquare(text, to)
	if isPromotion(m) {
		text = append(text, '=', faceOf(m).letter())
	}
	return text
}

// appendDisambiguation writes the origin's file, rank or both, if another piece
// of the same kind can move to the same square.
func (p *Position) appendDisambiguation(text []byte, from, to square) []byte {
	role := p.at(from).role()
	others := p.legalOrigins(p.Men(p.Side(), role)&attacks(role, to, p.Occupied())&^bitboard.Of(from), to)
	switch {
	case others == 0:
		return text
	case others&bitboard.File(from) == 0:
		return append(text, 'a'+from&7)
	case others&bitboard.Rank(from) == 0:
		return append(text, '1'+from>>3)
	}
	return game.AppendSquare(text, from)
}

// legalOrigins returns which of some men can legally move to a square.
func (p *Position) legalOrigins(men set, to square) set {
	for rest := men; rest != 0; rest = rest.Rest() {
		if p.legalStep(rest.First(), to, Queen) == game.NoMove {
			men ^= rest & -rest
		}
	}
	return men
}
