package search

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Search is a search that has been started. Its methods are safe for use by
// several goroutines, and after it has ended.
type Search struct {
	limits Limits
	// hasChosenMoves is set if the caller has restricted the root moves. The tablebases may restrict limits.Moves too.
	hasChosenMoves bool
	// multiPV lines are searched, and the first shown of them reported.
	multiPV, shown int
	skill          skill
	workers        []*worker
	clock          timeManager
	report         func(Result)
	// hashMB also bounds the table of the exact solver, which only a search for a mate has.
	hashMB int

	// exact and wdl are the two kinds of tablebase to probe below the root, and probing is whether there is either.
	exact   game.Prober
	wdl     game.WDLProber
	probing bool
	ranking rootRanking
	// allSafe is the legal moves that are proved not to lose, and safe those among the root moves, if the search is to keep to them.
	allSafe, safe     []game.Move
	scoreToLeaveProof int

	halted atomic.Bool   // tells the threads to stop
	nodes  atomic.Uint64 // of all threads, as of their last polls
	tbHits atomic.Uint64

	ctx      context.Context // ends on Stop
	cancel   context.CancelFunc
	hit      chan struct{} // closed by PonderHit
	hitOnce  sync.Once
	finished chan struct{}
	result   Result
}

func newSearch(ctx context.Context, limits Limits, report func(Result)) *Search {
	s := &Search{limits: limits, hasChosenMoves: limits.Moves != nil, report: report, hit: make(chan struct{}), finished: make(chan struct{})}
	s.ctx, s.cancel = context.WithCancel(ctx)
	s.clock.start(limits.Ponder)
	return s
}

// Stop ends the search as soon as it can. It does not wait.
func (s *Search) Stop() {
	s.halted.Store(true)
	s.cancel()
}

// PonderHit says that the expected move was played: the clock starts, and the
// search goes on under its limits.
func (s *Search) PonderHit() {
	s.hitOnce.Do(func() {
		if s.clock.ponderHit() {
			s.halted.Store(true)
		}
		close(s.hit)
	})
}

// Wait returns the result once the search has ended.
func (s *Search) Wait() Result {
	<-s.finished
	return s.result
}

// begin takes what it needs from the engine, and returns the search, ready to run.
func (s *Search) begin(e *Engine, board game.Board, earlier []uint64) (run func()) {
	moves := candidates(board, s.limits.Moves)
	s.workers, s.multiPV = e.workers, min(e.options.MultiPV, len(moves))
	s.shown, s.skill = s.multiPV, e.options.skill()
	if s.skill != fullSkill {
		s.playDown(board, len(moves))
	}
	s.clock.allocate(&s.limits, e.options.MoveOverhead, &e.params)
	s.hashMB = e.options.HashMB
	e.tt.NewSearch()
	patience, losePatience := context.WithTimeout(s.ctx, s.clock.patience())
	// The tablebases know the distance to a capture, not to mate.
	if s.limits.Mate == 0 {
		s.exact = e.options.Tablebase.Prober(board)
		s.wdl = e.options.Syzygy.Prober(board, e.options.syzygyOptions(patience.Done()))
		s.allSafe, s.scoreToLeaveProof = e.options.provedMoves(board)
		moves = s.putSafeFirst(s.allSafe, moves)
	}
	prepare := func(w *worker) {
		if w.evaluator == nil {
			w.board = board.Fork(maxPly + 1)
			w.evaluator = e.options.Evaluation.New(e.rules, board)
		}
		w.prober = s.exact
		w.prepare(s, e.tt, &e.params, board, earlier, moves)
	}
	return func() {
		defer close(s.finished)
		defer s.cancel()
		defer losePatience()
		if len(moves) == 0 {
			s.result = Result{Lines: []Line{{Score: Score(noMovesScore(board.Facts(), 0))}}}
			s.send(s.result)
		} else {
			moves = s.rankRoot(board, earlier, moves)
			s.probing = s.exact != nil || s.wdl != nil
			s.result = s.think(prepare)
		}
		s.hold()
	}
}

// playDown weakens a search among some number of moves.
func (s *Search) playDown(board game.Board, moves int) {
	nodes := s.skill.nodes()
	if s.skill.knowsTheMate(board) {
		nodes, s.skill = max(nodes, matingNodes), fullSkill
	} else {
		s.multiPV = min(max(s.multiPV, s.skill.choices()), moves)
	}
	s.workers = s.workers[:1]
	s.limits.SoftNodes = min(cmp.Or(s.limits.SoftNodes, math.MaxUint64), nodes)
	s.limits.Nodes = min(cmp.Or(s.limits.Nodes, math.MaxUint64), hardNodes(nodes))
}

// candidates returns the legal moves, or those of them that are wanted if any
// is. The tactical ones come first, best first.
func candidates(board game.Board, wanted []engine.Move) []game.Move {
	var list game.List
	board.Tactical(&list)
	slices.Sort(list.All())
	slices.Reverse(list.All())
	board.Quiet(&list)
	all, chosen := make([]game.Move, list.Len), []game.Move(nil)
	for i, scored := range list.All() {
		all[i] = scored.Move()
		if slices.Contains(wanted, all[i]) {
			chosen = append(chosen, all[i])
		}
	}
	if chosen == nil {
		return all
	}
	return chosen
}

// think runs Lazy SMP: every thread searches the whole tree, and they help each
// other only through the TT. The first thread decides when to stop.
func (s *Search) think(prepare func(*worker)) Result {
	defer context.AfterFunc(s.ctx, func() { s.halted.Store(true) })()
	lead := s.workers[0]
	prepare(lead)
	var helpers errgroup.Group
	for _, w := range s.workers[1:] {
		w.root.finished = 0
		helpers.Go(func() error {
			if !s.halted.Load() {
				prepare(w)
				w.iterativeDeepening(false)
			}
			return nil
		})
	}
	lead.iterativeDeepening(true)
	s.halted.Store(true)
	_ = helpers.Wait() // no helper returns an error

	best := s.bestWorker()
	result := best.result(best.root.lines)
	if s.skill != fullSkill {
		s.skill.choose(result.Lines, best.normalise)
	}
	best.addReply(&result.Lines[0])
	result = s.trim(result)
	if best != lead || !lead.root.reported || s.skill != fullSkill {
		s.send(result)
	}
	return result
}

// bestWorker prefers a helper only if it finished a deeper iteration with a
// better score, or proved a faster win, by a move that is not known to lose.
func (s *Search) bestWorker() *worker {
	best := s.workers[0]
	if s.multiPV > 1 || s.limits.Depth > 0 || s.limits.Mate > 0 || best.root.finished == 0 {
		return best
	}
	for _, w := range s.workers[1:] {
		if w.root.finished == 0 {
			continue
		}
		line := &w.root.lines[0]
		if line.score > best.root.lines[0].score && line.score <= best.root.find(line.move()).loss &&
			(w.root.finished > best.root.finished || line.score >= decisive) {
			best = w
		}
	}
	return best
}

// trim leaves the lines that are to be shown.
func (s *Search) trim(r Result) Result {
	r.SafeMoves = s.allSafe
	r.Lines = s.ranking.correct(r.Lines[:min(len(r.Lines), s.shown)], s.shown)
	return r
}

func (s *Search) send(r Result) {
	if s.report != nil {
		s.report(r)
	}
}

// hold waits for as long as the caller has asked not to be given the result.
func (s *Search) hold() {
	switch {
	case s.limits.Infinite:
		<-s.ctx.Done()
	case s.limits.Ponder:
		select {
		case <-s.ctx.Done():
		case <-s.hit:
		}
	}
}
