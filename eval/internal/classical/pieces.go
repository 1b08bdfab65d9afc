package classical

import (
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/bitboard"
)

var (
	// forceOf is a piece's share of the phase: both starting armies make terms.Full.
	forceOf = [8]int{chess.Knight: 3, chess.Bishop: 3, chess.Rook: 5, chess.Queen: 10}
	// menaceOf is the danger of a piece that attacks the king's zone at all.
	menaceOf = [8]int{chess.Knight: 4, chess.Bishop: 3, chess.Rook: 3, chess.Queen: 4}
)

// outpostRanks are the fourth to sixth, for White and for Black.
var outpostRanks = [2]set{0x0000ffffff000000, 0x000000ffffff0000}

// pieces scores a side's knights, bishops, rooks and queens, and maps their attacks.
// Sliders look through friends that slide the same way.
func (e *Evaluator) pieces(us, them *side) {
	p, c, weights := e.p, us.Side&1, &e.weights.Placement
	pawns, queens, rooks := p.Men(c, chess.Pawn), p.Men(c, chess.Queen), p.Men(c, chess.Rook)
	knights, bishops, occupied := p.Men(c, chess.Knight), p.Men(c, chess.Bishop), p.Occupied()
	stuck := pawns & occupied.Forward(c^1)
	room := ^(them.attacks[chess.Pawn] | stuck | bitboard.Of(p.King(c)))

	for men := knights; men != 0; men = men.Rest() {
		e.piece(us, them, chess.Knight, men.First(), bitboard.Knight(men.First()), room)
	}
	for men := bishops; men != 0; men = men.Rest() {
		s := men.First()
		e.piece(us, them, chess.Bishop, s, bitboard.Bishop(s, occupied^queens), room)
		shade := bitboard.Dark ^ (bitboard.Dark>>s&1 - 1)
		us.AddTimes(&weights.BishopOwnPawn, (pawns & shade).Count())
	}
	for men := rooks; men != 0; men = men.Rest() {
		s := men.First()
		e.piece(us, them, chess.Rook, s, bitboard.Rook(s, occupied^queens^rooks), room)
		if file := bitboard.File(s); file&pawns == 0 {
			if file&p.Men(c^1, chess.Pawn) == 0 {
				us.Add(&weights.RookOpenFile)
			} else {
				us.Add(&weights.RookHalfOpen)
			}
		}
	}
	for men := queens; men != 0; men = men.Rest() {
		s := men.First()
		e.piece(us, them, chess.Queen, s, bitboard.Bishop(s, occupied)|bitboard.Rook(s, occupied), room)
	}

	outposts := outpostRanks[c] & us.attacks[chess.Pawn] &^ e.pawns.reach[c^1]
	us.AddTimes(&weights.OutpostByRole[chess.Knight], (knights & outposts).Count())
	us.AddTimes(&weights.OutpostByRole[chess.Bishop], (bishops & outposts).Count())
	us.AddTimes(&weights.MinorShielded, ((knights | bishops).Forward(c) & pawns).Count())
	if bishops&bitboard.Dark != 0 && bishops&^bitboard.Dark != 0 {
		us.Add(&e.weights.Material.BishopPair)
	}
}

// piece scores what every piece has: worth, a square, moves, and an aim at the king.
func (e *Evaluator) piece(us, them *side, role chess.Role, s square, attacks, room set) {
	role &= 7
	weights := e.weights
	us.Add(&weights.Material.ByRole[role])
	us.Add(&weights.Placement.Squares[role][placement(us.Side, s)])
	us.Add(&weights.Mobility.Moves[role][(attacks&room).Count()&31])
	if them.carriers > 0 {
		us.Add(&weights.Stock.LiabilityByRole[role])
	}
	us.force += forceOf[role]
	us.twice |= us.attacks[0] & attacks
	us.attacks[0] |= attacks
	us.attacks[role] |= attacks
	hits := (attacks & them.zone).Count()
	us.pressure += hits + min(hits, 1)*menaceOf[role]
}
