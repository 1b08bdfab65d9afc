package chesseval

import (
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// material is what one side has. In Cubic Chess a pawn counts as the best stocked
// piece that is left for it.
type material struct {
	color                                  chess.Color
	pawns, knights, bishops, rooks, queens int
	// bishopPair is set if it has, or can get, bishops on both colours.
	bishopPair bool
}

func materialOf(p *chess.Position, c chess.Color) material {
	bishops := p.Men(c, chess.Bishop)
	m := material{color: c, pawns: p.Men(c, chess.Pawn).Count()}
	count := func(role chess.Role) int {
		rotated := min(p.Stock(c).Count(role), m.pawns)
		m.pawns -= rotated
		return p.Men(c, role).Count() + rotated
	}
	m.queens = count(chess.Queen)
	m.rooks = count(chess.Rook)
	m.bishops = count(chess.Bishop)
	m.knights = count(chess.Knight)
	m.bishopPair = m.bishops > 1 && coversBothColours(bishops, p.Men(c, chess.Pawn), m.bishops > bishops.Count(), c)
	// A second bishop of one colour is no help, so that pawn would rather be a knight.
	if rotatesBishop := m.bishops > bishops.Count(); rotatesBishop && m.bishops > 1 && !m.bishopPair && m.knights == 0 && p.Stock(c).Count(chess.Knight) > 0 {
		m.bishops--
		m.knights++
	}
	return m
}

// coversBothColours reports whether two or more bishops, some of which may be yet to be rotated, can stand on both
// colours. A pawn chooses its colour by stepping forward, so one on the last rank has no choice.
func coversBothColours(bishops, pawns set, rotates bool, c chess.Color) bool {
	if rotates {
		if pawns&^bitboard.Rank(relative(c, 56)) != 0 {
			return true
		}
		bishops |= pawns
	}
	return bishops&bitboard.Dark != 0 && bishops&^bitboard.Dark != 0
}

func (m *material) minors() int { return m.knights + m.bishops }

// pieces returns their worth in pawns.
func (m *material) pieces() int { return 3*m.minors() + 5*m.rooks + 9*m.queens }

// canForceMate reports whether the pieces beat a bare king.
func (m *material) canForceMate() bool {
	return m.queens+m.rooks > 0 || m.bishopPair || m.knights > 0 && m.bishops > 0 || m.knights > 2
}

// CanWin is false of a side that cannot mate at all, and of pieces that cannot force it on a bare king.
func CanWin(board game.Board, side chess.Color) bool {
	b := board.(*chess.Board)
	p := b.Position()
	us := materialOf(p, side)
	return b.HasMatingMaterial(side) && (p.Army(side^1).Many() || us.pawns > 0 || us.canForceMate())
}

// startingMaterial is the worth of both armies, in pawns.
const startingMaterial = 78

// Material returns the share of the starting material that both sides have between them, up to 1.
func Material(board game.Board) float64 {
	p := board.(*chess.Board).Position()
	white, black := materialOf(p, chess.White), materialOf(p, chess.Black)
	return min(float64(white.pawns+white.pieces()+black.pawns+black.pieces())/startingMaterial, 1)
}
