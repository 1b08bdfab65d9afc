package rubikstables

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/cubist-engine/cubist/search/tablebase/internal/driver"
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

// Files implements driver.Solver. No side has more pieces than it starts with.
func (ts *Tables) Files(pieces int) (files []string, err error) {
	if pieces < 2 || pieces > MaxPieces {
		return nil, fmt.Errorf("%d pieces is not from 2 to %d", pieces, MaxPieces)
	}
	start := ts.Grid.Start()
	for _, group := range ts.buildOrder(pieces, max(start.Own.Count(), start.Foe.Count())) {
		files = append(files, ts.fileNames(group)...)
	}
	return files, nil
}

// Group implements driver.Solver.
func (ts *Tables) Group(file string) (together, needs []string) {
	e := endingOf(file)
	more, fewer := max(e.Own, e.Foe), min(e.Own, e.Foe)
	for _, after := range [][2]int{{more - 1, fewer}, {more, fewer - 1}} {
		if min(after[0], after[1]) > 0 {
			needs = append(needs, ts.fileNames(ts.group(max(after[0], after[1]), min(after[0], after[1])))...)
		}
	}
	return ts.fileNames(ts.group(more, fewer)), needs
}

func (ts *Tables) fileNames(endings []Ending) (files []string) {
	for _, e := range endings {
		files = append(files, headerOf(&ts.Grid, e).name())
	}
	return files
}

// groupsOf returns the groups that some files make up, in an order to solve them in.
func (ts *Tables) groupsOf(files []string) [][]Ending {
	return slices.DeleteFunc(ts.buildOrder(MaxPieces, MaxPieces-1), func(group []Ending) bool {
		return !slices.Contains(files, headerOf(&ts.Grid, group[0]).name())
	})
}

// LockName implements driver.Solver. Each grid has its own lock, so that one folder can take several builds at once.
func (ts *Tables) LockName() string { return ts.Grid.FileName() }

// Cost implements driver.Solver.
func (ts *Tables) Cost(files []string, _ int) (cost driver.Cost) {
	groups, kept := ts.groupsOf(files), 0.0
	for _, group := range groups {
		var entries float64
		for _, e := range group {
			entries += ts.entries(e)
		}
		cost.Work += 2 * entries // Each is set up, and then solved.
		cost.Disk += entries * diskBytes
		cost.Memory = max(cost.Memory, kept+entries*(1+buildStateBytes))
		if isNeededLater(group, groups) {
			kept += entries
		}
	}
	return cost
}

// isNeededLater is false of the groups with the most pieces, whose memory can be freed once they are written.
func isNeededLater(group []Ending, all [][]Ending) bool {
	return group[0].pieces() < all[len(all)-1][0].pieces()
}

// Solve implements driver.Solver.
func (ts *Tables) Solve(ctx context.Context, files []string, threads int, advance func(int64)) error {
	groups := ts.groupsOf(files)
	for _, group := range groups {
		tables := ts.addAll(group)
		// A file of another kind would not be replaced, and that is better found before the work.
		if err := forEachTable(tables, func(t *table) error { return format.Check(ts.path(t.Ending)) }); err != nil {
			return err
		}
		if err := ts.solve(ctx, tables, threads, advance); err != nil {
			return err
		}
		if err := forEachTable(tables, ts.write); err != nil {
			return err
		}
		if !isNeededLater(group, groups) {
			for _, t := range tables {
				t.values = nil
			}
		}
		debug.FreeOSMemory()
	}
	return nil
}
