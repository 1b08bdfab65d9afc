package endings

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// share does a number of tasks on several threads, each with a worker of its own.
func share(ctx context.Context, threads, tasks int, newWorker func() func(task int) error) error {
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(max(threads, 1), tasks) {
		group.Go(func() error {
			for work := newWorker(); ctx.Err() == nil; {
				task := int(next.Add(1)) - 1
				if task >= tasks {
					return nil
				}
				if err := work(task); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// Progress hears how much of some work is done, in units of its own.
type Progress func(done, total int64)

// meter adds up progress from several threads.
type meter struct {
	mutex       sync.Mutex
	done, total int64
	progress    Progress
}

func (m *meter) advance(amount int64) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.done += amount; m.progress != nil {
		m.progress(min(m.done, m.total), m.total)
	}
}
