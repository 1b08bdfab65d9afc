package search

import "github.com/cubist-engine/cubist/internal/game"

const (
	correctionSize = 1 << 12
	// correctionUnit is the counter points in one centipawn.
	correctionUnit = 128
	// correctionRate is the counter points learned for each centipawn of error and ply of depth.
	correctionRate = 2
	// fadeClock is the halfmove clock at which an evaluation would have faded to nothing.
	fadeClock = 220
)

// correction learns how far the static evaluation is from the search's result
// in positions that share a pattern, such as their pawns, or their last move.
type correction struct {
	byPattern [game.Patterns][correctionSize][2]counter
	byMove    pieceTo
}

func (c *correction) counters(p *ply) [game.Patterns + 1]*counter {
	f := p.facts
	return [...]*counter{
		&c.byPattern[0][f.Pattern[0]%correctionSize][f.Side&1],
		&c.byPattern[1][f.Pattern[1]%correctionSize][f.Side&1],
		&c.byPattern[2][f.Pattern[2]%correctionSize][f.Side&1],
		&c.byMove[pieceSquare(p.parent.move)],
	}
}

func (w *worker) evaluate() int { return min(max(w.evaluator.Evaluate(w.board), -maxEval), maxEval) }

// corrected returns a raw evaluation with its learned error removed, and faded
// as the draw by the clock comes near.
func (w *worker) corrected(p *ply, raw int) int {
	c := w.correction.counters(p)
	learned := int(*c[0]) + int(*c[1]) + int(*c[2]) + int(*c[3])
	return raw*(fadeClock-int(p.facts.Clock))/fadeClock + learned*w.tuning.CorrectionShare/(100*correctionUnit)
}

func (w *worker) learnError(p *ply, score, depth int) {
	bonus := min(max((score-p.eval)*depth*correctionRate, -counterLimit/4), counterLimit/4)
	for _, c := range w.correction.counters(p) {
		c.push(bonus)
	}
}
