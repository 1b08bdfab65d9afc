package retrograde

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/sys/memory"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/search/internal/parallel"
)

// buildOrder lists the groups of endings with up to some pieces in all and on a side.
// Each comes after those that its captures lead to.
func (ts *Tables) buildOrder(pieces, perSide int) (groups [][]Ending) {
	for total := 2; total <= min(pieces, ts.Grid.Playable.Count()); total++ {
		for fewer := max(1, total-perSide); fewer <= total/2; fewer++ {
			groups = append(groups, ts.group(total-fewer, fewer))
		}
	}
	return groups
}

const (
	// buildStateBytes is the memory that a buildState takes for each entry.
	buildStateBytes = 0.4
	// diskBytes is the size of an entry on disk, with its share of the checksums.
	diskBytes = 1.01
)

// Build solves every ending of up to some pieces that is not in a folder yet,
// and writes each as it is finished. No side has more pieces than it starts with.
func Build(ctx context.Context, dir string, grid checkers.Grid, pieces, threads int, progress parallel.Progress) error {
	if pieces < 2 || pieces > MaxPieces {
		return fmt.Errorf("%d pieces is not from 2 to %d", pieces, MaxPieces)
	}
	ts, start := New(grid), grid.Start()
	groups := ts.buildOrder(pieces, max(start.Own.Count(), start.Foe.Count()))
	missing := func(e Ending) bool {
		_, err := os.Stat(ts.path(dir, e))
		return err != nil
	}
	work, err := ts.checkResources(dir, groups, missing)
	if err != nil {
		return err
	}
	// Each set has its own lock, so that one folder can take several builds at once.
	// A complete set is only read, and may be in a read-only folder.
	if unlock, err := store.Lock(filepath.Join(dir, grid.FileName())); err == nil {
		defer unlock()
	} else if work > 0 {
		return err
	}
	counter := &parallel.Counter{Total: 2 * int64(work), Progress: progress}
	for _, group := range groups {
		tables := make([]*table, len(group))
		for i, e := range group {
			tables[i] = ts.add(e)
		}
		if !slices.ContainsFunc(group, missing) {
			if err := forEachTable(tables, func(t *table) error { return cmp.Or(ts.open(dir, t), t.check()) }); err != nil {
				return fmt.Errorf("%w; delete it to have it built again", err)
			}
			continue
		}
		if err := forEachTable(tables, func(t *table) error { return format.Check(ts.path(dir, t.Ending)) }); err != nil {
			return err
		}
		if err := ts.solve(ctx, tables, threads, counter.Advance); err != nil {
			return err
		}
		if err := forEachTable(tables, func(t *table) error { return ts.write(dir, t) }); err != nil {
			return err
		}
		// No later table depends on one of the greatest size, so its memory can be freed.
		if group[0].pieces() == pieces {
			for _, t := range tables {
				t.values = nil
			}
		}
		debug.FreeOSMemory()
	}
	return nil
}

// checkResources refuses a build that cannot fit, makes its folder, and returns the entries to solve.
func (ts *Tables) checkResources(dir string, groups [][]Ending, missing func(Ending) bool) (work float64, err error) {
	var kept, peak float64
	for _, group := range groups {
		var entries float64
		for _, e := range group {
			entries += ts.entries(e)
		}
		if slices.ContainsFunc(group, missing) {
			work += entries
		}
		if peak = max(peak, kept+entries*(1+buildStateBytes)); group[0].pieces() < groups[len(groups)-1][0].pieces() {
			kept += entries
		}
	}
	if err := memory.Check(int(min(peak, 1<<60))); err != nil {
		return 0, fmt.Errorf("the build cannot fit in memory: %w", err)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return 0, err
	}
	if free, known := store.FreeSpace(dir); known && work*diskBytes > float64(free) {
		return 0, fmt.Errorf("the build cannot fit on disk: it may need %.0f MB, and %s has %d MB free", work*diskBytes/(1<<20), dir, free>>20)
	}
	return work, nil
}
