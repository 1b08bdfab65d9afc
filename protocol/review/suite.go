package review

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/problem"
)

// Suite works through the positions of a test suite or a file of problems, and keeps the score.
type Suite struct {
	// Stated counts the positions that state their answer, and Solved those of them whose answer was found.
	Stated, Solved int
	// Sound counts the problems that are.
	Sound int
}

func (s *Suite) count(isSolved bool) *bool {
	s.Stated++
	if isSolved {
		s.Solved++
	}
	return &isSolved
}

// Search searches a position from an empty hash table, so that the result does not depend on those before it.
// solved says whether the result meets all of the position's bm, am and dm. It is nil if there is none, or if ctx ended.
func (s *Suite) Search(ctx context.Context, c *control.Controller, p *epd.Position, limits search.Limits) (r search.Result, solved *bool, err error) {
	if err := c.CheckEvaluation(p.Game); err != nil {
		return r, nil, err
	}
	// The tablebases give the distance to a capture, which is of no use to a problem about the distance to mate.
	if withTables := c.Settings(); p.Mate != 0 && withTables.Search.Tablebase != nil {
		without := withTables
		without.Search.Tablebase = nil
		if err := c.Apply(without); err != nil {
			return r, nil, err
		}
		defer func() { err = c.Apply(withTables) }()
	}
	c.Clear()
	limits.Mate = max(p.Mate, 0)
	r = c.Search(ctx, p.Game, limits, nil)
	if hasAnswer := len(p.Best)+len(p.Avoid) > 0 || p.Mate != 0; !hasAnswer || ctx.Err() != nil {
		return r, nil, nil
	}
	isRightMove := (p.Best == nil || slices.Contains(p.Best, r.Best())) && !slices.Contains(p.Avoid, r.Best())
	return r, s.count(isRightMove && (p.Mate == 0 || ProvesMate(r.Lines[0], p.Mate))), nil
}

// Solve solves a position as [SolveProblem] does. The position's dm, if it has one, replaces the stipulation.
// solved says whether the keys are exactly the position's bm. It is nil if there is none.
func (s *Suite) Solve(ctx context.Context, position *epd.Position, options problem.Options, limit time.Duration) (p Problem, solved *bool, err error) {
	options.Moves = cmp.Or(position.Mate, options.Moves)
	if p, err = SolveProblem(ctx, position.Game, options, limit); err != nil {
		return p, nil, err
	}
	if p.Verdict == Sound {
		s.Sound++
	}
	if len(position.Best) > 0 && position.Mate >= 0 {
		solved = s.count(p.HasKeys(position.Game, position.Best))
	}
	return p, solved, nil
}
