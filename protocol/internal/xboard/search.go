package xboard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/search"
)

// task is what the running search is for.
type task uint8

const (
	idle task = iota
	thinking
	pondering
	analysing
)

// searchState is the session's state that concerns its search.
type searchState struct {
	task    task
	results chan search.Result // nil when idle
	started time.Time
	// ponderMove is the opponent's reply in the last search's principal variation.
	ponderMove engine.Move
	// ponderClock is the clock as it stood when pondering began.
	ponderClock clock
	// deferred holds the commands that wait for the engine's move.
	deferred []func()

	// The search's own goroutine uses these too.
	postEnabled atomic.Bool
	latest      atomic.Pointer[search.Result]
	// withheld is set while the latest result has not been posted.
	withheld atomic.Bool
}

// abortSearch stops the search, and discards its result.
func (s *session) abortSearch() {
	s.controller.Stop()
	s.setIdle()
	s.runDeferred()
}

func (s *session) setIdle() { s.task, s.results = idle, nil }

// afterMove runs a command now, or when the move that is being searched has been
// made or given up. A pong needs this, since it says that all before it is done.
func (s *session) afterMove(command func()) {
	s.deferred = append(s.deferred, command)
	if s.task != thinking {
		s.runDeferred()
	}
}

func (s *session) runDeferred() {
	commands := s.deferred
	s.deferred = nil
	for _, command := range commands {
		command()
	}
}

// startSearch starts the search that the mode calls for, if any.
func (s *session) startSearch() {
	switch {
	case s.game == nil || s.mode == forceMode:
	case s.mode == analyzeMode:
		moves := slices.DeleteFunc(s.game.LegalMoves(), func(m engine.Move) bool { return s.excluded[m] })
		if len(moves) > 0 || len(s.game.LegalMoves()) == 0 {
			s.launch(analysing, s.game.Clone(), search.Limits{Infinite: true, Moves: moves})
		}
	case s.game.Turn() != s.side:
		s.ponder()
	case len(s.game.LegalMoves()) == 0:
		s.claimResult()
	default:
		s.launch(thinking, s.game.Clone(), s.clock.limits(s.game.Plies()))
	}
}

func (s *session) ponder() {
	ahead := s.game.Clone()
	if !s.ponderEnabled || ahead.Make(s.ponderMove) != nil || ahead.Outcome().Over() {
		return
	}
	limits := s.clock.limits(ahead.Plies())
	limits.Ponder = true
	s.ponderClock = s.clock
	// This is how the protocol names the ponder move, which the thinking output then leaves out.
	s.conn.Sendf("Hint: %s", writeMove(s.game, s.ponderMove))
	s.launch(pondering, ahead, limits)
}

func (s *session) stopPondering() {
	s.ponderEnabled = false
	if s.task == pondering {
		s.abortSearch()
	}
}

// ponderSilence is how long pondering posts nothing. python-chess takes the last
// line before its ping is answered to be about the move just played.
const ponderSilence = 250 * time.Millisecond

// launch starts a search. The caller must not use g afterwards, since the search's
// goroutine reads it to write the thinking output.
func (s *session) launch(t task, g *engine.Game, limits search.Limits) {
	results := make(chan search.Result, 1)
	s.task = t
	s.results = results
	s.started = time.Now()
	s.latest.Store(nil)
	s.sendError("option", s.controller.CheckEvaluation(g))
	s.sendError("option", s.controller.CheckBook(g))
	s.controller.Start(s.ctx, g, limits, func(r search.Result) {
		s.latest.Store(&r)
		withhold := t == pondering && r.Elapsed < ponderSilence
		s.withheld.Store(withhold)
		if !withhold && (t == analysing || s.postEnabled.Load()) {
			s.post(g, r)
		}
	}, func(r search.Result) { results <- r })
}

// The protocol writes a mate in N moves as mateScore + N.
const mateScore = 100000

func scoreOf(line search.Line) int {
	switch moves, isMate := line.Score.Mate(); {
	case moves > 0:
		return mateScore + moves
	case isMate:
		return moves - mateScore
	}
	return int(line.Score)
}

