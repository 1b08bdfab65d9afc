package chesseval

import (
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/eval/internal/terms"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

// How much of an advantage counts in the classical evaluation, out of terms.Full.
const (
	oppositeBishops = 30
	fewPawns        = 44 // plus perPawn for each
	perPawn         = 5
)

// scaleFactor returns how much of the stronger side's advantage can be turned into a win.
func (e *Evaluator) scaleFactor(strong, weak *side) int {
	p, minor := e.p, phaseOf[chess.Knight]
	if strong.phase > 4*minor && strong.phase > weak.phase+minor {
		return terms.Full
	}
	pawns := p.Men(strong.color, chess.Pawn).Count()
	if e.stockAware {
		pawns = strong.carriers
	}
	switch {
	case pawns == 0 && strong.phase <= minor && weak.phase > 0 && p.Men(strong.color, chess.Pawn) != 0:
		// A pawn with a minor piece in stock may yet win a better piece to turn into.
		return scaleHard
	case pawns == 0 && strong.phase <= minor:
		_, scale := mateNeedsHelp(p, strong.color)
		return scale
	case pawns == 0 && strong.phase == 2*minor && p.Men(strong.color, chess.Knight).Many():
		return scaleNearlyDraw
	case pawns == 0 && strong.phase <= weak.phase+minor && strong.phase <= 4*minor:
		return scaleHard
	case e.stockAware:
		return e.scaleFactorWithoutPromotion(strong, weak)
	case pawns > 0 && strong.phase == minor && weak.phase == minor && e.bishopsAreOpposite():
		return oppositeBishops
	case pawns > 0 && strong.phase <= weak.phase+minor:
		return min(fewPawns+perPawn*pawns, terms.Full)
	}
	return terms.Full
}

// scaleFactorWithoutPromotion knows that a pawn becomes a piece only if the
// enemy has one to lose. King and pawn against king is a draw.
func (e *Evaluator) scaleFactorWithoutPromotion(strong, weak *side) int {
	switch {
	case weak.phase > 0 || strong.phase > phaseOf[chess.Knight]:
		return terms.Full
	case strong.phase > 0:
		return scaleHard
	case strong.carriers > 1:
		return scaleNearlyDraw
	}
	_, scale := mateNeedsHelp(e.p, strong.color)
	return scale
}

func (e *Evaluator) bishopsAreOpposite() bool {
	white := e.p.Men(chess.White, chess.Bishop)
	black := e.p.Men(chess.Black, chess.Bishop)
	return white != 0 && black != 0 && (white&bitboard.Dark == 0) != (black&bitboard.Dark == 0)
}
