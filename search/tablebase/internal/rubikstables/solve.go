// Package rubikstables solves the endings of Rubik's Checkers by retrograde analysis,
// and stores and probes the results.
//
// The mover is the side to move, and the opponent is the other. A piece's face is
// whether it is a king or a man.
package rubikstables

import (
	"context"
	"math/bits"
	"sync/atomic"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/parallel"
)

// solve fills in a group's tables, a distance at a time. Each distance depends only on those
// before it, so the number of threads changes nothing. It reports progress in entries, twice
// their number in all.
func (ts *Tables) solve(ctx context.Context, tables []*table, threads int, advance func(int64)) error {
	buildStates, unreported := map[*table]*buildState{}, int64(0)
	for _, t := range tables {
		t.values, buildStates[t] = make([]dtz.Value, t.size()), newBuildState(ts, t)
		unreported += int64(t.size())
	}
	for _, b := range buildStates {
		b.reply = buildStates[ts.tables[b.Side^1][b.Foe][b.Own]]
	}
	everySlice := func(work func(w *sliceWorker, number int)) (err error) {
		for i := 0; i < len(tables) && err == nil; i++ {
			b := buildStates[tables[i]]
			err = parallel.For(ctx, threads, len(b.slices.sets), func() func(int) error {
				w := newSliceWorker(b)
				return func(number int) error {
					w.selectSlice(number)
					work(w, number)
					return nil
				}
			})
		}
		return err
	}
	err := everySlice(func(w *sliceWorker, _ int) {
		w.initialize(ts)
		advance(int64(w.size() / len(w.slices.sets)))
	})
	for distance := 1; err == nil && distance <= game.HalfmoveLimit; distance++ {
		var found atomic.Int64
		err = everySlice(func(w *sliceWorker, number int) { found.Add(int64(w.step(number, distance))) })
		if found.Load() == 0 && distance > 1 {
			break
		}
		reported := min(found.Load(), unreported)
		advance(reported)
		unreported -= reported
	}
	if err == nil {
		advance(unreported)
	}
	return err
}

// step solves the slice's states at a distance, and returns their number.
func (w *sliceWorker) step(number, distance int) (found int) {
	dirty, marked := w.dirty[(distance-1)&1][number*w.dirtyWords():][:w.dirtyWords()], false
	for i := range dirty {
		for blocks := dirty[i].Swap(0); blocks != 0; blocks &= blocks - 1 {
			w.markPredecessors(i<<6|bits.TrailingZeros64(blocks), distance-1)
			marked = true
		}
	}
	for block := 0; marked && block < len(w.blocks); block++ {
		found += w.solveCandidates(block, distance)
	}
	return found
}

// markPredecessors unmakes moves from a block's states that were solved in reply at some distance,
// and marks the predecessors as candidates for a win or a loss.
func (w *sliceWorker) markPredecessors(block, distance int) {
	w.selectBlock(block)
	wins, losses := w.readReplies(distance)
	var won, lost uint64
	visit := func(origin checkers.State) {
		// Unmaking starts from men on every lane, so a king on a lane in origin is one that the turn jumped.
		bitIndex := w.bitIndex(origin.Own, origin.Kings)
		men := menAt[bitIndex&(w.width-1)&63]
		w.won.add(bitIndex, won&men)
		w.lost.add(bitIndex, lost&men)
	}
	for i, known := 0, w.block(w.replyWins, block); i < len(known); i++ {
		known[i] |= wins[i]
		for left := wins[i] | losses[i]; left != 0; {
			faces := w.nextRow(i, left)
			left &^= w.rowMask << (faces & 63)
			won = losses.bitsFrom(faces) & w.rowMask
			lost = wins.bitsFrom(faces) & w.rowMask
			w.grid.Predecessors(w.state(faces).AfterNullMove(), &w.turns, visit)
		}
	}
}

// solveCandidates solves those of a block's unsolved candidates that are indeed won or lost, and
// returns their number.
func (w *sliceWorker) solveCandidates(block, distance int) int {
	won := w.block(w.won, block)
	lost := w.block(w.lost, block)
	unsolved := w.block(w.unsolved, block)
	losable := w.block(w.losable, block)
	var marked uint64
	for i := range won {
		won[i] &= unsolved[i]
		lost[i] &= losable[i] & unsolved[i] &^ won[i]
		marked |= won[i] | lost[i]
	}
	if marked == 0 {
		return 0
	}
	w.selectBlock(block)
	for i, left := range lost {
		for lost[i] = 0; left != 0; {
			faces := w.nextRow(i, left)
			lost.add(faces, w.allLose(w.state(faces), left>>(faces&63)&w.rowMask))
			left &^= w.rowMask << (faces & 63)
		}
		unsolved[i] &^= won[i] | lost[i]
	}
	found := w.write(won, dtz.WinIn(distance)) + w.write(lost, dtz.LossIn(distance))
	clear(won)
	clear(lost)
	return found
}

// allLose takes a row's first state and a mask of the row, and returns the states of the mask in
// which every quiet turn loses. It tries the steps first, since they are the likeliest not to lose.
func (w *sliceWorker) allLose(s checkers.State, states uint64) uint64 {
	s.Kings |= w.lanes
	legal := w.grid.Legal(s, &w.turns)
	for i := len(legal) - 1; i >= 0 && states != 0; i-- {
		if s.Captures(legal[i]) {
			continue
		}
		after := s.After(legal[i])
		bitIndex := w.bitIndex(after.Foe, after.Kings^w.lanes)
		jumped := bitIndex & (w.width - 1) & 63
		states &^= menAt[jumped] &^ w.replyWins.bitsFrom(bitIndex-jumped) << jumped
	}
	return states
}
