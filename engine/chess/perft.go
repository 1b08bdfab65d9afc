package chess

import (
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// countMoves returns the number of legal moves without listing them.
func (p *Position) countMoves() int {
	us := p.Side()
	occupied := p.Occupied()
	checkMask := p.checkMask()
	ours := p.colors[us]
	targets := checkMask &^ ours

	single, double := p.pawnPushes(checkMask)
	west, east := p.pawnCaptures(checkMask)
	n := (single | double | west).Count() + east.Count()
	if promoting := p.promotionRank(); (single|west|east)&promoting != 0 {
		n += 3 * (((single | west) & promoting).Count() + (east & promoting).Count())
	}
	if p.epSquare != 0 {
		n += p.enPassantCapturers(p.epSquare).Count()
	}
	for men := ours & p.roles[Knight] &^ p.pinned; men != 0; men = men.Rest() {
		n += (bitboard.Knight(men.First()) & targets).Count()
	}
	for men := ours & p.diagonals(); men != 0; men = men.Rest() {
		n += (bitboard.Bishop(men.First(), occupied) & targets & p.pinMask(men.First())).Count()
	}
	for men := ours & p.straights(); men != 0; men = men.Rest() {
		n += (bitboard.Rook(men.First(), occupied) & targets & p.pinMask(men.First())).Count()
	}
	steps, rooks := p.kingMoves(^ours)
	n += steps.Count() + rooks.Count()
	if p.canRotate() {
		n += p.countRotations()
	}
	return n
}

// perftFrame is the room for one ply of perft.
type perftFrame struct {
	next Position
	list game.List
}

// perft counts the legal move sequences that are one ply longer than it has frames.
func (p *Position) perft(frames []perftFrame) uint64 {
	list, next := &frames[0].list, &frames[0].next
	list.Len = 0
	p.tactical(list)
	p.quiet(list)
	if len(frames) == 1 {
		return p.countReplies(list, next)
	}
	var leaves uint64
	for _, ranked := range list.All() {
		*next = *p
		next.makeMove(ranked.Move())
		leaves += next.perft(frames[1:])
	}
	return leaves
}

// countReplies adds up the replies to some moves. A quiet move that touches no square that
// matters to the opponent leaves it the replies that it would have after a null move.
func (p *Position) countReplies(list *game.List, next *Position) (leaves uint64) {
	sensitive, afterNullMove := [8]set{}, uint64(0)
	if p.checkers == 0 {
		*next = *p
		next.nullMove()
		afterNullMove = uint64(next.countMoves())
		next.findSensitiveSquares(&sensitive)
	}
	for _, ranked := range list.All() {
		m := ranked.Move()
		if touched := bitboard.Of(m.From()) | bitboard.Of(m.To()); p.checkers == 0 && m.Kind() == plain && !m.IsTactical() && touched&sensitive[piece(m.Piece()).role()] == 0 {
			leaves += afterNullMove
			continue
		}
		*next = *p
		next.makeMove(m)
		leaves += uint64(next.countMoves())
	}
	return leaves
}

// findSensitiveSquares finds, for each role, the squares that an enemy man can neither leave
// nor enter without perhaps changing how many moves the side to move has.
func (p *Position) findSensitiveSquares(byRole *[8]set) {
	us, king := p.Side(), p.kings[p.Side()]
	ours := p.colors[us]
	theirs := p.colors[us^1]
	occupied := p.Occupied()
	pawns := p.Men(us, Pawn)
	pushes := pawns.Forward(us)
	forAll := pushes | pushes.Beside() | (pushes & thirdRank(us)).Forward(us)
	for men := ours & p.diagonals(); men != 0; men = men.Rest() {
		forAll |= bitboard.Bishop(men.First(), occupied)
	}
	for men := ours & p.straights(); men != 0; men = men.Rest() {
		forAll |= bitboard.Rook(men.First(), occupied)
	}

	// These are the squares whose safety matters: the king's, and those that it could step to or castle over.
	critical := bitboard.King(king)&^ours | bitboard.Of(king)
	for rooks := p.castling & ours; rooks != 0; rooks = rooks.Rest() {
		if bitboard.Between(king, rooks.First())&ours == 0 {
			_, rookTo := castlingEnds(king, rooks.First())
			critical |= kingsPath(king, rooks.First())
			forAll |= bitboard.Between(king, rooks.First()) | bitboard.Between(rooks.First(), rookTo) | bitboard.Of(rookTo)
		}
	}
	// A slider may pin through one man, and castling in Chess960 uncovers the squares behind the rook.
	seenThrough := occupied &^ bitboard.Of(king) &^ (p.castling & ours)
	var leaps, diagonals, straights, steps set
	for rest := critical; rest != 0; rest = rest.Rest() {
		s := rest.First()
		leaps, steps = leaps|bitboard.Knight(s), steps|bitboard.King(s)
		diagonals |= bitboard.Bishop(s, seenThrough)
		straights |= bitboard.Rook(s, seenThrough)
		for aimed := (bitboard.BishopRays(s)&p.diagonals() | bitboard.RookRays(s)&p.straights()) & theirs; aimed != 0; aimed = aimed.Rest() {
			forAll |= bitboard.Between(s, aimed.First())
		}
	}
	diagonals |= bitboard.Bishop(king, theirs)
	straights |= bitboard.Rook(king, theirs)
	forAll |= critical
	byRole[Pawn] = forAll | critical.PawnAttacks(us) | pawns.Beside()
	byRole[Knight], byRole[King] = forAll|leaps, forAll|steps
	byRole[Bishop] = forAll | diagonals
	byRole[Rook] = forAll | straights
	byRole[Queen] = forAll | diagonals | straights
}
