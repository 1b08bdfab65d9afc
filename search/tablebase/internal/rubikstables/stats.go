package rubikstables

import (
	"fmt"

	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/search/tablebase/internal/driver"
)

// Stats implements driver.Solver.
func (ts *Tables) Stats() (all []driver.Stats, err error) {
	if err := ts.Check(); err != nil {
		return nil, err
	}
	for _, t := range ts.all() {
		if t.Side != 0 {
			continue
		}
		var counts [256]int64
		run := len(t.owners) << t.pieces()
		for slot, set := range t.placements.sets {
			images := int64(1)
			if mirror := ts.symmetry.mirrored[0]; mirror != nil && mirror.Dense(ts.symmetry.plain[0].Sparse(set)) != set {
				images = 2
			}
			for _, v := range t.values[slot*run:][:run] {
				counts[v] += images
			}
		}
		stats := driver.Stats{Name: fmt.Sprintf("%dv%d", t.Own, t.Foe), White: t.Own, Black: t.Foe, Draws: counts[dtz.Draw]}
		for i, count := range counts {
			if v := dtz.Value(i); count > 0 && v != dtz.Draw {
				stats.Longest = max(stats.Longest, v.Plies())
				if v.IsWin() {
					stats.Wins += count
				} else {
					stats.Losses += count
				}
			}
		}
		all = append(all, stats)
	}
	return all, nil
}
