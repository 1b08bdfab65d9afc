package endings

import (
	"context"
	"fmt"

	"github.com/cubist-engine/cubist/internal/checkers"
)

// Verify checks every entry against its successors. As every win must lead to a
// nearer one, that proves the tables right. It returns the entries checked.
func (ts *Tables) Verify(ctx context.Context, threads int, progress Progress) (entries int64, err error) {
	const chunk = 1 << MaxPieces // a whole number of blocks
	m := &meter{progress: progress}
	for _, t := range ts.all() {
		m.total += int64(len(t.values))
	}
	for _, t := range ts.all() {
		err := share(ctx, threads, (len(t.values)+chunk-1)/chunk, func() func(int) error {
			a := newAuditor(ts, t)
			return func(n int) (err error) {
				from, to := n*chunk, min((n+1)*chunk, len(t.values))
				for first := from; first < to && err == nil; first += len(a.best) {
					err = a.check(first)
				}
				m.advance(int64(to - from))
				return err
			}
		})
		if err != nil {
			return m.total, err
		}
	}
	return m.total, nil
}

// auditor works out a block of entries, which differ only in their faces, from their
// successors. It only plays turns forwards, and uses nothing of the ledgers.
type auditor struct {
	tables *Tables
	table  *table
	// worth is the rank of a turn by the value after it, without a capture and with one.
	worth [2][256]int8
	// best is the rank of each entry's best turn so far.
	best []int8
	// weights is what a king on each square adds to an index in the block.
	weights [64]uint16
	// offsets pairs entries of the block with their successors.
	offsets []offset
	turns   checkers.Turns
}

type offset struct{ before, after uint16 }

func newAuditor(ts *Tables, t *table) *auditor {
	a := &auditor{tables: ts, table: t, best: make([]int8, 1<<t.pieces()), offsets: make([]offset, 1<<t.Foe)}
	for v := range 256 {
		a.worth[0][v], a.worth[1][v] = int8(Value(v).Before(false).Rank()), int8(Value(v).Before(true).Rank())
	}
	return a
}

// check checks the block that starts at an index.
func (a *auditor) check(first int) error {
	t, s := a.table, a.table.state(first)
	for bit := range t.pieces() {
		a.weights[t.state(first+1<<bit).Kings.First()&63] = 1 << bit
	}
	for i := range a.best {
		a.best[i] = int8(Over.Rank())
	}
	// Which turns are legal does not depend on the waiting side's faces.
	for s.Kings = range choices(s.Own) {
		for _, turn := range a.tables.Grid.Legal(s, &a.turns) {
			for kings := range choices(turn.Jumped & s.Foe) {
				before := s
				before.Kings |= kings
				a.try(before, turn)
			}
		}
	}
	for i, rank := range a.best {
		if have, want := t.values[first+i], ranked(int(rank)); have != want {
			return fmt.Errorf("%s: entry %d is %d, but its successors make it %d", headerOf(&a.tables.Grid, t.Ending).name(), first+i, have, want)
		}
	}
	return nil
}

// try plays a turn with every choice of faces for the enemies that it does not jump, which are men in s.
func (a *auditor) try(s checkers.State, turn checkers.Turn) {
	worth, after, best := &a.worth[0], s.After(turn), a.best
	if s.Captures(turn) {
		worth = &a.worth[1]
	}
	for kings := s.Kings; kings != 0; kings = kings.Rest() {
		best = best[a.weights[kings.First()&63]:]
	}
	if after.Own == 0 {
		best[0] = max(best[0], worth[Over])
		return
	}
	t := a.tables.tableOf(after)
	v, occupied, _ := t.viewOf(after)
	offsets := a.offsets[:1]
	for rest := s.Foe &^ turn.Jumped; rest != 0; rest = rest.Rest() {
		king := offset{a.weights[rest.First()&63], 1 << v.faceBit(occupied, rest.First())}
		for _, o := range offsets {
			offsets = append(offsets, offset{o.before | king.before, o.after | king.after})
		}
	}
	values := t.values[t.indexIn(v, occupied, after):]
	for _, o := range offsets {
		best[o.before] = max(best[o.before], worth[values[o.after]])
	}
}
