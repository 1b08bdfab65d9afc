// Package review puts what the search finds in the form that people and programs
// are given: the [Analysis] of a position, the [Review] of a played game, with its
// mistakes, and the [Puzzle]s in games.
package review

import (
	"context"
	"math"
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/search"
)

// Position is the search's result for one position of the game.
type Position struct {
	// Score is for White, and ExpectedScore is as [Score.Expected] gives it.
	Score         search.Score
	ExpectedScore float64
	// Best is the best line. It is empty if the game is over.
	Best []engine.Move
}

// Move is the verdict on one move.
type Move struct {
	Mover engine.Color
	Grade Grade
	// Cost is the expected score that the move lost.
	Cost float64
}

// Review is a game's positions, from the start, and the moves between them.
type Review struct {
	Positions []Position
	Moves     []Move
	// variations has the reviews of a record's variations, by the ply that each replaces and its place among those.
	variations map[[2]int]*Review
}

// Game reviews a game. It works backwards, so that the results for later positions are in
// the transposition table when it searches the moves that led to them. If progress is not
// nil, it is called with the number of positions done.
func Game(ctx context.Context, c *control.Controller, g *engine.Game, limits search.Limits, progress func(done, total int)) (*Review, error) {
	saved, free := c.Settings(), c.Settings()
	free.Search.IgnoreOpening = true // A move is judged against the best of all moves.
	if err := c.Apply(free); err != nil {
		return nil, err
	}
	defer c.Apply(saved) //nolint:errcheck // they were in force a moment ago
	c.Clear()
	return reviewFrom(ctx, c, g.Clone(), 0, nil, limits, progress)
}

// reviewFrom reviews a game's moves from some ply on, and takes them back. If start is not nil, it is the position at that ply.
func reviewFrom(ctx context.Context, c *control.Controller, g *engine.Game, from int, start *Position, limits search.Limits, progress func(done, total int)) (*Review, error) {
	played := g.Moves()[from:]
	r := &Review{Positions: make([]Position, len(played)+1), Moves: make([]Move, len(played))}
	for ply := len(played); ply >= 0; ply-- {
		if ply == 0 && start != nil {
			r.Positions[ply] = *start
		} else {
			r.Positions[ply] = evaluate(ctx, c, g, limits, ply == len(played))
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if ply < len(played) {
			r.Moves[ply] = gradeMove(g, played[ply], r.Positions[ply], r.Positions[ply+1])
		}
		if progress != nil {
			progress(len(played)+1-ply, len(played)+1)
		}
		g.Undo()
	}
	return r, nil
}

// evaluate searches a game's current position. If isLast, a draw by rule has ended the game there.
func evaluate(ctx context.Context, c *control.Controller, g *engine.Game, limits search.Limits, isLast bool) Position {
	var p Position
	if !isLast || g.Outcome().Result != engine.Draw {
		best := c.Search(ctx, g, limits, nil).Lines[0]
		p.Score, p.Best = ForWhite(g, best.Score), best.Moves
	}
	p.ExpectedScore = expectedFrom(p.lead(g.Rules().Variant))
	return p
}

func (p Position) lead(variant string) float64 {
	if p.Score.IsProved() { // A side that has been mated has a mate in 0, which has no sign.
		return math.Inf(int(p.Score))
	}
	return NewScore(p.Score).lead(variant)
}

// gradeMove never marks down the search's own best move, nor a null move.
func gradeMove(g *engine.Game, played engine.Move, before, after Position) Move {
	if played == engine.NoMove || slices.Index(before.Best, played) == 0 {
		return Move{Mover: g.Turn()}
	}
	return judge(g.Turn(), before.lead(g.Rules().Variant), after.lead(g.Rules().Variant))
}

// reviewVariations adds the reviews of a record's variations, and of theirs. The game is at the record's start.
func (r *Review) reviewVariations(ctx context.Context, c *control.Controller, g *engine.Game, line *pgn.Line, limits search.Limits) error {
	for i, ply := range line.Plies {
		for j := 0; ply.Notes != nil && j < len(ply.Notes.Variations); j++ {
			variation := &ply.Notes.Variations[j]
			end := g.Clone()
			for _, p := range variation.Plies {
				if err := p.Play(end); err != nil {
					return err
				}
			}
			branch, err := reviewFrom(ctx, c, end, g.Plies(), &r.Positions[i], limits, nil)
			if err == nil {
				err = branch.reviewVariations(ctx, c, g.Clone(), variation, limits)
			}
			if err != nil {
				return err
			}
			if r.variations == nil {
				r.variations = map[[2]int]*Review{}
			}
			r.variations[[2]int{i, j}] = branch
		}
		if err := ply.Play(g); err != nil {
			return err
		}
	}
	return nil
}
