package search

// recentEvals remembers the last evaluations, each under the top of its key. It
// is small enough to stay in the processor's cache, which the shared table is not.
type recentEvals [1 << 13]uint64

const evalMask = 1<<16 - 1

// evaluate returns the static evaluation of a ply's position.
func (w *worker) evaluate(p *ply) int {
	key := p.facts.Key
	slot := &w.recent[key%uint64(len(w.recent))]
	if (*slot^key)&^evalMask != 0 {
		*slot = key&^evalMask | uint64(uint16(min(max(w.evaluator.Evaluate(w.board), -maxEval), maxEval)))
	}
	return int(int16(*slot))
}
