package web

import (
	"context"

	"github.com/cubist-engine/cubist/search/book"
)

type bookReply struct {
	// Shipped is set if there is a book for these rules, whatever the position.
	Shipped bool           `json:"shipped"`
	Moves   []book.Listing `json:"moves"`
}

func bookMoves(_ context.Context, r *positionRequest) (any, error) {
	g, err := r.game()
	if err != nil {
		return nil, err
	}
	shipped := book.BuiltIn(g)
	return bookReply{Shipped: shipped != nil, Moves: book.List(g, shipped.Entries(g))}, nil
}
