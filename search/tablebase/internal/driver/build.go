package driver

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/shirou/gopsutil/v4/disk"

	"github.com/cubist-engine/cubist/internal/sys/memory"
	"github.com/cubist-engine/cubist/internal/sys/parallel"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

// Build solves those of some tables, and of all that they lead to, that are not in the solver's folder yet.
func Build(ctx context.Context, s Solver, dir string, files []string, work Work) error {
	threads, all := max(work.Threads, 1), withSuccessors(s, files)
	lock := filepath.Join(dir, s.LockName())
	// A complete set is only read, so it needs no lock, and may be in a read-only folder.
	if _, missing := sortOut(s, dir, all); len(missing) > 0 {
		if err := checkResources(dir, s.Cost(missing, threads), threads); err != nil {
			return err
		}
		unlock, err := store.Lock(lock)
		if err != nil {
			return err
		}
		defer unlock()
	} else {
		store.ClearLock(lock)
	}
	// Another build may have added tables before the lock was taken.
	present, missing := sortOut(s, dir, all)
	err := s.Open(present)
	if err == nil {
		err = s.Check()
	}
	if err != nil {
		return fmt.Errorf("%w; delete it to have it built again", err)
	}
	counter := &parallel.Counter{Total: int64(s.Cost(missing, threads).Work), Progress: work.Progress}
	return s.Solve(ctx, missing, threads, counter.Advance)
}

// withSuccessors lists some tables and all that they lead to, each once.
func withSuccessors(s Solver, files []string) (all []string) {
	isListed := map[string]bool{}
	for queue := slices.Clone(files); len(queue) > 0; queue = queue[1:] {
		if file := queue[0]; !isListed[file] {
			isListed[file] = true
			all = append(all, file)
			together, needs := s.Group(file)
			queue = append(append(queue, together...), needs...)
		}
	}
	return all
}

// sortOut counts a table as missing if any of its group is.
func sortOut(s Solver, dir string, files []string) (present, missing []string) {
	isAbsent := func(file string) bool {
		_, err := os.Stat(filepath.Join(dir, file))
		return err != nil
	}
	for _, file := range files {
		if together, _ := s.Group(file); slices.ContainsFunc(together, isAbsent) {
			missing = append(missing, file)
		} else {
			present = append(present, file)
		}
	}
	return present, missing
}

// checkResources refuses a build that cannot fit, and makes its folder.
func checkResources(dir string, cost Cost, threads int) error {
	const megabyte = 1 << 20
	if err := memory.Check(int(min(cost.Memory, math.MaxInt/2))); err != nil {
		return fmt.Errorf("the build cannot fit in memory with %d threads: %w", threads, err)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if usage, err := disk.Usage(dir); err == nil && cost.Disk > float64(usage.Free) {
		return fmt.Errorf("the build cannot fit on disk: it may need %.0f MB, and %s has %d MB free", cost.Disk/megabyte, dir, usage.Free/megabyte)
	}
	return nil
}
