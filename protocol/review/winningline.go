package review

import (
	"context"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/problem"
	"github.com/cubist-engine/cubist/search/solve"
	"github.com/cubist-engine/cubist/search/tablebase"
)

// The effort that goes into a winning line.
const (
	exactLineNodes  = 40_000_000
	playedMoveNodes = 200_000
	lineMemoryMB    = 32
)

// winningLine returns the play from a position of Rubik's Checkers that is proved won, up to the end of the game,
// or nil if it finds none. If isExact, the winner wins as fast as it can, and the loser holds out as long as it can.
func winningLine(ctx context.Context, g *engine.Game, winner engine.Color, tables *tablebase.Set) (line []engine.Move, isExact bool) {
	// A proof takes no notice of the positions before this one.
	start, err := engine.NewGame(g.Rules(), g.FEN())
	if err != nil {
		return nil, false
	}
	exact := exactLines{ctx: ctx}
	if start.Turn() == winner {
		line = exact.fastestWin(start)
	} else {
		line = exact.longestDefence(start)
	}
	if line != nil {
		return line, true
	}
	return playedWin(ctx, start, winner, tables), false
}

// exactLines asks the exhaustive solver, until it has spent its nodes.
type exactLines struct {
	ctx   context.Context
	spent uint64
}

func (e *exactLines) poll(nodes uint64) (allowed uint64) {
	const nodesPerPoll = 1 << 14
	e.spent += nodes
	if e.spent >= exactLineNodes || e.ctx.Err() != nil {
		return 0
	}
	return nodesPerPoll
}

func (e *exactLines) fastestWin(g *engine.Game) []engine.Move {
	board, earlier := g.Snapshot(0)
	prover := problem.NewProver(board, earlier, problem.MaxMoves, lineMemoryMB, e.poll)
	for moves := 1; moves <= problem.MaxMoves; moves++ {
		for _, m := range g.LegalMoves() {
			wins, finished := prover.Mates(m, moves)
			if !finished {
				return nil
			}
			if !wins {
				continue
			}
			if line := prover.MainLine(m, moves); len(line) == 2*moves-1 {
				return line
			}
			return nil
		}
	}
	return nil
}

func (e *exactLines) longestDefence(g *engine.Game) (longest []engine.Move) {
	for _, m := range g.LegalMoves() {
		var win []engine.Move
		after(g, m, func() { win = e.fastestWin(g) })
		if win == nil {
			return nil
		}
		if len(win) >= len(longest) {
			longest = append([]engine.Move{m}, win...)
		}
	}
	return longest
}

// playedWin has the search play both sides. Where it does not see the win itself, the solver checks the winner's move, or supplies one.
func playedWin(ctx context.Context, g *engine.Game, winner engine.Color, tables *tablebase.Set) []engine.Move {
	searcher, err := search.New(search.Options{HashMB: lineMemoryMB, Tablebase: tables})
	if err != nil {
		return nil
	}
	defer searcher.Close()
	won := engine.LossFor(1 - winner)
	attempt := func() solve.Report {
		report, err := solve.Attempt(ctx, g, tables.Known(g), lineMemoryMB)
		if err != nil || report.Result() != won {
			return solve.Report{}
		}
		return report
	}
	for !g.Outcome().Over() {
		best := searcher.Search(ctx, g, search.Limits{Nodes: playedMoveNodes}, nil).Lines[0]
		move, isSound := best.Moves[0], g.Turn() != winner || best.Score.IsProved() && best.Score > 0
		if !isSound {
			after(g, move, func() { isSound = attempt().Result() == won })
		}
		if !isSound {
			move = attempt().Move
		}
		if ctx.Err() != nil || g.Make(move) != nil {
			return nil
		}
	}
	if g.Outcome().Result != won {
		return nil
	}
	return g.Moves()
}
