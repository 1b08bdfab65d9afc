package selfplay

import (
	"context"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/cubist-engine/cubist/bench/internal/stats"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search"
)

// duel is a match at fixed nodes between two evaluations, inside this process. Its result does not
// depend on the machine, its load or the number of threads, so it may run beside other work.
type duel struct {
	Rules   engine.Rules
	Players [2]duellist
	// Pairs is the number of openings. Each is played with both colours.
	Pairs int
	Seed  uint64
	// RandomPlies open each pair, and in every other pair there is one more.
	RandomPlies int
}

// duellist is an evaluation, and the nodes that it gets for a move.
type duellist struct {
	Model eval.Model
	Nodes int
}

// maxDuelLead is the greatest score at which an opening is used. Greater leads win whoever plays them.
const maxDuelLead = 200

// Play returns the first player's results.
func (d *duel) Play(ctx context.Context, threads int) (stats.Pentanomial, error) {
	var (
		results stats.Pentanomial
		mutex   sync.Mutex
		started atomic.Int64
	)
	group, ctx := errgroup.WithContext(ctx)
	for range threads {
		group.Go(func() (err error) {
			b := duelBoard{duel: d}
			for i, player := range d.Players {
				if b.engines[i], err = newEngine(search.Options{Evaluation: player.Model}, player.Nodes); err != nil {
					return err
				}
				defer b.engines[i].Close()
			}
			for pair := int(started.Add(1)); pair <= d.Pairs; pair = int(started.Add(1)) {
				halfPoints, err := b.playPair(ctx, pair)
				if err != nil {
					return err
				}
				mutex.Lock()
				results[halfPoints]++
				mutex.Unlock()
			}
			return nil
		})
	}
	err := group.Wait()
	return results, err
}

// duelBoard is one thread's pair of engines.
type duelBoard struct {
	*duel
	engines [2]*search.Engine
}

// playPair returns the first player's half points.
func (b *duelBoard) playPair(ctx context.Context, pair int) (int, error) {
	opening, err := b.findOpening(ctx, pair)
	if err != nil {
		return 0, err
	}
	asWhite, err := b.playGame(ctx, opening.Clone(), 0)
	if err != nil {
		return 0, err
	}
	asBlack, err := b.playGame(ctx, opening, 1)
	return int(whiteHalfPoints(asWhite)) + 2 - int(whiteHalfPoints(asBlack)), err
}

// findOpening plays random openings until one is nearly level. The players take turns to be the judge of that.
func (b *duelBoard) findOpening(ctx context.Context, pair int) (*engine.Game, error) {
	random, judge := rand.New(rand.NewPCG(b.Seed, game.Mix(uint64(pair)))), pair/2%2
	b.engines[judge].Clear()
	for range maxTries {
		g, err := engine.NewGame(b.Rules, b.Rules.ShuffledStart(random.Uint64()))
		if err != nil {
			return nil, err
		}
		if !playOpening(g, &traindata.Game{}, random, b.RandomPlies+pair%2, 0) {
			continue
		}
		if _, score, err := b.think(ctx, g, judge); err != nil || max(score, -score) <= maxDuelLead {
			return g, err
		}
	}
	return nil, errNoOpening
}

// playGame plays on from an opening, with one of the players as White.
func (b *duelBoard) playGame(ctx context.Context, g *engine.Game, white int) (engine.Result, error) {
	for _, e := range b.engines {
		e.Clear()
	}
	var adjudicator adjudicator
	for {
		move, score, err := b.think(ctx, g, white^int(g.Turn()))
		if err != nil {
			return engine.Unfinished, err
		}
		if result, err := adjudicator.play(g, move, score); err != nil || result != engine.Unfinished {
			return result, err
		}
	}
}

func (b *duelBoard) think(ctx context.Context, g *engine.Game, player int) (move engine.Move, score int, err error) {
	found := b.engines[player].Search(ctx, g, search.Limits{Nodes: uint64(b.Players[player].Nodes)}, nil)
	if ctx.Err() != nil {
		return engine.NoMove, 0, ctx.Err()
	}
	return found.Best(), int(found.Lines[0].Score), nil
}
