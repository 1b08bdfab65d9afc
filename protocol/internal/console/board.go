package console

import (
	"fmt"
	"io"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/screen"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/protocol/review/diagram"
)

// position is the part of an answer that says what is on the board.
type position struct {
	Variant string `json:"variant"`
	FEN     string `json:"fen"`
	Turn    string `json:"turn"`
	// Last is the move that led here.
	Last   *engine.MoveText `json:"last,omitempty"`
	Result engine.Result    `json:"result,omitempty"`
	Reason string           `json:"reason,omitempty"`

	// numberedLast is Last with its number.
	numberedLast string
}

func positionOf(g *engine.Game, outcome engine.Outcome) position {
	p := position{Variant: g.Rules().Variant, FEN: g.FEN(), Turn: review.SideName(g.Turn())}
	if before := g.Clone(); before.Undo() {
		p.Last = new(before.MoveText(g.Moves()[before.Plies()]))
		p.numberedLast = fmt.Sprint(pgn.TurnOf(before), " ", p.Last.SAN)
	}
	if outcome.Over() {
		p.Result, p.Reason = outcome.Result, outcome.Reason
	}
	return p
}

// drawBoard draws nothing among JSON.
func (c *console) drawBoard(g *engine.Game, viewer engine.Color) {
	switch {
	case c.JSON:
	case c.editor != nil && screen.WantsColour():
		d := diagram.New(g)
		d.Viewer = viewer
		_, _ = io.WriteString(c.editor, "\n"+d.Terminal()+"\n") // A failure also ends the input.
	default:
		fmt.Fprintf(c.text, "\n%s\n", g.Diagram(viewer))
	}
}

// readMove reads one move, which may have its number, and spaces inside it.
func readMove(g *engine.Game, text string) (engine.Move, error) {
	move, err := cutNumber(g, text)
	if err != nil {
		return engine.NoMove, err
	}
	return g.Parse(strings.ReplaceAll(move, " ", ""))
}

// cutNumber takes any number off a move, and refuses one that is not this move's. Black's may have one dot.
func cutNumber(g *engine.Game, text string) (string, error) {
	turn, move := pgn.CutTurn(text)
	now := pgn.TurnOf(g)
	if turn != (pgn.Turn{}) && (turn.Number != now.Number || turn.Side > now.Side) {
		return "", fmt.Errorf("the next move is %s, and not %s", now, turn)
	}
	return move, nil
}
