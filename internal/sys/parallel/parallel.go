// Package parallel shares the work on a tablebase among threads.
package parallel

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// For runs numbered tasks on several threads. Each thread calls newWorker once, for state of its own.
func For(ctx context.Context, threads, tasks int, newWorker func() func(task int) error) error {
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

// Progress is called with how much of the work is done, in arbitrary units.
type Progress func(done, total int64)

// Counter adds up progress from several threads.
type Counter struct {
	Total int64
	// Progress may be nil.
	Progress Progress
	mutex    sync.Mutex
	done     int64
}

// Advance adds to what is done, and reports it.
func (c *Counter) Advance(amount int64) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.done += amount
	if c.Progress != nil {
		c.Progress(min(c.done, c.Total), c.Total)
	}
}
