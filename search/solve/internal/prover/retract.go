package prover

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/sys/parallel"
)

// retraction says when following deletions back takes over from sweeping.
type retraction struct {
	// words is how many a sweep gets through in the time that it takes to follow one deletion back.
	words int
	// growth is how far the deletions in hand may outgrow the number at which it took over, as a factor, before sweeping resumes.
	growth int
}

// listDeletions lists what a block is about to lose, until the sweep has deleted too much to follow back.
func (w *sweeper) listDeletions(block int) {
	held, deleted := w.slice.block(block), []int(nil)
	room := int(w.room.Load())
	for p := 0; p < held.planes() && len(deleted) <= room; p++ {
		from, gone := held.plane(p), w.lost.plane(p)
		for word := range held.rowWords {
			for lane, was := range from.words[word*from.stride:][:from.stride] {
				for lost := was & gone.words[word*gone.stride+lane]; lost != 0; lost &= lost - 1 {
					deleted = append(deleted, 64*(block*w.slice.blockWords+held.wordOf(lanes*p+lane, word))+bits.TrailingZeros64(lost))
				}
			}
		}
	}
	w.deleted[block] = deleted
	w.room.Add(-int64(len(deleted)))
}

// retractAll follows the last sweep's deletions back one at a time, and those that they lead to,
// and reports whether that came to an end. It gives up if they grow to more than a limit.
func (s *solving) retractAll(ctx context.Context, threads, limit int) (ended bool, err error) {
	const batch = 256
	var states []checkers.State
	for _, bit := range slices.Concat(s.deleted...) {
		states = append(states, s.stateAt(s.slice, bit))
	}
	for len(states) > 0 && len(states) <= limit && err == nil {
		next := make([][]checkers.State, (len(states)+batch-1)/batch)
		err = parallel.For(ctx, threads, len(next), func() func(int) error {
			r := &retractor{Sets: s.Sets}
			return func(i int) error {
				for _, state := range states[batch*i : min(batch*(i+1), len(states))] {
					s.grid.Predecessors(state, &r.replies, r.lookAgainAt)
				}
				next[i], r.deleted = r.deleted, nil
				return nil
			}
		})
		states = slices.Concat(next...)
	}
	return len(states) == 0 && err == nil, err
}

// retractor is one thread's part in following deletions back.
type retractor struct {
	*Sets
	replies, answers, attacks checkers.Turns
	deleted                   []checkers.State
}

// lookAgainAt deletes all that leads to a position with the defender to move, if that has no answer left.
func (r *retractor) lookAgainAt(state checkers.State) {
	if r.armies[state.Own.Count()][state.Foe.Count()].blockOf[r.index.rank(r.Dense(state.Own))] < 0 || r.hasAnswer(state, &r.answers) {
		return
	}
	r.grid.Predecessors(state, &r.attacks, func(before checkers.State) {
		c, bit := r.locate(before)
		if c == nil {
			return
		}
		if word, mask := &c.words[bit/64], uint64(1)<<(bit%64); *word&mask != 0 && atomic.AndUint64(word, ^mask)&mask != 0 {
			r.deleted = append(r.deleted, before)
		}
	})
}
