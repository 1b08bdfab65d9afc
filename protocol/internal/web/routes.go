package web

import (
	"context"
	"net/http"

	"github.com/cubist-engine/cubist/search"
)

// routes leaves out the page and its WebSocket, which the static site serves in its own way.
func (s *server) routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api/variants", func(w http.ResponseWriter, _ *http.Request) { reply(w, http.StatusOK, variants()) })
	mux.HandleFunc("GET /api/elo", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, eloRange{search.MinElo, search.MaxElo})
	})
	mux.HandleFunc("GET /api/file", s.file)
	mux.Handle("POST /api/position", endpoint(s.position))
	mux.Handle("POST /api/analysis", endpoint(func(ctx context.Context, r *analysisRequest) (any, error) { return s.analyse(ctx, r, nil) }))
	mux.Handle("POST /api/read", endpoint(readGames))
	mux.Handle("POST /api/write", pgnEndpoint((*record).appendPGN))
	mux.Handle("POST /api/write-collection", pgnEndpoint((*collection).appendPGN))
	mux.Handle("POST /api/book", endpoint(bookMoves))
	mux.Handle("POST /api/puzzles", endpoint(shippedPuzzles))
	mux.Handle("POST /api/defence", endpoint(s.defend))
	return mux
}
