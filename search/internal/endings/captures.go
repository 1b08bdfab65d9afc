package endings

import (
	"math/bits"

	"github.com/cubist-engine/cubist/internal/checkers"
)

// seed solves the slab's states that are over or decided by their captures, from the smaller tables.
func (w *slab) seed(ts *Tables) {
	over, won, lost := w.found[0], w.found[1], w.found[2]
	for block := range w.blocks {
		w.enterBlock(block)
		clear(over)
		clear(won)
		clear(lost)
		for faces := 0; faces < 1<<w.pieces(); faces += w.width {
			s := w.state(faces)
			if !w.grid.CanMove(s) {
				over.add(faces, w.whole)
				continue
			}
			wins, draws, quiet := w.tryCaptures(ts, s)
			won.add(faces, wins)
			lost.add(faces, w.whole&^(wins|draws|quiet))
			w.block(w.open, block).add(faces, (draws|quiet)&^wins)
			w.block(w.fallible, block).add(faces, quiet&^(wins|draws))
		}
		w.write(over, Over)
		w.write(won, winIn(1))
		w.write(lost, lossIn(1))
	}
}

// tryCaptures takes a row's first state. It returns those of the row that a capture wins and, of
// the others, those that one draws and those that have a turn that captures nothing.
func (w *slab) tryCaptures(ts *Tables, s checkers.State) (wins, draws, quiet uint64) {
	if forced := w.grid.Jumps(s, &w.turns); !forced && w.grid.CanStep(s) {
		quiet = w.whole
	}
	for _, turn := range w.turns.All() {
		jumped := turn.Jumped & w.lanes
		lanes := menAt[w.foeFaces(jumped)&63] & w.whole
		// Each choice of kings among the jumped leads to another block.
		for kings := range choices(jumped) {
			before, states := s, lanes<<(w.foeFaces(kings)&63)&^wins
			if before.Kings |= kings; !before.Captures(turn) {
				quiet |= states
			} else if states != 0 {
				won, drawn := w.probeRow(ts, before.After(turn), jumped, states)
				wins, draws = wins|won, draws|drawn
			}
		}
	}
	return wins, draws, quiet
}

// probeRow returns which of some states of a row a capture wins, and which it draws. It takes
// the state after it, with men on the lanes that were not jumped.
func (w *slab) probeRow(ts *Tables, after checkers.State, jumped checkers.Set, states uint64) (wins, draws uint64) {
	if after.Own == 0 {
		return states, 0
	}
	t := ts.tableOf(after)
	v, occupied, _ := t.viewOf(after)
	var order shuffle
	for bit, square := range w.squares[:min(w.Foe, mostLanes)] {
		order.send(bit, uint16(^jumped>>square&1)<<v.faceBit(occupied, square))
	}
	for values := t.values[t.indexIn(v, occupied, after):]; states != 0; states &= states - 1 {
		value := values[order.of(bits.TrailingZeros64(states)&63)]
		if value.IsLoss() {
			wins |= states & -states
		}
		if value == Draw {
			draws |= states & -states
		}
	}
	return wins, draws
}
