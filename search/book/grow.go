package book

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/cubist-engine/cubist/engine"
)

// Searcher returns the best of some legal moves, and its score in centipawns for the side to move.
type Searcher func(ctx context.Context, g *engine.Game, moves []engine.Move) (best engine.Move, score int)

// Growth says how to grow a book.
type Growth struct {
	// Scored is the number of scored moves at which to stop. Each search adds one.
	Scored int
	// Plies is the longest line.
	Plies int
	// Deepen spends the searches on the ends of the lines that the book plays, and not on other moves. It follows each line
	// with best moves up to Plies, beginning with the lines that lose least, and changes no score that the book has.
	Deepen bool
	Search Searcher
	// Progress, if set, is called after each search. An error from it ends the growth.
	Progress func(scored int) error
}

// plyCost is how many centipawns worse a line may be for being one ply shorter.
const plyCost = 6

// Grow searches the most promising leaves below a position, by drop-out expansion: a line costs what its moves
// lose against the best ones, and a little for each ply, and the cheapest are extended first. Each search
// scores the best move of a position that has no score yet. After an error the work so far is kept.
func (b *Builder) Grow(ctx context.Context, root *engine.Game, growth Growth) error {
	if err := b.admit(root.Rules()); err != nil {
		return fmt.Errorf("the position to search: %w", err)
	}
	for budget := 0; b.scored < growth.Scored; {
		p := pass{Builder: b, Growth: growth, ctx: ctx, game: root.Clone(), visited: map[uint64]int{}, onPath: map[uint64]bool{}, shortfall: math.MaxInt}
		before := b.scored
		p.expand(budget, growth.Plies)
		if p.err != nil || p.shortfall == math.MaxInt && b.scored == before {
			return p.err
		}
		if p.shortfall < math.MaxInt {
			budget += p.shortfall
		}
	}
	return nil
}

// pass is one walk over the lines that cost no more than a budget.
type pass struct {
	*Builder
	Growth
	ctx  context.Context
	game *engine.Game
	// visited holds the most budget with which each position has been expanded.
	visited map[uint64]int
	onPath  map[uint64]bool
	// shortfall is the least by which the budget has been too small.
	shortfall int
	err       error
}

func (p *pass) affords(budget, cost int) bool {
	if cost > budget {
		p.shortfall = min(p.shortfall, cost-budget)
	}
	return cost <= budget && p.err == nil && p.scored < p.Scored
}

// expand grows the book below the current position, and returns its score or noScore.
func (p *pass) expand(budget, plies int) int {
	key := keyOf(p.game)
	if p.onPath[key] || p.game.Outcome().Over() {
		return noScore
	}
	if earlier, seen := p.visited[key]; plies == 0 || seen && earlier >= budget {
		return bestScore(p.positions[key])
	}
	p.visited[key], p.onPath[key] = budget, true
	defer delete(p.onPath, key)
	p.scoreMoves(key, budget)
	records := p.positions[key]
	for i := range records {
		r := &records[i]
		cost, isFollowed := p.moveCost(bestScore(records) - int(r.Score))
		if !r.isScored() || !isFollowed || !p.affords(budget, cost) || p.game.Make(moveOf(p.game, r.Code)) != nil {
			continue
		}
		// The end of a single line is no fair score for its start, since neither side had a choice on the way.
		if reply := p.expand(budget-cost, plies-1); reply != noScore && !p.Deepen {
			r.Score = int16(-reply)
		}
		p.game.Undo()
	}
	return bestScore(records)
}

// scoreMoves searches the current position for one more move at a time, while the budget allows.
// To deepen a book, a position needs only its best move.
func (p *pass) scoreMoves(key uint64, budget int) {
	for !p.Deepen || bestScore(p.positions[key]) == noScore {
		unscored := p.unscoredMoves(key)
		if len(unscored) == 0 || !p.affords(budget, nextMoveLoss(p.positions[key])) {
			return
		}
		p.err = p.scoreBestOf(key, unscored)
	}
}

// moveCost returns what a move with some loss adds to the cost of a line, and whether any budget lets the line go on.
func (p *pass) moveCost(loss int) (cost int, isFollowed bool) {
	if p.Deepen {
		return loss, loss <= maxLoss
	}
	return loss + plyCost, true
}

// nextMoveLoss is the least that a move without a score loses: searches find moves from the best down.
func nextMoveLoss(records []record) int {
	last := maxScore
	for _, r := range records {
		if r.isScored() {
			last = min(last, int(r.Searched))
		}
	}
	return max(bestScore(records)-last, 0)
}

func (p *pass) unscoredMoves(key uint64) []engine.Move {
	moves := p.game.LegalMoves()
	if p.Only != nil {
		board, _ := p.game.Snapshot(0)
		moves = p.Only(board)
	}
	return slices.DeleteFunc(moves, func(m engine.Move) bool {
		code := codeOf(p.game, m)
		return slices.ContainsFunc(p.positions[key], func(r record) bool { return r.Code == code && r.isScored() })
	})
}

func (p *pass) scoreBestOf(key uint64, moves []engine.Move) error {
	best, score := p.Search(p.ctx, p.game, moves)
	if err := p.ctx.Err(); err != nil {
		return err
	}
	if !slices.Contains(moves, best) {
		return errors.New("the search chose a move that it was not given")
	}
	clamped := int16(min(max(score, -maxScore), maxScore))
	if err := p.merge(record{Key: key, Code: codeOf(p.game, best), Searched: clamped, Score: clamped}); err != nil || p.Progress == nil {
		return err
	}
	return p.Progress(p.scored)
}
