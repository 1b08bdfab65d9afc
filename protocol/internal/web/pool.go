package web

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/search"
)

var errBusy = errors.New("the server has as many searches as it can take; try again in a moment")

// maxWaiting is how many requests may queue for an engine.
const maxWaiting = 64

// pool lends out a bounded number of engines, first come first served.
type pool struct {
	options search.Options
	slots   *semaphore.Weighted
	waiting atomic.Int64
	mutex   sync.Mutex
	// idle is a stack, so that a lone user always gets the engine whose transposition
	// table holds their game.
	idle []*control.Controller
}

func newPool(options search.Options, size int) (*pool, error) {
	first, err := control.New(control.Settings{Search: options})
	return &pool{options: options, slots: semaphore.NewWeighted(int64(size)), idle: []*control.Controller{first}}, err
}

func (p *pool) close() {
	for _, c := range p.idle {
		c.Close()
	}
}

// hasWaiters reports whether a request is waiting for an engine.
func (p *pool) hasWaiters() bool { return p.waiting.Load() > 0 }

// use calls work with an engine, to which it first gives some options.
func (p *pool) use(ctx context.Context, options search.Options, work func(*control.Controller) error) error {
	if err := p.wait(ctx); err != nil {
		return err
	}
	defer p.slots.Release(1)
	c, err := p.take()
	if err != nil {
		return err
	}
	defer func() {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.idle = append(p.idle, c)
	}()
	if err := c.Apply(control.Settings{Search: options}); err != nil {
		return err
	}
	return work(c)
}

func (p *pool) wait(ctx context.Context) error {
	if p.slots.TryAcquire(1) {
		return nil
	}
	defer p.waiting.Add(-1)
	if p.waiting.Add(1) > maxWaiting {
		return errBusy
	}
	return p.slots.Acquire(ctx, 1)
}

func (p *pool) take() (*control.Controller, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return control.New(control.Settings{Search: p.options})
	}
	c := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return c, nil
}
