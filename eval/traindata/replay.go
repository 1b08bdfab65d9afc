package traindata

import (
	"fmt"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Replayer plays games of one set of rules, one after another on the same board, without the record that an engine.Game keeps.
type Replayer struct {
	Rules engine.Rules

	// start is the position of fen. It is kept because most games share one.
	fen          string
	start, board game.Board
}

// Play plays move codes from a FEN, and calls visit with each ply's number, its position and
// the move that is about to be made. It returns the final position, which is valid until the next call.
func (r *Replayer) Play(fen string, codes []uint16, visit func(ply int, board game.Board, next game.Move)) (game.Board, error) {
	if r.start == nil || fen != r.fen {
		g, err := engine.NewGame(r.Rules, fen)
		if err != nil {
			return nil, err
		}
		r.fen = fen
		r.start, _ = g.Snapshot(0)
	}
	if r.board == nil || r.board.Size() != r.start.Size() {
		r.board = r.start.Fork(len(codes))
	}
	r.board.CopyFrom(r.start)
	for ply, code := range codes {
		m := r.board.Decode(game.Code(code))
		if m == game.NoMove {
			return nil, fmt.Errorf("ply %d is not a legal move", ply+1)
		}
		visit(ply, r.board, m)
		r.board.Make(m)
	}
	return r.board, nil
}
