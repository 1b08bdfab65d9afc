package chesseval

import (
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

// Levels of danger to a king.
const (
	weakSquareDanger   = 2 // beside the king, attacked, and defended by nothing else
	safeCheckDanger    = 7 // for each role that can check without being taken
	rotationDanger     = 5 // for each face that a pawn can turn to with check
	safeRotationDanger = 5 // more, if that pawn cannot be taken
	noQueenRelief      = 10
)

// shelter scores the king's square and the pawns on its file and the two beside it.
func (e *Evaluator) shelter(c chess.Color) weight {
	king, weights := e.p.King(c), &e.weights.King
	sum := e.weights.Placement.Squares[chess.King][placement(c, king)]
	ours, theirs := e.p.Men(c, chess.Pawn), e.p.Men(c^1, chess.Pawn)
	if c == chess.Black {
		ours, theirs = ours.Flip(), theirs.Flip()
	}
	front := bitboard.All << (relative(c, king) & 56)
	middle := min(max(king&7, 1), 6)
	for file := middle - 1; file <= middle+1; file++ {
		// The first square of an empty set is 0, the rank that stands for no pawn.
		span := front & bitboard.File(file)
		sum += weights.Shelter[inward(file)][(ours&span).First()>>3]
		sum += weights.Storm[inward(file)][(theirs&span).First()>>3]
	}
	return sum
}

// kingSafety scores the danger to a side's king from pieces, and from pawns
// that can become pieces where they stand.
func (e *Evaluator) kingSafety(us, them *side) (sum weight) {
	p, king := e.p, e.p.King(us.color)
	diagonal := bitboard.Bishop(king, p.Occupied())
	straight := bitboard.Rook(king, p.Occupied())
	leaps := bitboard.Knight(king)
	weak := them.attacks[0] &^ us.twice & (^us.attacks[0] | us.attacks[chess.King] | us.attacks[chess.Queen])
	unguarded := ^us.attacks[0] | weak&them.twice
	safe := unguarded &^ p.Army(them.color)

	safeChecks := bitboard.Some(leaps&them.attacks[chess.Knight]&safe) + bitboard.Some(diagonal&them.attacks[chess.Bishop]&safe) +
		bitboard.Some(straight&them.attacks[chess.Rook]&safe) + bitboard.Some((diagonal|straight)&them.attacks[chess.Queen]&safe)
	danger := them.kingAttack + (them.attacks[0] & us.zone).Count() +
		weakSquareDanger*(weak&us.attacks[chess.King]).Count() + safeCheckDanger*safeChecks
	if e.stockAware {
		pawns := p.Men(them.color, chess.Pawn)
		checks := [8]set{chess.Knight: leaps, diagonal, straight, diagonal | straight}
		for faces := set(them.faces); faces != 0; faces = faces.Rest() {
			checkers := checks[faces.First()&7] & pawns
			danger += rotationDanger*bitboard.Some(checkers) + safeRotationDanger*bitboard.Some(checkers&(unguarded|weak))
		}
		near := &e.weights.King.NearPawn[bitboard.Some(set(them.faces))]
		one := us.attacks[chess.King]
		wide := one | one.Beside()
		sum += near[0].Times((pawns & one).Count())
		sum += near[1].Times((pawns & (wide | wide<<8 | wide>>8) &^ one).Count())
	}
	if p.Men(them.color, chess.Queen) == 0 && them.faces&(1<<chess.Queen) == 0 {
		danger -= noQueenRelief
	}
	return sum + e.weights.King.Danger[min(max(danger, 0), dangerLevels-1)]
}

// mopUp brings the king up against one that has no pieces. With a bishop and a
// knight, mate needs a corner of the bishop's colour.
func (e *Evaluator) mopUp(us, them *side) (sum weight) {
	prey := e.p.King(them.color)
	sum += e.weights.King.Hunt.Times(7 - bitboard.Distance(e.p.King(us.color), prey))
	bishops := e.p.Men(us.color, chess.Bishop)
	if us.phase == phaseOf[chess.Bishop]+phaseOf[chess.Knight] && bishops.Count() == 1 {
		if bishops&bitboard.Dark == 0 {
			prey ^= 7
		}
		offDiagonal := int(prey&7+prey>>3) - 7
		sum += e.weights.King.Corner.Times(max(offDiagonal, -offDiagonal))
	}
	return sum
}
