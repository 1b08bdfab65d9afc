// Package openings supplies the positions that a match's games start from.
package openings

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/cubist-engine/cubist/bench/internal/referee"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/search"
)

// Source gives openings in an order that is the same every time.
type Source interface {
	Next(ctx context.Context) (referee.Opening, error)
	Close()
}

// Recipe says how to make random openings.
type Recipe struct {
	Rules engine.Rules
	Seed  uint64
	// Plies are played at random, from the start or from the openings of From.
	Plies int
	From  *Book
	// A short search must put one side ahead by Least to Most centipawns.
	Min, Max int
}

type generator struct {
	Recipe
	random   *rand.Rand
	searcher *search.Engine
	seen     map[uint64]bool
}

// Generate returns a source of random, distinct openings.
func Generate(recipe Recipe) (Source, error) {
	searcher, err := search.New(search.Options{HashMB: 1, IgnoreOpening: true})
	return &generator{recipe, rand.New(rand.NewPCG(recipe.Seed, 0)), searcher, map[uint64]bool{}}, err
}

func (g *generator) Close() { g.searcher.Close() }

const (
	// A search to shallowDepth rejects an opening that is over the range by more than
	// shallowMargin, which saves the search to fullDepth.
	shallowDepth, fullDepth = 2, 7
	shallowMargin           = 100
	// triesPerPly is how many failures make the openings a ply longer, which a
	// small board needs once the short ones are used up.
	triesPerPly = 200
	maxTries    = 100 * triesPerPly
)

func (g *generator) Next(ctx context.Context) (referee.Opening, error) {
	for try := 0; try < maxTries && ctx.Err() == nil; try++ {
		start := referee.Opening{FEN: g.Rules.ShuffledStart(g.random.Uint64())}
		if g.From != nil {
			start = g.From.take()
		}
		game, err := start.Game(g.Rules)
		for range g.Plies + try/triesPerPly {
			if err == nil && !game.Outcome().Over() {
				legal := game.LegalMoves()
				err = game.Make(legal[g.random.IntN(len(legal))])
			}
		}
		if err != nil {
			return referee.Opening{}, err
		}
		board, _ := game.Snapshot(0)
		if key := board.Facts().Key; !g.seen[key] && !game.Outcome().Over() && g.isInScoreRange(ctx, game) {
			g.seen[key] = true
			return referee.Opening{FEN: start.FEN, Moves: game.UCIMoves()}, ctx.Err()
		}
	}
	if ctx.Err() != nil {
		return referee.Opening{}, ctx.Err()
	}
	return referee.Opening{}, errors.New("no more openings with a score in the range asked for can be found")
}

func (g *generator) isInScoreRange(ctx context.Context, game *engine.Game) bool {
	absScore := func(depth int) int {
		score := int(g.searcher.Search(ctx, game, search.Limits{Depth: depth}, nil).Lines[0].Score)
		return max(score, -score)
	}
	if absScore(shallowDepth) > g.Max+shallowMargin {
		return false
	}
	found := absScore(fullDepth)
	return found >= g.Min && found <= g.Max
}
