package web

import (
	"context"

	"github.com/cubist-engine/cubist/search"
)

// routes leaves out the page and its WebSocket, which the static site serves in its own way.
func (s *server) routes() map[string]endpoint {
	return map[string]endpoint{
		"GET /api/variants":          get(func() (any, error) { return variants(), nil }),
		"GET /api/elo":               get(func() (any, error) { return eloRange{search.MinElo, search.MaxElo}, nil }),
		"GET /api/file":              get(s.file),
		"POST /api/position":         post(s.position),
		"POST /api/analysis":         post(func(ctx context.Context, r *analysisRequest) (any, error) { return s.analyse(ctx, r, nil) }),
		"POST /api/read":             post(readGames),
		"POST /api/write":            postForPGN((*record).appendPGN),
		"POST /api/write-collection": postForPGN((*collection).appendPGN),
		"POST /api/book":             post(bookMoves),
		"POST /api/puzzles":          post(shippedPuzzles),
		"POST /api/defence":          post(s.defend),
	}
}
