package solve

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/engine/rubiks"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// MoveAnswers is whether each side can force a win after a move.
type MoveAnswers struct {
	Move engine.Move
	// Answers is by [engine.Color].
	Answers [2]Answer
}

// Result is as [Report.Result].
func (m MoveAnswers) Result() engine.Result { return resultOf(m.Answers) }

// judgeMoves solves the position after each move as far as a small graph can, in at most half of the time that is left.
func (sv *solver) judgeMoves(ctx context.Context) error {
	if sv.MoveMemoryMB == 0 || sv.board.Facts().HalfmoveClock >= game.HalfmoveLimit {
		return nil
	}
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
	}
	legal, memoryMB := new(game.List).Legal(sv.board), min(sv.MoveMemoryMB, sv.MemoryMB)
	reports := make([]Report, len(legal))
	var group errgroup.Group
	group.SetLimit(min(sv.Threads, sv.MemoryMB/memoryMB))
	for i, scored := range legal {
		after := sv.board.Fork(2).(*rubiks.Board)
		after.Make(scored.Move())
		group.Go(func() (err error) {
			reports[i], err = attempt(ctx, after, sv.Known, memoryMB)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, r := range reports {
		sv.report.Moves = append(sv.report.Moves, MoveAnswers{legal[i].Move(), r.Answers})
		sv.earlierNodes += r.Explored
		sv.report.Explored += r.Explored
	}
	sv.report.concludeFromMoves(sv.board.State().Side)
	return nil
}

// Attempt is a quick [Solve] of a game of Rubik's Checkers. It tries no region, and gives up at a little memory.
func Attempt(ctx context.Context, g *engine.Game, known Known, memoryMB int) (Report, error) {
	board, _ := g.Snapshot(1)
	return attempt(ctx, board.(*rubiks.Board), known, memoryMB)
}

// attempt first gives both questions a little memory, since the second is often the easy one.
func attempt(ctx context.Context, board *rubiks.Board, known Known, memoryMB int) (Report, error) {
	const firstMB = 1
	report, err := askBoth(ctx, board, known, firstMB)
	if err != nil || report.Result() != engine.Unfinished || memoryMB <= firstMB {
		return report, err
	}
	longer, err := askBoth(ctx, board, known, memoryMB)
	for side, answer := range report.Answers {
		longer.Answers[side] = cmp.Or(longer.Answers[side], answer)
	}
	return longer, err
}

// askBoth asks the second question even if the first has found no answer.
func askBoth(ctx context.Context, board *rubiks.Board, known Known, memoryMB int) (_ Report, err error) {
	const never = time.Duration(1<<63 - 1)
	sv := &solver{Options: Options{Known: known, MemoryMB: memoryMB, SaveEvery: never}, board: board, saved: time.Now(), graphMB: memoryMB}
	sv.graph = sv.newGraph()
	if known.Proofs[*board.Grid()].IsSafe(board.State()) {
		sv.report.Answers[board.State().Side] = CannotWin
	}
	for err == nil && sv.questionsDone < 2 && sv.report.Result() == engine.Unfinished && ctx.Err() == nil {
		if err = sv.work(ctx); sv.report.Stopped != "" {
			sv.report.Stopped = ""
			sv.nextQuestion()
		}
	}
	return sv.report, err
}

// concludeFromMoves records what the answers after the moves prove of the position itself.
func (r *Report) concludeFromMoves(mover uint8) {
	other := mover ^ 1
	first := func(side uint8, answer Answer) int {
		return slices.IndexFunc(r.Moves, func(m MoveAnswers) bool { return m.Answers[side] == answer })
	}
	all := func(side uint8, answer Answer) bool {
		return len(r.Moves) > 0 && !slices.ContainsFunc(r.Moves, func(m MoveAnswers) bool { return m.Answers[side] != answer })
	}
	if all(mover, CannotWin) {
		r.Answers[mover] = CannotWin
	}
	if all(other, Wins) {
		r.Answers[other] = Wins
	}
	if holds := first(other, CannotWin); holds >= 0 {
		r.Answers[other], r.Move = CannotWin, cmp.Or(r.Move, r.Moves[holds].Move)
	}
	if wins := first(mover, Wins); wins >= 0 {
		r.Answers[mover], r.Move = Wins, r.Moves[wins].Move
	}
}

// completeMoves lists every legal move, with all that the rest of the report proves of it.
func (r *Report) completeMoves(g *engine.Game) {
	mover, other := g.Turn(), 1-g.Turn()
	judged, regions := r.Moves, cmp.Or(r.Regions, &Regions{})
	r.Moves = nil
	if g.HalfmoveClock() >= game.HalfmoveLimit {
		return
	}
	for _, move := range g.LegalMoves() {
		m := MoveAnswers{Move: move}
		if i := slices.IndexFunc(judged, func(j MoveAnswers) bool { return j.Move == move }); i >= 0 {
			m = judged[i]
		}
		if r.Answers[mover] == CannotWin || slices.Contains(regions.NonWinningMoves, move) {
			m.Answers[mover] = CannotWin
		}
		if r.Answers[other] == Wins {
			m.Answers[other] = Wins
		}
		if move == r.Move && r.Answers[other] == CannotWin || slices.Contains(regions.SafeMoves, move) {
			m.Answers[other] = CannotWin
		}
		if move == r.Move && r.Answers[mover] == Wins {
			m.Answers[mover] = Wins
		}
		r.Moves = append(r.Moves, m)
	}
}
