package rubikstables

import (
	"math/bits"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/dtz"
)

// initialize solves the slice's states in which the game is over or a capture decides, by probing the smaller tables.
func (w *sliceWorker) initialize(ts *Tables) {
	over := w.scratch[0]
	won := w.scratch[1]
	lost := w.scratch[2]
	for block := range w.blocks {
		w.selectBlock(block)
		clear(over)
		clear(won)
		clear(lost)
		for faces := 0; faces < 1<<w.pieces(); faces += w.width {
			s := w.state(faces)
			if !w.grid.CanMove(s) {
				over.add(faces, w.rowMask)
				continue
			}
			wins, draws, quiet := w.tryCaptures(ts, s)
			won.add(faces, wins)
			lost.add(faces, w.rowMask&^(wins|draws|quiet))
			w.block(w.unsolved, block).add(faces, (draws|quiet)&^wins)
			w.block(w.losable, block).add(faces, quiet&^(wins|draws))
		}
		w.write(over, dtz.GameOver)
		w.write(won, dtz.WinIn(1))
		w.write(lost, dtz.LossIn(1))
	}
}

// tryCaptures takes a row's first state, and returns masks of the row: the states with a winning capture,
// those with a drawing capture, and those with a quiet turn. The last two are exact only outside the first.
func (w *sliceWorker) tryCaptures(ts *Tables, s checkers.State) (wins, draws, quiet uint64) {
	if forced := w.grid.Jumps(s, &w.turns); !forced && w.grid.CanStep(s) {
		quiet = w.rowMask
	}
	for _, turn := range w.turns.All() {
		jumped := turn.Jumped & w.lanes
		lanes := menAt[w.foeFaces(jumped)&63] & w.rowMask
		// Each choice of kings among the jumped pieces leads to a different block.
		for kings := range (jumped).Subsets {
			before, states := s, lanes<<(w.foeFaces(kings)&63)&^wins
			before.Kings |= kings
			if !before.Captures(turn) {
				quiet |= states
			} else if states != 0 {
				won, drawn := w.probeRow(ts, before.After(turn), jumped, states)
				wins, draws = wins|won, draws|drawn
			}
		}
	}
	return wins, draws, quiet
}

// probeRow returns the states of a row for which one capture wins, and those for which it draws.
// after is the state after the capture, with men on the lanes that were not jumped.
func (w *sliceWorker) probeRow(ts *Tables, after checkers.State, jumped checkers.Set, states uint64) (wins, draws uint64) {
	if after.Own == 0 {
		return states, 0
	}
	t := ts.tableOf(after)
	v, occupied, _ := t.orientationOf(after)
	var order bitPermutation
	for bit, square := range w.squares[:min(w.Foe, maxLanes)] {
		order.set(bit, uint16(^jumped>>square&1)<<faceBit(v, occupied, square))
	}
	for values := t.values[t.indexIn(v, occupied, after):]; states != 0; states &= states - 1 {
		value := values[order.apply(bits.TrailingZeros64(states)&63)]
		if value.IsLoss() {
			wins |= states & -states
		}
		if value == dtz.Draw {
			draws |= states & -states
		}
	}
	return wins, draws
}
