package chesseval

import (
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

var (
	// phaseOf is a piece's share of the phase: both starting armies make terms.Full.
	phaseOf = [8]int{chess.Knight: 3, chess.Bishop: 3, chess.Rook: 5, chess.Queen: 10}
	// kingAttackWeights is the danger of a piece that attacks the king's zone at all.
	kingAttackWeights = [8]int{chess.Knight: 5, chess.Bishop: 4, chess.Rook: 4, chess.Queen: 6}
)

// outpostRanks are the fourth to sixth, for White and for Black.
var outpostRanks = [2]set{0x0000ffffff000000, 0x000000ffffff0000}

// pieces scores a side's knights, bishops, rooks and queens, and maps their attacks.
// Sliders look through friends that slide the same way.
func (e *Evaluator) pieces(us, them *side) weight {
	p := e.p
	c := us.color & 1
	weights := &e.weights.Placement
	pawns := p.Men(c, chess.Pawn)
	queens := p.Men(c, chess.Queen)
	rooks := p.Men(c, chess.Rook)
	knights := p.Men(c, chess.Knight)
	bishops := p.Men(c, chess.Bishop)
	occupied := p.Occupied()
	stuck := pawns & occupied.Forward(c^1)
	mobilityArea := ^(them.attacks[chess.Pawn] | stuck | bitboard.Of(p.King(c)))
	outposts := outpostRanks[c] & us.attacks[chess.Pawn] &^ e.pawns.reach[c^1]

	sum := e.role(us, them, chess.Knight, knights, occupied, mobilityArea) +
		e.role(us, them, chess.Bishop, bishops, occupied^queens, mobilityArea) +
		e.role(us, them, chess.Rook, rooks, occupied^queens^rooks, mobilityArea) +
		e.role(us, them, chess.Queen, queens, occupied, mobilityArea)

	unblocked, contested := rooks&^e.pawns.files(c), e.pawns.files(c^1)
	dark := bitboard.Some(bishops & bitboard.Dark)
	light := bitboard.Some(bishops &^ bitboard.Dark)
	return sum +
		weights.RookOpenFile.Times((unblocked &^ contested).Count()) +
		weights.RookHalfOpen.Times((unblocked & contested).Count()) +
		weights.BishopOwnPawn.Times((pawns & (bitboard.Dark&-set(dark) | -set(light)&^bitboard.Dark)).Count()) +
		e.weights.Material.BishopPair.Times(dark&light) +
		weights.OutpostByRole[chess.Knight].Times(bitboard.Some(knights&outposts)) +
		weights.OutpostByRole[chess.Bishop].Times(bitboard.Some(bishops&outposts)) +
		weights.MinorShielded.Times(((knights | bishops).Forward(c) & pawns).Count())
}

// role scores what every piece has: worth, a square, moves, and an aim at the king.
func (e *Evaluator) role(us, them *side, role chess.Role, men, occupied, mobilityArea set) (sum weight) {
	role &= 7
	us.attacks[role] = 0
	if men == 0 {
		return 0
	}
	weights, count := e.weights, men.Count()
	us.phase += phaseOf[role] * count
	sum = (weights.Material.ByRole[role] + weights.Stock.LiabilityByRole[role].Times(min(them.carriers, 1))).Times(count)
	squares := &weights.Placement.Squares[role]
	mobility := &weights.Mobility.Moves[role]
	fold := &psqtIndex[us.color&1]
	for ; men != 0; men = men.Rest() {
		var attacks set
		switch s := men.First(); role {
		case chess.Knight:
			attacks = bitboard.Knight(s)
		case chess.Bishop:
			attacks = bitboard.Bishop(s, occupied)
		case chess.Rook:
			attacks = bitboard.Rook(s, occupied)
		default:
			attacks = bitboard.Bishop(s, occupied) | bitboard.Rook(s, occupied)
		}
		us.twice |= us.attacks[0] & attacks
		us.attacks[0] |= attacks
		us.attacks[role] |= attacks
		us.kingAttack += bitboard.Some(attacks&them.zone) * kingAttackWeights[role]
		sum += squares[fold[men.First()]&31] + mobility[(attacks&mobilityArea).Count()&31]
	}
	return sum
}
