package chess

import (
	"github.com/cubist-engine/cubist/internal/bitboard"
	"github.com/cubist-engine/cubist/internal/game"
)

// countMoves returns the number of legal moves without listing them.
func (p *Position) countMoves() int {
	us, occupied, answers := p.Side(), p.Occupied(), p.answers()
	ours := p.colors[us]
	targets := answers &^ ours

	single, double := p.pawnPushes(answers)
	west, east := p.pawnCaptures(answers)
	n := (single | double | west).Count() + east.Count()
	if promoting := p.promotionRank(); (single|west|east)&promoting != 0 {
		n += 3 * (((single | west) & promoting).Count() + (east & promoting).Count())
	}
	if p.passant != 0 {
		n += p.enPassantCapturers(p.passant).Count()
	}
	for men := ours & p.roles[Knight] &^ p.pinned; men != 0; men = men.Rest() {
		n += (bitboard.Knight(men.First()) & targets).Count()
	}
	for men := ours & p.diagonals(); men != 0; men = men.Rest() {
		n += (bitboard.Bishop(men.First(), occupied) & targets & p.leash(men.First())).Count()
	}
	for men := ours & p.straights(); men != 0; men = men.Rest() {
		n += (bitboard.Rook(men.First(), occupied) & targets & p.leash(men.First())).Count()
	}
	n += p.kingSteps(^ours).Count() + p.castlingRooks().Count()
	if p.canRotate() {
		n += p.countRotations()
	}
	return n
}

// countFrame is the room for one ply of countLeaves.
type countFrame struct {
	next Position
	list game.List
}

// countLeaves counts the legal move sequences that are one ply longer than it has frames.
func (p *Position) countLeaves(frames []countFrame) uint64 {
	list, next := &frames[0].list, &frames[0].next
	list.Len = 0
	p.tactical(list)
	p.quiet(list)
	var leaves uint64
	for _, ranked := range list.All() {
		*next = *p
		next.play(ranked.Move())
		if len(frames) == 1 {
			leaves += uint64(next.countMoves())
		} else {
			leaves += next.countLeaves(frames[1:])
		}
	}
	return leaves
}