// post writes the best lines, worst first, since a GUI keeps the last for the score.
func (s *session) post(g *engine.Game, r search.Result) {
	for _, line := range slices.Backward(r.Lines) {
		moves := strings.Join(g.SANLine(line.Moves), " ")
		if moves == "" {
			// The score holds at every depth, and a host may be waiting to see one.
			moves, line.Depth = "{"+g.Outcome().String()+"}", search.MaxDepth
		}
		mark := [...]string{search.Exact: "", search.AtLeast: " !", search.AtMost: " ?"}[line.Bound]
		s.conn.Sendf("%d %d %d %d %s%s%s", line.Depth, scoreOf(line), centiseconds(r.Elapsed), r.Nodes, stockText(g), moves, mark)
	}
}

func centiseconds(d time.Duration) int64 { return d.Milliseconds() / 10 }

// playBestMove plays the move that a search has chosen.
func (s *session) playBestMove(r search.Result) {
	s.sendWarnings()
	wasThinking := s.task == thinking
	s.setIdle()
	if !wasThinking || s.ctx.Err() != nil {
		return
	}
	if s.withheld.Load() && s.postEnabled.Load() {
		s.post(s.game, r)
	}
	text := writeMove(s.game, r.Best())
	if err := s.game.Make(r.Best()); err != nil {
		s.conn.Sendf("1/2-1/2 {%v}", err)
		s.runDeferred()
		return
	}
	s.resetPositionState()
	if line := r.Lines[0].Moves; len(line) > 1 {
		s.ponderMove = line[1]
	}
	s.clock.charge(s.game.Plies()-1, time.Since(s.started), r.Nodes)
	// The board cannot show the stocks, so one more line gives them as they stand after the move.
	if stocks := stockText(s.game); stocks != "" && s.postEnabled.Load() {
		s.conn.Sendf("%d %d %d %d %s", r.Depth, scoreOf(r.Lines[0]), centiseconds(r.Elapsed), r.Nodes, stocks)
	}
	// A draw that the move itself makes must be offered before it, or the opponent may move first.
	if s.game.Outcome().Result == engine.Draw && len(s.game.LegalMoves()) > 0 {
		s.conn.Sendf("offer draw")
	}
	// Each leg has a command of its own, and all but the last end in a comma.
	s.conn.Sendf("move %s", strings.ReplaceAll(text, ",", ",\nmove "))
	s.claimResult()
	s.runDeferred()
	if !s.game.Outcome().Over() {
		s.startSearch()
	}
}

func (s *session) moveNow() {
	if s.task == thinking {
		s.controller.Stop()
		s.playBestMove(<-s.results)
	}
}

func (s *session) sendStatus() {
	if r := s.latest.Load(); r != nil && s.task == analysing {
		s.conn.Sendf("stat01: %d %d %d 0 %d", centiseconds(time.Since(s.started)), r.Nodes, r.Depth, len(s.game.LegalMoves()))
	}
}

// listBookMoves answers bk, with lines that start with a space and then an empty one.
func (s *session) listBookMoves(string) error {
	var text strings.Builder
	for _, e := range s.controller.Book(s.game).Entries(s.game) {
		fmt.Fprintf(&text, " %s weight %d\n", s.game.SAN(e.Move), e.Weight)
	}
	s.conn.Sendf("%s", cmp.Or(text.String(), " The position is not in the book.\n"))
	return nil
}

// hintTime is how long a hint takes when there is no ponder move.
const hintTime = 300 * time.Millisecond

func (s *session) hint(string) error {
	m := s.ponderMove
	if r := s.latest.Load(); r != nil && (s.task == analysing || s.task == thinking) {
		m = r.Best()
	} else if m == engine.NoMove && s.task == idle {
		m = s.controller.SearchAtFullStrength(s.ctx, s.game, search.Limits{MoveTime: hintTime, Depth: s.clock.depth}).Best()
	}
	if m != engine.NoMove {
		s.conn.Sendf("Hint: %s", writeMove(s.game, m))
	}
	return nil
}
