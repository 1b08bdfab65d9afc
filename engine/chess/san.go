package chess

import (
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// SAN writes a legal move in standard algebraic notation; a rotation is h7(Q).
func (b *Board) SAN(m game.Move) string {
	next := *b.top
	next.makeMove(m)
	return string(next.appendCheckMark(b.top.appendSAN(make([]byte, 0, 8), m)))
}

// MakeSAN plays a legal move, and appends its SAN.
func (b *Board) MakeSAN(text []byte, m game.Move) []byte {
	text = b.top.appendSAN(text, m)
	b.Make(m)
	return b.top.appendCheckMark(text)
}

func (p *Position) appendCheckMark(text []byte) []byte {
	switch {
	case p.checkers == 0:
		return text
	case p.kingSteps(^p.colors[p.Side()]) == 0 && p.countMoves() == 0:
		return append(text, '#')
	}
	return append(text, '+')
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
	others := p.Men(p.Side(), role) &^ bitboard.Of(from)
	if others != 0 {
		others = p.legalOrigins(others&attacks(role, to, p.Occupied()), to)
	}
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
