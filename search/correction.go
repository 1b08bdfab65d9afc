package search

import "github.com/cubist-engine/cubist/internal/board/game"

const (
	correctionSize = 1 << 12
	// correctionUnit is the history points in one centipawn.
	correctionUnit = 128
	// fadeClock is the halfmove clock at which an evaluation would have faded to nothing.
	fadeClock = 220
	// Only maxFaded of a lead fades. The TT ignores the clock, so with more its old
	// scores would look better than any progress.
	maxFaded = 300
)

// correctionHistory learns how far the static evaluation is from the search's result
// in positions that share a partial key, such as their pawns, or their last move.
type correctionHistory struct {
	byKey  [game.NumPartialKeys][correctionSize][2]historyEntry
	byMove pieceTo
	// byTwoMoves is by a hash of the last two.
	byTwoMoves [1 << 14]historyEntry
}

func (c *correctionHistory) ofKey(f *game.Facts, i int) *historyEntry {
	return &c.byKey[i][f.PartialKeys[i]%correctionSize][f.Side&1]
}

func (c *correctionHistory) ofMove(p *frame) *historyEntry {
	return &c.byMove[pieceSquare(p.parent.move)]
}

func (c *correctionHistory) ofTwoMoves(p *frame) *historyEntry {
	return &c.byTwoMoves[uint32(pieceSquare(p.parent.parent.move)*pieceSquares+pieceSquare(p.parent.move))*0x9e3779b1>>18]
}

// corrected returns a raw evaluation with its learned error removed, and faded
// as the draw by the clock comes near.
//
// A known draw, which is exactly zero, has no error to learn. Nor has a won position,
// where only small differences in the evaluation show the way to mate.
func (w *worker) corrected(p *frame, raw int) int {
	c, f := &w.correctionHistory, p.facts
	faded := raw - min(max(raw, -maxFaded), maxFaded)*int(f.HalfmoveClock)/fadeClock
	if raw == draw || max(raw, -raw) > game.DecisiveLead {
		return faded
	}
	learned := int(*c.ofKey(f, 0)) + int(*c.ofKey(f, 1)) + int(*c.ofKey(f, 2)) + int(*c.ofMove(p))
	return faded + (learned*w.params.CorrectionWeight+int(*c.ofTwoMoves(p))*w.params.ContinuationCorrectionWeight)/(100*correctionUnit)
}

func (w *worker) updateCorrectionHistory(p *frame, score, depth int) {
	bonus := min(max((score-p.eval)*depth*w.params.CorrectionRate/100, -maxHistory/4), maxHistory/4)
	for i := range game.NumPartialKeys {
		w.correctionHistory.ofKey(p.facts, i).update(bonus)
	}
	w.correctionHistory.ofMove(p).update(bonus)
	w.correctionHistory.ofTwoMoves(p).update(bonus)
}
