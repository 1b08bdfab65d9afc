package book

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/cubist-engine/cubist/engine"
)

// Suite says which openings to draw from a book.
type Suite struct {
	Count int
	// Plies is the longest opening. One ends sooner if the book does.
	Plies int
	Seed  uint64
	// Accept, if set, makes each opening end in a random move, and judges the result.
	Accept func(g *engine.Game) bool
}

// maxFailures is how many draws in a row may be repeats or be rejected.
const maxFailures = 5000

// Openings gives found some lines of the book from a position, picked by weight, that end in different
// positions. It fails if there are too few.
func (b *Book) Openings(ctx context.Context, root *engine.Game, suite Suite, found func(*engine.Game) error) error {
	random := rand.New(rand.NewPCG(suite.Seed, 0))
	seen := map[uint64]bool{keyOf(root): true}
	for count, failures := 0, 0; count < suite.Count; failures++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if failures == maxFailures {
			return fmt.Errorf("the book gave only %d such openings of the %d asked for", count, suite.Count)
		}
		g := b.drawLine(root.Clone(), suite, random)
		if key := keyOf(g); !seen[key] && !g.Outcome().Over() {
			seen[key] = true
			if suite.Accept != nil && !suite.Accept(g) || ctx.Err() != nil {
				continue
			}
			if err := found(g); err != nil {
				return err
			}
			count, failures = count+1, 0
		}
	}
	return nil
}

func (b *Book) drawLine(g *engine.Game, suite Suite, random *rand.Rand) *engine.Game {
	plies := suite.Plies
	if suite.Accept != nil {
		plies--
	}
	for range plies {
		if g.Make(b.Pick(g, random.Uint64())) != nil {
			break
		}
	}
	if legal := g.LegalMoves(); suite.Accept != nil && len(legal) > 0 {
		_ = g.Make(legal[random.IntN(len(legal))]) // It is legal.
	}
	return g
}

// WithLead returns a [Suite.Accept] for positions that a search of some nodes scores from least to most
// centipawns for either side. A search a twentieth as long first rejects those that are well outside.
func WithLead(least, most, nodes int, score func(g *engine.Game, nodes int) int) func(*engine.Game) bool {
	const shallowShare, shallowMargin = 20, 20
	within := func(g *engine.Game, nodes, margin int) bool {
		lead := score(g, nodes)
		lead = max(lead, -lead)
		return lead >= least-margin && lead <= most+margin
	}
	return func(g *engine.Game) bool {
		return within(g, max(nodes/shallowShare, 1), shallowMargin) && within(g, nodes, 0)
	}
}
