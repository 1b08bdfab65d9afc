package uci

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cubist-engine/cubist/internal/perft"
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
			s.conn.Say("%s: %d", board.UCI(b.Move), b.Leaves)
		}
		if err == nil {
			s.conn.Say("\nNodes searched: %d", perft.Total(branches))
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

const (
	// scriptedWithin is how soon after a job's start a line must come to have
	// been sent with it, by a script that expects the job to be finished first.
	scriptedWithin = 100 * time.Millisecond
	// mostWaiting bounds the lines that are held during a job.
	mostWaiting = 64
)

// runJob runs a count or a benchmark. Commands wait their turn meanwhile, but
// stop ends the job, and isready and quit are obeyed at once unless scripted.
func (s *session) runJob(name string, job func(context.Context) error) error {
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	finished := make(chan error, 1)
	go func() { finished <- job(ctx) }()
	for started, lines := time.Now(), s.conn.Lines; ; {
		if len(s.waiting) >= mostWaiting {
			lines = nil
		}
		select {
		case err := <-finished:
			if errors.Is(err, context.Canceled) {
				s.conn.Say("info string %s was stopped", name)
			} else if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			return nil
		case line, open := <-lines:
			c, _ := s.parse(line.Text)
			switch live := time.Since(started) > scriptedWithin; {
			case !open:
				lines = nil
			case c.name == "stop", c.name == "quit" && live:
				s.quitting = s.quitting || c.name == "quit"
				s.waiting = append(s.waiting, line)
				cancel()
			case c.name == "isready" && live:
				s.conn.Say("readyok")
			default:
				s.waiting = append(s.waiting, line)
			}
		}
	}
}
