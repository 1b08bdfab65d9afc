// Package search finds the best moves in any of Cubist's games, with one
// alpha-beta search written against the contract that each game meets.
//
// An [Engine] keeps what it learns from one search to the next. Engines share
// nothing, so a program may run as many as it likes.
package search

import (
	"context"
	"fmt"
	"maps"
	"unsafe"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/memory"
	"github.com/cubist-engine/cubist/search/internal/tt"
)

// Engine runs one search at a time. Its methods are for one goroutine, and each
// first ends the search that is running, if any.
type Engine struct {
	options Options
	params  params // zero until a search has worked them out
	tt      *tt.Table
	workers []*worker
	// rules and size are what the TT, the histories and the evaluators are
	// for, and used is whether they have learned anything.
	rules   engine.Rules
	size    game.Size
	used    bool
	current *Search
}

// New returns an engine. Close it to give its memory back at once.
func New(options Options) (*Engine, error) {
	e := &Engine{}
	if err := e.Configure(options); err != nil {
		return nil, err
	}
	return e, nil
}

// Configure changes the options. After an error the old ones still hold.
func (e *Engine) Configure(options Options) error {
	e.stop()
	options = options.withDefaults()
	if err := options.check(); err != nil {
		return err
	}
	if more := options.Threads - len(e.workers); more > 0 {
		if err := memory.Check(more * int(unsafe.Sizeof(worker{}))); err != nil {
			return fmt.Errorf("%d threads: %w", options.Threads, err)
		}
	}
	if err := e.resizeTT(options.HashMB); err != nil {
		return fmt.Errorf("hash: %w", err)
	}
	for len(e.workers) < options.Threads {
		e.workers = append(e.workers, newWorker())
	}
	clear(e.workers[options.Threads:])
	e.workers = e.workers[:options.Threads]
	if options.Evaluation != e.options.Evaluation || options.Tablebase != e.options.Tablebase ||
		options.Syzygy != e.options.Syzygy || options.SyzygyCursedWins != e.options.SyzygyCursedWins {
		e.forgetGame()
	}
	options.Tuning = maps.Clone(options.Tuning)
	e.options, e.params = options, params{}
	return nil
}

// resizeTT frees the old table before it takes the new one's memory, so that
// the two never count together, and goes back to the old size if that fails.
func (e *Engine) resizeTT(megabytes int) (err error) {
	old := 0
	if e.tt != nil {
		old = e.options.HashMB
	}
	if megabytes == old {
		return nil
	}
	if err := memory.Check((megabytes - old) << 20); err != nil {
		return err
	}
	if e.tt != nil {
		e.tt.Free()
	}
	if e.tt, err = tt.New(megabytes); err != nil && old > 0 {
		e.tt, _ = tt.New(old) // Start copes if even this fails
	}
	return err
}

// Clear forgets all that earlier searches learned.
func (e *Engine) Clear() {
	e.stop()
	if !e.used {
		return
	}
	e.used = false
	if e.tt != nil {
		e.tt.Clear()
	}
	for _, w := range e.workers {
		w.clear()
	}
}

// forgetGame also drops the evaluators and their boards, which are made for one game.
func (e *Engine) forgetGame() {
	e.Clear()
	for _, w := range e.workers {
		w.evaluator = nil
	}
}

// Close frees the engine's table. A later search takes a small new one.
func (e *Engine) Close() {
	e.stop()
	if e.tt != nil {
		e.tt.Free()
		e.tt = nil
	}
}

func (e *Engine) stop() {
	if e.current != nil {
		e.current.Stop()
		e.current.Wait()
		e.current = nil
	}
}

// Search is [Engine.Start] followed by [Search.Wait], but on the caller's goroutine.
func (e *Engine) Search(ctx context.Context, g *engine.Game, limits Limits, report func(Result)) Result {
	s, run := e.prepare(ctx, g, limits, report)
	run()
	return s.result
}

// Start begins a search of the game's current position and returns at once; the
// caller may then change the game. The search ends at its limits, or when ctx
// does. If report is not nil, the search calls it with each finding, from
// another goroutine but never two at a time, and last with the final result.
func (e *Engine) Start(ctx context.Context, g *engine.Game, limits Limits, report func(Result)) *Search {
	return e.StartThen(ctx, g, limits, report, func(Result) {})
}

// StartThen is [Engine.Start], and passes the final result to a function on the search's own goroutine, which spares waking another.
func (e *Engine) StartThen(ctx context.Context, g *engine.Game, limits Limits, report, then func(Result)) *Search {
	s, run := e.prepare(ctx, g, limits, report)
	go func() {
		run()
		then(s.result)
	}()
	return s
}

func (e *Engine) prepare(ctx context.Context, g *engine.Game, limits Limits, report func(Result)) (s *Search, run func()) {
	e.stop()
	s = newSearch(ctx, limits, report)
	if e.tt == nil {
		e.tt = tt.Small()
	}
	board, earlier := g.Snapshot(0)
	if g.Rules() != e.rules || board.Size() != e.size {
		e.rules = g.Rules()
		e.size = board.Size()
		e.params = params{}
		e.forgetGame()
	}
	if e.params == (params{}) {
		e.params = paramsOf(e.rules.Variant, e.options.Tuning)
	}
	e.used, e.current = true, s
	return s, s.begin(e, board, earlier)
}
