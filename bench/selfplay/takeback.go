package selfplay

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/traindata"
)

// Short searches blunder often, so a plain game is soon decided, and reaches its ending with one side far ahead. A
// network learns little from that. With takebacks, play stays near level from the opening to the ending, as a strong game does.

const (
	// maxTakebacks follow one random opening, so that openings keep their share of the games.
	maxTakebacks = 8
	// A position counts as level while its score is within one part in levelParts of the lead that ends a game.
	levelParts = 3
)

// takeBack returns the attempt that follows a won game: from one of that game's level positions, with another move.
// It returns nil if the next game needs a new opening. The last attempt may be nil, and its game is used up.
func (d *generator) takeBack(ctx context.Context, recipe traindata.Recipe, random *rand.Rand, last *attempt) (*attempt, error) {
	if recipe.Takeback == 0 || last == nil || last.record.WhiteHalfPoints == 1 || last.takebacks == maxTakebacks {
		return nil, nil
	}
	level := levelPlies(last.scores, recipe.Takeback/levelParts)
	if len(level) == 0 {
		return nil, nil
	}
	g, ply := last.game, level[random.IntN(len(level))]
	played := g.Moves()[ply]
	for g.Plies() > ply {
		g.Undo()
	}
	limits := searchLimits(recipe)
	limits.Moves = slices.DeleteFunc(g.LegalMoves(), func(m engine.Move) bool { return m == played })
	if len(limits.Moves) == 0 {
		return nil, nil
	}
	found := d.engine.Search(ctx, g, limits, nil)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err := g.Make(found.Best()); err != nil || g.Outcome().Over() {
		return nil, err
	}
	return &attempt{
		game: g, record: traindata.Game{FEN: g.FEN()}, takebacks: last.takebacks + 1, adjudicator: newAdjudicator(recipe),
		scores: append(last.scores[:ply], traindata.NoScore), // so that no later takeback brings the first move back
	}, nil
}

// levelPlies returns the plies whose scores are within some lead of level.
func levelPlies(scores []int16, lead int) (plies []int) {
	for ply, score := range scores {
		if score != traindata.NoScore && int(max(score, -score)) <= lead {
			plies = append(plies, ply)
		}
	}
	return plies
}
