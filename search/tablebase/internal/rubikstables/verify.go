package rubikstables

import (
	"context"
	"fmt"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/internal/sys/parallel"
	"github.com/cubist-engine/cubist/search/tablebase/internal/driver"
)

// Verify implements driver.Solver.
func (ts *Tables) Verify(ctx context.Context, work driver.Work) (entries int64, err error) {
	const chunk = 1 << MaxPieces // a whole number of blocks
	counter := &parallel.Counter{Progress: work.Progress}
	for _, t := range ts.all() {
		counter.Total += int64(len(t.values))
	}
	for _, t := range ts.all() {
		err := parallel.For(ctx, work.Threads, (len(t.values)+chunk-1)/chunk, func() func(int) error {
			vr := newVerifier(ts, t)
			return func(n int) (err error) {
				from, to := n*chunk, min((n+1)*chunk, len(t.values))
				for first := from; first < to && err == nil; first += len(vr.best) {
					err = vr.verifyBlock(first)
				}
				counter.Advance(int64(to - from))
				return err
			}
		})
		if err != nil {
			return counter.Total, err
		}
	}
	return counter.Total, nil
}

// verifier recomputes a block of entries, which differ only in their faces, from their
// successors. It only plays turns forwards, and shares no code with the unmaking of moves.
type verifier struct {
	tables *Tables
	table  *table
	// ranks maps the value after a turn to the turn's rank, for a quiet turn and for a capture.
	ranks [2][256]int8
	// best is the rank of each entry's best turn so far.
	best []int8
	// weights is what a king on each square adds to an index in the block.
	weights [64]uint16
	// offsets pairs entries of the block with their successors.
	offsets []offset
	turns   checkers.Turns
}

type offset struct{ before, after uint16 }

func newVerifier(ts *Tables, t *table) *verifier {
	vr := &verifier{tables: ts, table: t, best: make([]int8, 1<<t.pieces()), offsets: make([]offset, 1<<t.Foe)}
	for v := range 256 {
		vr.ranks[0][v], vr.ranks[1][v] = int8(dtz.Value(v).Before(false).Rank()), int8(dtz.Value(v).Before(true).Rank())
	}
	return vr
}

// verifyBlock checks the block that starts at an index.
func (vr *verifier) verifyBlock(first int) error {
	t, s := vr.table, vr.table.state(first)
	for bit := range t.pieces() {
		vr.weights[t.state(first+1<<bit).Kings.First()&63] = 1 << bit
	}
	for i := range vr.best {
		vr.best[i] = int8(dtz.GameOver.Rank())
	}
	// Which turns are legal does not depend on the opponent's faces.
	for s.Kings = range s.Own.Subsets {
		for _, turn := range vr.tables.Grid.Legal(s, &vr.turns) {
			for kings := range (turn.Jumped & s.Foe).Subsets {
				before := s
				before.Kings |= kings
				vr.tryMove(before, turn)
			}
		}
	}
	for i, rank := range vr.best {
		if have, want := t.values[first+i], dtz.OfRank(int(rank)); have != want {
			return fmt.Errorf("%s: entry %d is %d, but its successors make it %d", headerOf(&vr.tables.Grid, t.Ending).name(), first+i, have, want)
		}
	}
	return nil
}

// tryMove plays a turn with every choice of faces for the enemies that it does not jump, which are men in s.
func (vr *verifier) tryMove(s checkers.State, turn checkers.Turn) {
	ranks := &vr.ranks[0]
	after := s.After(turn)
	best := vr.best
	if s.Captures(turn) {
		ranks = &vr.ranks[1]
	}
	for kings := s.Kings; kings != 0; kings = kings.Rest() {
		best = best[vr.weights[kings.First()&63]:]
	}
	if after.Own == 0 {
		best[0] = max(best[0], ranks[dtz.GameOver])
		return
	}
	t := vr.tables.tableOf(after)
	v, occupied, _ := t.orientationOf(after)
	offsets := vr.offsets[:1]
	for rest := s.Foe &^ turn.Jumped; rest != 0; rest = rest.Rest() {
		king := offset{vr.weights[rest.First()&63], 1 << faceBit(v, occupied, rest.First())}
		for _, o := range offsets {
			offsets = append(offsets, offset{o.before | king.before, o.after | king.after})
		}
	}
	values := t.values[t.indexIn(v, occupied, after):]
	for _, o := range offsets {
		best[o.before] = max(best[o.before], ranks[values[o.after]])
	}
}
