package classical

import (
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/eval/internal/terms"
	"github.com/cubist-engine/cubist/internal/bitboard"
)

// How much of an advantage counts, out of terms.Full.
const (
	dead            = 0
	nearlyDead      = 6
	hard            = 16
	oppositeBishops = 30
	fewPawns        = 44 // plus perPawn for each
	perPawn         = 5
)

// winnability returns how much of the stronger side's advantage can be turned into a win.
func (e *Evaluator) winnability(strong, weak *side) int {
	p, minor := e.p, forceOf[chess.Knight]
	if strong.force > 4*minor && strong.force > weak.force+minor {
		return terms.Full
	}
	pawns := p.Men(strong.color, chess.Pawn).Count()
	if e.stockAware {
		pawns = strong.carriers
	}
	switch {
	case pawns == 0 && strong.force <= minor:
		return dead
	case pawns == 0 && strong.force == 2*minor && p.Men(strong.color, chess.Knight).Many():
		return nearlyDead
	case pawns == 0 && strong.force <= weak.force+minor && strong.force <= 4*minor:
		return hard
	case e.stockAware:
		return winnabilityWithoutPromotion(strong, weak)
	case pawns > 0 && strong.force == minor && weak.force == minor && e.bishopsAreOpposite():
		return oppositeBishops
	case pawns > 0 && strong.force <= weak.force+minor:
		return min(fewPawns+perPawn*pawns, terms.Full)
	}
	return terms.Full
}

// winnabilityWithoutPromotion knows that a pawn becomes a piece only if the
// enemy has one to lose. King and pawn against king is a draw.
func winnabilityWithoutPromotion(strong, weak *side) int {
	switch {
	case weak.force > 0 || strong.force > forceOf[chess.Knight]:
		return terms.Full
	case strong.force > 0:
		return hard
	case strong.carriers > 1:
		return nearlyDead
	}
	return dead
}

func (e *Evaluator) bishopsAreOpposite() bool {
	white, black := e.p.Men(chess.White, chess.Bishop), e.p.Men(chess.Black, chess.Bishop)
	return white != 0 && black != 0 && (white&bitboard.Dark == 0) != (black&bitboard.Dark == 0)
}
