package uci

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cubist-engine/cubist/internal/board/perft"
)

func (s *session) perft(arguments []string) error {
	if s.game == nil {
		return errNoPosition
	}
	depth, err := readNumber("perft", arguments)
	if err != nil {
		return fmt.Errorf("go: %w", err)
	}
	board, _ := s.game.Snapshot(0)
	options := perft.Options{Threads: s.controller.Settings().Search.Threads}
	return s.runJob("go perft", func(ctx context.Context) error {
		branches, err := perft.Divide(ctx, board, int(depth), options)
		for _, b := range branches {
			s.conn.Sendf("%s: %d", board.UCI(b.Move), b.Leaves)
		}
		if err == nil {
			s.conn.Sendf("\nNodes searched: %d", perft.Total(branches))
		}
		return err
	})
}

func (s *session) bench(command) error {
	if s.Bench == nil {
		return errors.New("bench: this program has none")
	}
	s.controller.Stop()
	variant := s.controller.Settings().Rules.Variant
	return s.runJob("bench", func(ctx context.Context) error { return s.Bench(ctx, variant, s.conn) })
}

// scriptedWithin is the longest pause between lines that are taken to come from
// one script, which expects each job to finish before the next command.
const scriptedWithin = 100 * time.Millisecond

var errQueueFull = fmt.Errorf("stopped, because the commands waiting for it have passed the limit of %d MiB", maxQueueBytes>>20)

// runJob runs a perft, a bench or a genfens. Commands are queued meanwhile, but
// stop ends the job, and isready and quit are executed at once unless scripted.
func (s *session) runJob(name string, job func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(s.ctx)
	defer cancel(nil)
	if s.queue.stops > 0 {
		cancel(nil) // a stop is for every job that was asked for before it
	}
	finished := make(chan error, 1)
	go func() { finished <- job(ctx) }()
	for lastInput, interactive, lines := time.Now(), false, s.conn.Lines; ; {
		if s.queue.isFull() {
			// To leave the input unread and run on would miss a stop.
			cancel(errQueueFull)
			lines = nil
		}
		select {
		case err := <-finished:
			if errors.Is(err, context.Canceled) {
				err = context.Cause(ctx)
			}
			if errors.Is(err, context.Canceled) {
				s.conn.Sendf("info string %s was stopped", name)
			} else if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			return nil
		case line, open := <-lines:
			interactive = interactive || time.Since(lastInput) > scriptedWithin
			lastInput = time.Now()
			switch c, _ := s.parse(line.Text); {
			case !open:
				lines = nil
			case c.name == "stop", c.name == "quit" && interactive:
				s.quitting = s.quitting || c.name == "quit"
				s.queue.push(line, true)
				cancel(nil)
			case c.name == "isready" && interactive:
				s.conn.Sendf("readyok")
			default:
				s.queue.push(line, false)
			}
		}
	}
}
