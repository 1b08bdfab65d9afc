package web

import (
	"context"
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search/tablebase"
)

type positionRequest struct {
	setupFields
	// Shuffle picks the start position, in a game that has many, if there is no FEN.
	Shuffle *uint64  `json:"shuffle"`
	Moves   []string `json:"moves"`
}

func (r *positionRequest) game() (*engine.Game, error) {
	if r.FEN == "" && r.Shuffle != nil {
		r.FEN = r.rules().ShuffledStart(*r.Shuffle)
	}
	g, err := engine.NewGame(r.rules(), r.FEN)
	if err == nil {
		err = g.Replay(r.Moves...)
	}
	return g, err
}

type move struct {
	engine.MoveText
	// Paths has every way to enter it, if there are several.
	Paths []string `json:"paths,omitempty"`
	// Tablebase is what the tablebases say of it.
	Tablebase *probeResult `json:"tablebase,omitempty"`
	// Safe is set if a proof shows that its player cannot lose.
	Safe bool `json:"safe,omitempty"`
}

type probeResult struct {
	Result tablebase.Result `json:"result"`
	Plies  int              `json:"plies"`
}

type position struct {
	Start  setup         `json:"start"`
	FEN    string        `json:"fen"`
	Turn   string        `json:"turn"`
	Result engine.Result `json:"result"`
	Reason string        `json:"reason,omitempty"`
	// Forced is set if the side to move is in check, or must jump.
	Forced bool `json:"forced,omitempty"`
	// TimeoutResult is the result if the side to move runs out of time.
	TimeoutResult engine.Result `json:"timeout_result"`
	Files         int           `json:"files"`
	Ranks         int           `json:"ranks"`
	// Squares gives each square in play its FEN letter, or "" if it is empty.
	Squares map[string]string `json:"squares"`
	// Letters are those of the game's pieces, in upper case.
	Letters  string   `json:"letters"`
	Stocks   []string `json:"stocks,omitempty"`
	Check    string   `json:"check,omitempty"`
	Last     *move    `json:"last,omitempty"`
	Legal    []move   `json:"legal"`
	Warnings []string `json:"warnings,omitempty"`
}

func (s *server) position(_ context.Context, r *positionRequest) (any, error) {
	g, err := r.game()
	if err != nil {
		return nil, err
	}
	board, _ := g.Snapshot(0)
	layout, outcome := board.Diagram(), g.Outcome()
	p := &position{
		Start: setupOf(g), FEN: g.FEN(), Turn: [2]string{"white", "black"}[g.Turn()], Result: outcome.Result, Reason: outcome.Reason,
		Files: layout.Files, Ranks: layout.Ranks, Squares: map[string]string{}, Letters: layout.Letters, Stocks: layout.Stocks,
		Legal: s.legalMoves(g), Warnings: g.Warnings(), TimeoutResult: g.Timeout().Result, Forced: board.Facts().Forced,
	}
	for square, cell := range layout.Cells {
		if name := game.SquareName(uint8(square)); cell == game.EmptyCell {
			p.Squares[name] = ""
		} else if cell != 0 {
			p.Squares[name] = string(cell)
		}
	}
	if layout.InCheck {
		p.Check = game.SquareName(uint8(slices.Index(layout.Cells[:], "Kk"[g.Turn()])))
	}
	if played := g.Moves(); g.Undo() {
		p.Last = &move{MoveText: g.MoveText(played[len(played)-1])}
	}
	return p, nil
}

// legalMoves are best first, if the tablebases know the position.
func (s *server) legalMoves(g *engine.Game) []move {
	board, _ := g.Snapshot(0)
	safe := s.Engine.SafeMoves(board)
	describe := func(m engine.Move, v *probeResult) move {
		return move{g.MoveText(m), board.Paths(m), v, slices.Contains(safe, m)}
	}
	moves := []move{}
	if _, probes, err := s.Engine.Tablebase.Probe(g); err == nil {
		for _, v := range probes {
			moves = append(moves, describe(v.Move, &probeResult{v.Result, v.Plies}))
		}
		return moves
	}
	for _, m := range g.LegalMoves() {
		moves = append(moves, describe(m, nil))
	}
	return moves
}
