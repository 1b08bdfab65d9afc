package endings

import (
	"context"
	"math/bits"
	"sync/atomic"

	"github.com/cubist-engine/cubist/internal/checkers"
	"github.com/cubist-engine/cubist/internal/game"
)

// solve fills in a group's tables, a distance at a time. Each distance depends only on those
// before it, so the number of threads changes nothing. It reports progress in entries, twice
// their number in all.
func (ts *Tables) solve(ctx context.Context, tables []*table, threads int, advance func(int64)) error {
	ledgers, unreported := map[*table]*ledger{}, int64(0)
	for _, t := range tables {
		t.values, ledgers[t] = make([]Value, t.size()), newLedger(ts, t)
		unreported += int64(t.size())
	}
	for _, l := range ledgers {
		l.reply = ledgers[ts.tables[l.Side^1][l.Foe][l.Own]]
	}
	everySlab := func(work func(w *slab, number int)) (err error) {
		for i := 0; i < len(tables) && err == nil; i++ {
			l := ledgers[tables[i]]
			err = share(ctx, threads, len(l.slabs.sets), func() func(int) error {
				w := newSlab(l)
				return func(number int) error {
					w.enter(number)
					work(w, number)
					return nil
				}
			})
		}
		return err
	}
	err := everySlab(func(w *slab, _ int) {
		w.seed(ts)
		advance(int64(w.size() / len(w.slabs.sets)))
	})
	for distance := 1; err == nil && distance <= game.ClockLimit; distance++ {
		var found atomic.Int64
		err = everySlab(func(w *slab, number int) { found.Add(int64(w.step(number, distance))) })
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

// step solves the slab's states at a distance, and returns how many they are.
func (w *slab) step(number, distance int) (found int) {
	news, marked := w.news[(distance-1)&1][number*w.newsWords():][:w.newsWords()], false
	for i := range news {
		for blocks := news[i].Swap(0); blocks != 0; blocks &= blocks - 1 {
			w.markOrigins(i<<6|bits.TrailingZeros64(blocks), distance-1)
			marked = true
		}
	}
	for block := 0; marked && block < len(w.blocks); block++ {
		found += w.checkMarks(block, distance)
	}
	return found
}

// markOrigins marks what leads to a block's replies of some distance.
func (w *slab) markOrigins(block, distance int) {
	w.enterBlock(block)
	wins, losses := w.readReplies(distance)
	var won, lost uint64
	visit := func(origin checkers.State) {
		// The lanes held men after the turn, so their kings before it are those that it jumped.
		place := w.place(origin.Own, origin.Kings)
		men := menAt[place&(w.width-1)&63]
		w.won.add(place, won&men)
		w.lost.add(place, lost&men)
	}
	for i, known := 0, w.block(w.replyWins, block); i < len(known); i++ {
		known[i] |= wins[i]
		for left := wins[i] | losses[i]; left != 0; {
			faces := w.nextRow(i, left)
			left &^= w.whole << (faces & 63)
			won, lost = losses.from(faces)&w.whole, wins.from(faces)&w.whole
			w.grid.Origins(w.state(faces).Passed(), &w.turns, visit)
		}
	}
}

// checkMarks solves the marked states of a block that are open and really won or lost, and
// returns how many they are.
func (w *slab) checkMarks(block, distance int) int {
	won, lost, open, fallible := w.block(w.won, block), w.block(w.lost, block), w.block(w.open, block), w.block(w.fallible, block)
	var marked uint64
	for i := range won {
		won[i] &= open[i]
		lost[i] &= fallible[i] & open[i] &^ won[i]
		marked |= won[i] | lost[i]
	}
	if marked == 0 {
		return 0
	}
	w.enterBlock(block)
	for i, left := range lost {
		for lost[i] = 0; left != 0; {
			faces := w.nextRow(i, left)
			lost.add(faces, w.allLose(w.state(faces), left>>(faces&63)&w.whole))
			left &^= w.whole << (faces & 63)
		}
		open[i] &^= won[i] | lost[i]
	}
	found := w.write(won, winIn(distance)) + w.write(lost, lossIn(distance))
	clear(won)
	clear(lost)
	return found
}

// allLose takes a row's first state, and returns those of some states of the row in which every
// turn that captures nothing loses. It tries the steps first, since they are the likeliest to hold.
func (w *slab) allLose(s checkers.State, states uint64) uint64 {
	s.Kings |= w.lanes
	legal := w.grid.Legal(s, &w.turns)
	for i := len(legal) - 1; i >= 0 && states != 0; i-- {
		if s.Captures(legal[i]) {
			continue
		}
		after := s.After(legal[i])
		place := w.place(after.Foe, after.Kings^w.lanes)
		jumped := place & (w.width - 1) & 63
		states &^= menAt[jumped] &^ w.replyWins.from(place-jumped) << jumped
	}
	return states
}
