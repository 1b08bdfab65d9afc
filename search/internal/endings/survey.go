package endings

import (
	"context"
	"fmt"

	"github.com/cubist-engine/cubist/internal/checkers"
)

// Verify checks every entry against its successors. As every win must lead to a
// nearer one, that proves the tables right. It returns the entries checked.
func (ts *Tables) Verify(ctx context.Context, threads int, progress Progress) (entries int64, err error) {
	m := &meter{progress: progress}
	for _, t := range ts.all() {
		m.total += int64(len(t.values))
	}
	return m.total, sweep(ctx, max(threads, 1), ts.all(), func(t *table, from, to int, turns *checkers.Turns) error {
		for index := from; index < to; index++ {
			if want := ts.derive(t.state(index), turns); t.values[index] != want {
				return fmt.Errorf("%s: entry %d is %d, but its successors make it %d", headerOf(&ts.Grid, t.Ending).name(), index, t.values[index], want)
			}
		}
		m.advance(int64(to - from))
		return nil
	})
}

// Tally counts an ending's results, with no symmetry removed.
type Tally struct {
	Ending
	Wins, Draws, Losses int64
	// Longest is the greatest distance of any entry.
	Longest int
}

// Tallies counts each ending with White to move.
func (ts *Tables) Tallies() (tallies []Tally) {
	for _, t := range ts.all() {
		if t.Side != 0 {
			continue
		}
		var counts [256]int64
		run := len(t.owners) << t.pieces()
		for slot, set := range t.placements.sets {
			images := int64(1)
			if mirror := ts.symmetry.mirrored[0]; mirror != nil && mirror.dense(ts.symmetry.plain[0].spread(set)) != set {
				images = 2
			}
			for _, v := range t.values[slot*run:][:run] {
				counts[v] += images
			}
		}
		tally := Tally{Ending: t.Ending, Draws: counts[Draw]}
		for i, count := range counts {
			if v := Value(i); count > 0 && v != Draw {
				tally.Longest = max(tally.Longest, v.Plies())
				if v.IsWin() {
					tally.Wins += count
				} else {
					tally.Losses += count
				}
			}
		}
		tallies = append(tallies, tally)
	}
	return tallies
}
