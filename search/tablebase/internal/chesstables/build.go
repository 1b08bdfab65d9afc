package chesstables

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/cubist-engine/cubist/internal/sys/blockfile"
	"github.com/cubist-engine/cubist/internal/sys/parallel"
	"github.com/cubist-engine/cubist/search/tablebase/internal/driver"
)

const (
	// diskBytes is an upper estimate of the size of an entry on disk, and pawnlessDiskBytes
	// that of one without pawns, whose distances are longer.
	diskBytes, pawnlessDiskBytes = 0.15, 0.5
	// maxBatchEntries bounds the tables that are solved together, and so the work that a kill loses.
	maxBatchEntries = 1 << 30
)

// Files implements driver.Solver.
func (ts *Tables) Files(pieces int) ([]string, error) {
	endings, err := Endings(ts.cubic, pieces)
	return fileNames(endings), err
}

// FileOf returns the table of an ending with a name such as KRPvKR.
func FileOf(name string, cubic bool) (string, error) {
	e, err := ParseEnding(name, cubic)
	e = e.stored()
	return e.fileName(), err
}

// Group implements driver.Solver. Each table is solved alone.
func (ts *Tables) Group(file string) (together, needs []string) {
	e, _ := parseFileName(file)
	return []string{file}, fileNames(e.successors())
}

func fileNames(endings []Ending) (files []string) {
	for _, e := range endings {
		files = append(files, e.fileName())
	}
	return files
}

// LockName implements driver.Solver. Both games have one lock, as they share tables.
func (ts *Tables) LockName() string { return "chess" }

// Solve implements driver.Solver.
func (ts *Tables) Solve(ctx context.Context, files []string, threads int, advance func(int64)) error {
	solvers := &sync.Pool{New: func() any { return &sliceSolver{planeReader: planeReader{tables: ts}} }}
	for _, batch := range batches(ts.addAll(files), threads) {
		if err := ts.solve(ctx, batch, threads, solvers, advance); err != nil {
			return err
		}
	}
	return nil
}

// batches groups tables that do not lead to each other, so that every thread has work even where a table has few slices.
func batches(tables []*table, threads int) (all [][]*table) {
	for len(tables) > 0 {
		n, entries := 1, tables[0].size()
		for ; n < min(threads, len(tables)) && compareStages(tables[0].ending, tables[n].ending) == 0; n++ {
			entries += tables[n].size()
			if entries > maxBatchEntries {
				break
			}
		}
		all, tables = append(all, tables[:n]), tables[n:]
	}
	return all
}

// solve solves a batch of tables and writes them. A pawn's move leaves it fewer steps, so the slices
// with the same number of steps left depend only on those before, and are solved in parallel.
func (ts *Tables) solve(ctx context.Context, batch []*table, threads int, solvers *sync.Pool, advance func(int64)) error {
	type task struct {
		table *table
		slice int
	}
	bySteps := map[int][]task{}
	for _, t := range batch {
		t.file = format.New(ts.path(t.ending), t.size(), ts.cache)
		for slice, pawns := range t.slices.pawns {
			bySteps[stepsLeft(pawns)] = append(bySteps[stepsLeft(pawns)], task{t, slice})
		}
	}
	for _, steps := range slices.Sorted(maps.Keys(bySteps)) {
		tasks := bySteps[steps]
		err := parallel.For(ctx, threads, len(tasks), func() func(int) error {
			return func(i int) error {
				solver := solvers.Get().(*sliceSolver)
				defer solvers.Put(solver)
				defer advance(int64(tasks[i].table.sliceSize()))
				return solver.solve(ctx, tasks[i].table, tasks[i].slice)
			}
		})
		if err != nil {
			return err
		}
	}
	for _, t := range batch {
		if err := t.file.Write(); err != nil {
			return err
		}
		if err := ts.open(t); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) diskEstimate() float64 {
	if t.ending.pawns() == 0 {
		return float64(t.size()) * pawnlessDiskBytes
	}
	return float64(t.size()) * diskBytes
}

// Cost implements driver.Solver.
func (ts *Tables) Cost(files []string, threads int) (cost driver.Cost) {
	// The garbage collector lets the heap grow to twice what is in use.
	const heapGrowth = 2
	cache := float64(blockfile.CacheBlocks * format.BlockSize)
	for _, batch := range batches(ts.addAll(files), threads) {
		var packed float64
		var tasks, sliceSize int
		for _, t := range batch {
			cost.Work += float64(t.size())
			packed += t.diskEstimate()
			tasks += len(t.slices.pawns)
			sliceSize = max(sliceSize, t.sliceSize())
		}
		solvers := float64(min(threads, tasks) * sliceSize * solverBytes)
		cost.Disk += packed
		cost.Memory = max(cost.Memory, heapGrowth*(cache+packed+solvers))
	}
	return cost
}
