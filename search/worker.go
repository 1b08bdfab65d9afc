package search

import (
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/eventloop"
	"github.com/cubist-engine/cubist/search/internal/tt"
)

// worker is one search thread with all that is its own.
type worker struct {
	board     game.Board
	evaluator game.Evaluator
	tt        *tt.Table
	prober    game.Prober // nil if there are no tablebases for this game
	shared    *Search
	params    params

	nodes     uint64
	published uint64 // the nodes added to the shared count
	tbHits    uint64 // not yet added to the shared count
	nextPoll  uint64
	stopped   bool
	selDepth  int
	// nullMoveMinPly is the first ply at which the null move may be tried.
	nullMoveMinPly int
	// beyondTables is set while a position that the tablebases have decided is searched for a mate.
	beyondTables bool
	// salt is mixed into the keys of the transposition table.
	salt uint64

	root              root
	keys              keyHistory
	reductions        [reductionSize][reductionSize]int16
	stack             [stackOffset + maxPly + 2]frame
	history           history
	correctionHistory correctionHistory
	evalCache         evalCache
}

// stackOffset is how many plies before the root the search may refer to.
const stackOffset = 4

// frame is the state of one position on the current line.
type frame struct {
	ply           int // plies from the root
	parent, child *frame
	facts         *game.Facts

	move                game.Move // being searched from here
	continuationHistory *pieceTo  // the history of what works after that move
	killer              game.Move
	eval                int // static and corrected, or lazy, or noScore when Forced
	positional          int // what the last evaluation on this line saw beyond material
	threats             uint64
	pliesFromNull       int
	doubleExtensions    int // on the way here
	reduction           int // of the move being searched from here, in plies
	cutoffs             int // beta cutoffs at this ply, under the current grandparent

	pvLength  int
	quiets    searchedMoves
	tacticals searchedMoves
	list      game.List
	pv        [maxPly + 1]game.Move
}

func newWorker() *worker {
	w := &worker{}
	for i := range w.stack {
		p := &w.stack[i]
		p.ply = i - stackOffset
		p.eval = noScore
		p.continuationHistory = &w.history.afterNullMove
		p.parent = &w.stack[max(i-1, 0)]
		p.child = &w.stack[min(i+1, len(w.stack)-1)]
	}
	return w
}

func (w *worker) rootFrame() *frame { return &w.stack[stackOffset] }

func (w *worker) clear() {
	w.history = history{}
	w.correctionHistory = correctionHistory{}
	w.evalCache = evalCache{}
}

func (w *worker) prepare(s *Search, table *tt.Table, values *params, board game.Board, earlier []uint64, moves []game.Move) {
	w.shared, w.tt = s, table
	w.board.CopyFrom(board)
	if w.params != *values {
		w.params = *values
		w.fillReductions()
	}
	w.nodes = 0
	w.published = 0
	w.nextPoll = 1
	w.stopped = false
	w.nullMoveMinPly = 0
	for i := range w.stack {
		w.stack[i].killer, w.stack[i].cutoffs = game.NoMove, 0
	}
	p := w.rootFrame()
	p.facts = w.board.Facts()
	p.pliesFromNull = len(earlier)
	p.positional = 0
	w.keys.reset(earlier)
	w.root.reset(moves)
}

// pollInterval is the number of nodes between looks at the clock: a fraction of a millisecond.
const pollInterval = 512

// poll shares the node count, and finds out whether to stop. Every thread
// watches the clock, since with more threads than cores any one may be kept waiting.
func (w *worker) poll() {
	eventloop.Yield()
	s := w.shared
	total := w.publishNodes()
	w.nextPoll = w.nodes + pollInterval
	if limit := s.limits.Nodes; limit > 0 {
		if total >= limit {
			s.halted.Store(true)
		} else {
			w.nextPoll = w.nodes + min(pollInterval, limit-total)
		}
	}
	// The first poll lets the clock be, so that even with no time left the
	// move comes from a moment's search.
	if w.nodes > 1 && s.clock.hardExpired() {
		s.halted.Store(true)
	}
	w.stopped = s.halted.Load()
}

func (w *worker) publishNodes() (total uint64) {
	total = w.shared.nodes.Add(w.nodes - w.published)
	w.published = w.nodes
	if w.tbHits > 0 {
		w.shared.tbHits.Add(w.tbHits)
		w.tbHits = 0
	}
	return total
}

// prefetch starts fetching the TT entry for the position after a move, or
// after a null move. Memory is slow, so it is called as soon as the move is known.
func (w *worker) prefetch(m game.Move) { w.tt.Prefetch(w.board.KeyAfter(m) ^ w.salt) }

// make plays a move from a frame and returns the next. A node is one such move.
func (w *worker) make(p *frame, m game.Move) *frame {
	p.move, p.continuationHistory = m, &w.history.continuation[pieceSquare(m)]
	return w.descend(p, w.board.Make(m), p.pliesFromNull+1)
}

func (w *worker) makeNull(p *frame) *frame {
	p.move, p.continuationHistory = game.NoMove, &w.history.afterNullMove
	return w.descend(p, w.board.NullMove(), 0)
}

func (w *worker) descend(p *frame, facts *game.Facts, pliesFromNull int) *frame {
	w.keys.push(p.facts.Key)
	next := p.child
	next.facts = facts
	next.pliesFromNull = pliesFromNull
	next.doubleExtensions = p.doubleExtensions
	next.positional = -p.positional
	w.nodes++
	if w.nodes >= w.nextPoll {
		w.poll()
	}
	return next
}

func (w *worker) unmake() {
	w.keys.pop()
	w.board.Unmake()
}

// extendPV makes a frame's PV the move and then its child's PV.
func (p *frame) extendPV(m game.Move) {
	p.pv[0] = m
	p.pvLength = 1 + copy(p.pv[1:], p.child.pv[:p.child.pvLength])
}
