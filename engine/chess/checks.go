package chess

import (
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Checks replaces a list's contents with the legal moves that may give check.
// It keeps castling, en passant and promotions unexamined, as they are rare.
func (b *Board) Checks(list *game.List) {
	p := b.top
	us, occupied := p.Side(), p.Occupied()
	king := p.kings[us^1]
	diagonal := bitboard.Bishop(king, occupied)
	straight := bitboard.Rook(king, occupied)
	checkSquares := [8]set{Pawn: bitboard.Pawn(us^1, king), Knight: bitboard.Knight(king), Bishop: diagonal, Rook: straight, Queen: diagonal | straight}
	var discoverers set
	sliders := p.colors[us] & (p.diagonals()&bitboard.BishopRays(king) | p.straights()&bitboard.RookRays(king))
	for ; sliders != 0; sliders = sliders.Rest() {
		if blockers := bitboard.Between(king, sliders.First()) & occupied; !blockers.Many() {
			discoverers |= blockers
		}
	}
	list.Len = 0
	p.tactical(list)
	p.quiet(list)
	kept := list.Moves[:0]
	for _, scored := range list.All() {
		m := scored.Move()
		if checkSquares[piece(m.Piece()).role()].Has(m.To()) || !isRotation(m) && (m.Kind() != plain || discoverers.Has(m.From())) {
			kept = append(kept, scored)
		}
	}
	list.Len = len(kept)
}
