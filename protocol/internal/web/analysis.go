package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/book"
)

type analysisRequest struct {
	positionRequest
	MoveTimeMS int  `json:"movetime_ms"`
	Depth      int  `json:"depth"`
	MultiPV    int  `json:"multipv"`
	Skill      *int `json:"skill"`
	Elo        int  `json:"elo"`
	// Mate ends the search once a win in this many moves is found, or disproved.
	Mate int `json:"mate"`
	// Book takes the move from the shipped book, by weight, if the position is in it.
	Book bool `json:"book"`
	// ClockMS and IncrementMS are those of the side to move.
	ClockMS     int `json:"clock_ms"`
	IncrementMS int `json:"increment_ms"`
	// Before is the score before the last move, and asks for that move's grade.
	Before *review.Score `json:"before"`
}

// eloRange is what an analysis may ask for.
type eloRange struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

const (
	defaultMoveTime = time.Second
	// preemptionInterval is how long a live analysis keeps an engine that another request is waiting for.
	preemptionInterval = 100 * time.Millisecond
)

func milliseconds(n int) time.Duration { return time.Duration(min(n, 1<<40)) * time.Millisecond }

func (s *server) limits(r *analysisRequest, live bool) (limits search.Limits, err error) {
	switch {
	case min(r.MoveTimeMS, r.Depth, r.Mate, r.ClockMS, r.IncrementMS) < 0:
		return limits, fmt.Errorf("a time or a depth cannot be negative")
	case r.Depth > search.MaxDepth:
		return limits, fmt.Errorf("depth: %d is more than the limit of %d", r.Depth, search.MaxDepth)
	case r.Elo != 0 && r.Skill != nil:
		return limits, errors.New("give skill or elo, not both")
	case milliseconds(r.MoveTimeMS) > s.SearchTime:
		return limits, fmt.Errorf("movetime_ms: %d is more than this server's limit of %v", r.MoveTimeMS, s.SearchTime)
	}
	limits = search.Limits{Depth: r.Depth, Mate: r.Mate, MoveTime: milliseconds(r.MoveTimeMS)}
	if r.ClockMS > 0 {
		limits.Clock = &search.Clock{Remaining: milliseconds(r.ClockMS), Increment: milliseconds(r.IncrementMS)}
	}
	if !limits.Bounded() && !live {
		limits.MoveTime = min(defaultMoveTime, s.SearchTime)
	}
	limits.MoveTime = cmp.Or(limits.MoveTime, s.SearchTime)
	return limits, nil
}

// options returns the server's options with a request's own.
func (s *server) options(r *analysisRequest) (search.Options, error) {
	options := s.Engine
	var err error
	set := func(field, name string, n int) {
		option := control.Number(name)
		if refusal := option.SetNumber(&options, n); refusal != nil && err == nil {
			err = fmt.Errorf("%s: %w", field, refusal)
		}
	}
	set("multipv", control.MultiPVOption, cmp.Or(r.MultiPV, 1))
	if r.Skill != nil {
		set("skill", control.SkillOption, *r.Skill)
	}
	if r.Elo != 0 {
		set("elo", control.EloOption, r.Elo)
	}
	if r.ClockMS > 0 {
		options.MoveOverhead = moveOverhead
	}
	return options, err
}

// moveOverhead is the time that a move takes to reach the page's clock.
const moveOverhead = 50 * time.Millisecond

// analyse searches a position. If onInfo is not nil the analysis is live: onInfo is
// called at each depth, and a request that waits for an engine preempts the search.
func (s *server) analyse(ctx context.Context, r *analysisRequest, onInfo func(review.Analysis)) (final review.Analysis, err error) {
	g, err := r.game()
	if err != nil {
		return final, err
	}
	options, err := s.options(r)
	if err != nil {
		return final, err
	}
	limits, err := s.limits(r, onInfo != nil)
	if err != nil {
		return final, err
	}
	if r.Book {
		if m := book.BuiltIn(g).Pick(g, rand.Uint64()); m != engine.NoMove && options.Allows(g, m) { //nolint:gosec // it only varies the opening
			final = review.NewAnalysis(g, search.Result{})
			final.BestMove = g.UCI(m)
			return final, nil
		}
	}
	err = s.pool.use(ctx, options, func(c *control.Controller) error {
		var progress func(search.Result)
		if onInfo != nil {
			var stop context.CancelFunc
			ctx, stop = s.untilPreempted(ctx)
			defer stop()
			progress = func(found search.Result) { onInfo(review.NewAnalysis(g, found)) }
		}
		final = review.NewAnalysis(g, c.Search(ctx, g, limits, progress))
		return nil
	})
	if err == nil && r.Before != nil {
		final.Grade = new(gradeLastMove(g, *r.Before, final))
	}
	return final, err
}

// gradeLastMove grades the move that led to an analysed position, as a review would.
func gradeLastMove(g *engine.Game, before review.Score, after review.Analysis) review.Grade {
	if after.Result == engine.LossFor(g.Turn()) {
		return review.Fine
	}
	var score review.Score // That is a draw's.
	if after.Result == "" && len(after.Lines) > 0 {
		score = after.Lines[0].Score
	}
	return review.Judge(g.Rules().Variant, 1-g.Turn(), before, score).Grade
}

func (s *server) untilPreempted(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		for ticks := time.Tick(preemptionInterval); ctx.Err() == nil; {
			select {
			case <-ctx.Done():
			case <-ticks:
				if s.pool.hasWaiters() {
					cancel()
				}
			}
		}
	}()
	return ctx, cancel
}
