package search

import "github.com/cubist-engine/cubist/internal/board/game"

// evalCache remembers the last evaluations, each under the top of its key. It
// is small enough to stay in the processor's cache, which the TT is not.
type evalCache [1 << 13]uint64

const evalMask = 1<<16 - 1

// evaluate returns the static evaluation of a frame's position.
func (w *worker) evaluate(p *frame) int {
	key := p.facts.Key
	slot := &w.evalCache[key%uint64(len(w.evalCache))]
	if (*slot^key)&^evalMask != 0 {
		*slot = key&^evalMask | uint64(uint16(min(max(w.evaluator.Evaluate(w.board), -maxEval), maxEval)))
	}
	return int(int16(*slot))
}

// normalise turns one of the search's scores into one to report.
func (w *worker) normalise(score int) Score {
	if n, ok := w.evaluator.(game.Normaliser); ok && !isDecisive(score) {
		score = min(max(n.Normalise(score), -maxEval), maxEval)
	}
	return Score(score)
}
