package bench

import (
	"context"

	"github.com/cubist-engine/cubist/bench/internal/openings"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol"
)

const (
	// An opening is this many random plies from the start, or from a position of a book.
	pliesFromStart, pliesFromBook = 8, 4
	// maxScore, in centipawns, keeps out openings whose games are already decided.
	maxScore = 200
	// minSample leaves other positions to try when some of a book's are too one-sided.
	minSample = 1000
)

// Openings gives found the FENs of random, distinct openings that are roughly balanced.
func Openings(ctx context.Context, want protocol.Openings, found func(fen string)) error {
	if want.Count < 1 {
		return nil
	}
	recipe := openings.Recipe{Rules: want.Rules, Seed: want.Seed, Plies: pliesFromStart, Max: maxScore}
	if want.Book != "" {
		book, err := openings.SampleBook(ctx, want.Book, want.Rules, min(max(want.Count, minSample), openings.MaxInBook), want.Seed)
		if err != nil {
			return err
		}
		recipe.Rules = book.Rules
		recipe.From = book
		recipe.Plies = pliesFromBook
	}
	source, err := openings.Generate(recipe)
	if err != nil {
		return err
	}
	defer source.Close()
	for range want.Count {
		var g *engine.Game
		opening, err := source.Next(ctx)
		if err == nil {
			g, err = opening.Game(recipe.Rules)
		}
		if err != nil {
			return err
		}
		found(g.FEN())
	}
	return nil
}
