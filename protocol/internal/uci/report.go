package uci

import (
	"fmt"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/internal/wire"
	"github.com/cubist-engine/cubist/search"
)

// reporter writes one search's findings.
type reporter struct {
	conn *wire.Conn
	game *engine.Game
}

func (r reporter) info(result search.Result) {
	for i, line := range result.Lines {
		if len(line.Moves) == 0 {
			r.conn.Say("info depth 0 score %s", scoreText(line))
			continue
		}
		r.conn.Say("info depth %d seldepth %d multipv %d score %s nodes %d nps %d hashfull %d tbhits %d time %d pv %s",
			result.Depth, result.SelDepth, i+1, scoreText(line), result.Nodes, result.NodesPerSecond(),
			result.HashFull, result.TableHits, result.Elapsed.Milliseconds(), strings.Join(r.game.UCILine(line.Moves), " "))
	}
}

func scoreText(line search.Line) string {
	bound := [...]string{search.Exact: "", search.AtLeast: " lowerbound", search.AtMost: " upperbound"}[line.Bound]
	if moves, ok := line.Score.Mate(); ok {
		return fmt.Sprintf("mate %d%s", moves, bound)
	}
	return fmt.Sprintf("cp %d%s", int(line.Score), bound)
}

func (r reporter) bestMove(result search.Result) {
	switch moves := r.game.UCILine(result.Lines[0].Moves); len(moves) {
	case 0:
		r.conn.Say("bestmove %s", nullMove)
	case 1:
		r.conn.Say("bestmove %s", moves[0])
	default:
		r.conn.Say("bestmove %s ponder %s", moves[0], moves[1])
	}
}
