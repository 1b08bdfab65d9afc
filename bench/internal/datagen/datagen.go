// Package datagen generates training data: batches of fixed-node self-play games. A batch depends only
// on its recipe and its number, so it can be played anywhere. The package imports the search, the
// queue and package traindata.
package datagen

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/syzygy"
	"github.com/cubist-engine/cubist/search/tablebase"
)

// Generator plays one batch at a time.
type Generator struct {
	recipe traindata.Recipe
	engine *search.Engine
}

// nodesPerMB sizes the transposition table, so that for short searches it fits the processor's cache.
const nodesPerMB = 8000

// SearchOptions returns the options for an evaluation, a folder of tablebases and a list of Syzygy folders. Those two may be empty.
func SearchOptions(model eval.Model, tablebases, syzygyPath string) (options search.Options, err error) {
	if options.Evaluation = model; tablebases != "" {
		options.Tablebase, err = tablebase.Open(tablebases)
	}
	if err == nil && syzygyPath != "" {
		options.Syzygy, err = syzygy.Open(syzygyPath)
	}
	return options, err
}

// New returns a generator, which the caller must Close.
func New(recipe traindata.Recipe, options search.Options) (*Generator, error) {
	options.Evaluation.Raw = true // so that every generation has one scale
	options.HashMB = min(1+recipe.Nodes/nodesPerMB, 256)
	e, err := search.New(options)
	return &Generator{recipe, e}, err
}

// Close frees the engine.
func (d *Generator) Close() { d.engine.Close() }

// maxTries is how many openings in a row may end the game before the recipe is given up.
const maxTries = 10000

// Play plays a batch.
func (d *Generator) Play(ctx context.Context, number int) (*traindata.Batch, error) {
	d.engine.Clear()
	batch := &traindata.Batch{Recipe: d.recipe, Number: number}
	random := rand.New(rand.NewPCG(d.recipe.Seed, game.Mix(uint64(number))))
	for tries := 0; len(batch.Games) < traindata.GamesPerBatch; tries++ {
		if tries == maxTries {
			return nil, errors.New("the random plies leave no game to play")
		}
		record, err := d.playGame(ctx, random, len(batch.Games))
		if err != nil {
			return nil, err
		}
		if record != nil {
			batch.Games, tries = append(batch.Games, *record), 0
		}
	}
	return batch, nil
}

// playGame returns nil if the opening has ended or decided the game.
func (d *Generator) playGame(ctx context.Context, random *rand.Rand, index int) (*traindata.Game, error) {
	record := &traindata.Game{FEN: d.recipe.Rules.ShuffledStart(random.Uint64())}
	g, err := engine.NewGame(d.recipe.Rules, record.FEN)
	if err != nil {
		return nil, err
	}
	captures := 0
	if d.recipe.Captures > 0 {
		captures = d.recipe.Captures - random.IntN(d.recipe.Captures/2+1)
	}
	if !playOpening(g, record, random, d.recipe.RandomPlies+index%2, captures) {
		return nil, nil
	}
	// Some games are played out, so that a network learns how a win is finished, and when it cannot be.
	adjudicator := adjudicator{playOut: index%playedOutEvery == 0 || captures > 0}
	limits := search.Limits{SoftNodes: uint64(d.recipe.Nodes), Nodes: max(uint64(d.recipe.Nodes)*hardNodesFactor, minHardNodes)}
	result := engine.Unfinished
	for opening := g.Plies(); result == engine.Unfinished; {
		found := d.engine.Search(ctx, g, limits, nil)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		move, score := found.Best(), int(found.Lines[0].Score)
		if move == engine.NoMove || captures > 0 && g.Plies() == opening && max(score, -score) > maxOpeningLead {
			return nil, nil
		}
		result = adjudicator.update(g, score)
		if err := g.Make(move); err != nil {
			return nil, err
		}
		record.Append(move, score)
		if outcome := g.Outcome(); outcome.Over() {
			result = outcome.Result
		}
	}
	record.WhiteHalfPoints = map[engine.Result]uint8{engine.Draw: 1, engine.WhiteWins: 2}[result]
	return record, nil
}

const (
	// hardNodesFactor times the soft node limit is the hard one, for the rare iteration that explodes.
	// It is never under minHardNodes, so that every move gets a look.
	hardNodesFactor, minHardNodes = 20, 1000
	// playedOutEvery is odd, so that openings of both lengths are played out.
	playedOutEvery = 5
)
