package web

import (
	"context"
	"errors"
	"fmt"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search"
)

type defenceRequest struct {
	positionRequest
	// Within is how many moves the other side has left in which to win.
	Within int `json:"within"`
}

// defence is the move that is proved to hold out longest.
type defence struct {
	Move move `json:"move"`
	// LosesIn is the moves that the other side then needs, or 0 if it cannot win in those that it has.
	LosesIn int `json:"loses_in"`
}

// maxWithin is past what can be proved while someone waits.
const maxWithin = 20

func (s *server) defend(ctx context.Context, r *defenceRequest) (any, error) {
	g, err := r.game()
	switch {
	case err != nil:
		return nil, err
	case r.Within < 0 || r.Within > maxWithin:
		return nil, fmt.Errorf("within: %d is not from 0 to %d", r.Within, maxWithin)
	case g.Outcome().Over():
		return nil, fmt.Errorf("the game is over: %v", g.Outcome())
	}
	var best defence
	withoutTables := search.Options{HashMB: s.Engine.HashMB, Evaluation: s.Engine.Evaluation}
	err = s.pool.use(ctx, withoutTables, func(c *control.Controller) (err error) {
		ctx, cancel := context.WithTimeout(ctx, s.SearchTime)
		defer cancel()
		best, err = longestDefence(ctx, c, g, r.Within)
		return err
	})
	return best, err
}

// longestDefence asks of each move only whether it outlasts the best so far.
func longestDefence(ctx context.Context, c *control.Controller, g *engine.Game, within int) (best defence, err error) {
	for _, m := range g.LegalMoves() {
		after := g.Clone()
		if err := after.Make(m); err != nil {
			return best, err
		}
		for {
			wins, err := winsWithin(ctx, c, after, best.LosesIn)
			if err != nil {
				return best, err
			}
			if wins {
				break
			}
			best = defence{move{MoveText: g.MoveText(m)}, best.LosesIn + 1}
			if best.LosesIn > within {
				return defence{Move: best.Move}, nil
			}
		}
	}
	return best, nil
}

// winsWithin proves whether the side to move wins in some moves.
func winsWithin(ctx context.Context, c *control.Controller, g *engine.Game, moves int) (bool, error) {
	if moves == 0 || g.Outcome().Over() {
		return false, nil
	}
	found := c.Search(ctx, g, search.Limits{Mate: moves}, nil)
	wins := review.ProvesMate(found.Lines[0], moves)
	if !wins && found.NoMate < moves {
		return false, errors.New("the best defence could not be proved in the time that a search may take")
	}
	return wins, nil
}
