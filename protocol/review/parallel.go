package review

import (
	"context"
	"iter"
	"sync"

	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/search"
)

// Config is how many games are searched at once, and how.
type Config struct {
	// Options is for each engine. If it names no number of threads, an engine has
	// one, or, in a search by time, its share of the cores that too few games leave idle.
	Options search.Options
	// Limits is for each position.
	Limits search.Limits
	// Cores is the number of threads in all.
	Cores int
}

// jobsPerWorker is how far the reading runs ahead of the writing, so that one long game leaves no core idle.
const jobsPerWorker = 8

type job[In, Out any] struct {
	in   In
	out  Out
	err  error
	done chan struct{}
}

// inOrder does some work on each input, with an engine for each goroutine. It reads
// the inputs, and passes the results on in their order, on the caller's goroutine.
func inOrder[In, Out any](ctx context.Context, config Config, inputs iter.Seq[In],
	work func(context.Context, *control.Controller, In) (Out, error), use func(In, Out) error,
) error {
	maxWorkers := max(config.Cores/max(config.Options.Threads, 1), 1)
	queue := make(chan *job[In, Out], maxWorkers*jobsPerWorker)
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer func() {
		cancel()
		close(queue)
		workers.Wait()
	}()

	next, stop := iter.Pull(inputs)
	defer stop()
	var pending []*job[In, Out]
	read := func() bool {
		in, ok := next()
		if ok {
			pending = append(pending, &job[In, Out]{in: in, done: make(chan struct{})})
			queue <- pending[len(pending)-1]
		}
		return ok
	}
	more := true
	for more && len(pending) < maxWorkers {
		more = read()
	}
	if config.Options.Threads == 0 && config.Limits.MoveTime > 0 && len(pending) > 0 {
		config.Options.Threads = min(config.Cores/len(pending), search.MaxThreads)
	}
	config.Options.IgnoreOpening = true // A move is judged against the best of all moves.
	for range pending {
		c, err := control.New(control.Settings{Search: config.Options})
		if err != nil {
			return err
		}
		workers.Go(func() {
			defer c.Close()
			for j := range queue {
				j.out, j.err = work(ctx, c, j.in)
				close(j.done)
			}
		})
	}
	for more || len(pending) > 0 {
		if more && len(pending) < cap(queue) && (len(pending) == 0 || !isClosed(pending[0].done)) {
			more = read()
			continue
		}
		j := pending[0]
		<-j.done
		if j.err != nil {
			return j.err
		}
		if err := use(j.in, j.out); err != nil {
			return err
		}
		pending = pending[1:]
	}
	return nil
}

func isClosed(c chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
