package selfplay

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/syzygy"
	"github.com/cubist-engine/cubist/search/tablebase"
)

// recipeMix is one or more recipes that take turns, by a batch's number. They differ only in how their games open.
type recipeMix []traindata.Recipe

// Recipe returns the recipe of a batch.
func (m recipeMix) Recipe(number int) traindata.Recipe { return m[number%len(m)] }

// generator plays one batch at a time.
type generator struct {
	mix    recipeMix
	engine *search.Engine
}

// nodesPerMB sizes the transposition table, so that for short searches it fits the processor's cache.
const nodesPerMB = 8000

// searchOptions returns the options for an evaluation, a folder of tablebases and a list of Syzygy folders. Those two may be empty.
func searchOptions(model eval.Model, tablebases, syzygyPath string) (options search.Options, err error) {
	options.Evaluation = model
	if tablebases != "" {
		options.Tablebase, err = tablebase.Open(tablebases)
	}
	if err == nil && syzygyPath != "" {
		options.Syzygy, err = syzygy.Open(syzygyPath)
	}
	return options, err
}

// newGenerator returns a generator, which the caller must Close.
func newGenerator(mix recipeMix, options search.Options) (*generator, error) {
	e, err := newEngine(options, mix[0].Nodes)
	return &generator{mix, e}, err
}

func newEngine(options search.Options, nodes int) (*search.Engine, error) {
	options.Evaluation.Raw = true // so that every generation has one scale
	options.IgnoreOpening = true  // so that the games show what the network knows
	options.HashMB = min(1+nodes/nodesPerMB, 256)
	return search.New(options)
}

// Close frees the engine.
func (d *generator) Close() { d.engine.Close() }

// maxTries is how many openings in a row may end the game before the recipe is given up.
const maxTries = 10000

var errNoOpening = errors.New("the random plies leave no game to play")

// Play plays a batch.
func (d *generator) Play(ctx context.Context, number int) (*traindata.Batch, error) {
	d.engine.Clear()
	batch := &traindata.Batch{Recipe: d.mix.Recipe(number), Number: number}
	random := rand.New(rand.NewPCG(batch.Recipe.Seed, game.Mix(uint64(number))))
	var last *attempt
	for tries := 0; len(batch.Games) < traindata.GamesPerBatch; tries++ {
		if tries == maxTries {
			return nil, errNoOpening
		}
		next, err := d.takeBack(ctx, batch.Recipe, random, last)
		if next == nil && err == nil {
			next, err = openAttempt(batch.Recipe, random, len(batch.Games))
		}
		if next != nil {
			next, err = d.playOut(ctx, batch.Recipe, next)
		}
		if err != nil {
			return nil, err
		}
		if last = next; last != nil {
			batch.Games, tries = append(batch.Games, last.record), 0
		}
	}
	return batch, nil
}

// attempt is a game of self-play, from a random opening or from a takeback.
type attempt struct {
	// game and scores go back to the random opening. The record starts at the last takeback, if there was one.
	game   *engine.Game
	scores []int16
	record traindata.Game

	takebacks   int
	adjudicator adjudicator
	// mustStartLevel is set after an opening with captures.
	mustStartLevel bool
}

// openAttempt returns nil if the random opening has ended the game.
func openAttempt(recipe traindata.Recipe, random *rand.Rand, index int) (a *attempt, err error) {
	a = &attempt{record: traindata.Game{FEN: recipe.Rules.ShuffledStart(random.Uint64())}}
	if a.game, err = engine.NewGame(recipe.Rules, a.record.FEN); err != nil {
		return nil, err
	}
	captures := 0
	if recipe.Captures > 0 {
		captures = recipe.Captures - random.IntN(recipe.Captures/2+1)
	}
	if !playOpening(a.game, &a.record, random, recipe.RandomPlies+index%2, captures) {
		return nil, nil
	}
	a.scores, a.mustStartLevel = slices.Clone(a.record.Scores), captures > 0
	a.adjudicator = newAdjudicator(recipe)
	// Some games are played out, so that a network learns how a win is finished, and when it cannot be.
	a.adjudicator.playOut = recipe.Takeback == 0 && (index%playedOutEvery == 0 || captures > 0)
	return a, nil
}

func searchLimits(recipe traindata.Recipe) search.Limits {
	return search.Limits{SoftNodes: uint64(recipe.Nodes), Nodes: max(uint64(recipe.Nodes)*hardNodesFactor, minHardNodes)}
}

// playOut plays an attempt to its result. It returns nil if the opening has decided the game.
func (d *generator) playOut(ctx context.Context, recipe traindata.Recipe, a *attempt) (_ *attempt, err error) {
	result := engine.Unfinished
	for opening := a.game.Plies(); result == engine.Unfinished; {
		found := d.engine.Search(ctx, a.game, searchLimits(recipe), nil)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		move, score := found.Best(), int(found.Lines[0].Score)
		if move == engine.NoMove || a.mustStartLevel && a.game.Plies() == opening && max(score, -score) > maxOpeningLead {
			return nil, nil
		}
		a.record.Append(move, score)
		a.scores = append(a.scores, int16(score))
		if result, err = a.adjudicator.play(a.game, move, score); err != nil {
			return nil, err
		}
	}
	a.record.WhiteHalfPoints = whiteHalfPoints(result)
	return a, nil
}

func whiteHalfPoints(result engine.Result) uint8 {
	return map[engine.Result]uint8{engine.Draw: 1, engine.WhiteWins: 2}[result]
}

const (
	// hardNodesFactor times the soft node limit is the hard one, for the rare iteration that explodes.
	// It is never under minHardNodes, so that every move gets a look.
	hardNodesFactor, minHardNodes = 20, 1000
	// playedOutEvery is odd, so that openings of both lengths are played out.
	playedOutEvery = 5
)
