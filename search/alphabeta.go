package search

import (
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search/internal/tt"
)

// node is one visit to a position.
type node struct {
	*frame
	alpha, beta, depth int
	// isPV is set when the window is open, and isCut when a cutoff is expected.
	isPV, isCut bool
	// wasPV is set if the position is or ever was on a principal variation.
	wasPV bool
	// improving is set when the side to move stands better than on its last turn.
	improving bool
	// excluded is a move to leave out, to learn whether it is the only good one.
	excluded game.Move

	entry   tt.Entry
	ttMove  game.Move
	ttScore int
	rawEval int
	// estimate is the evaluation, or the TT score where its bound shows that to be nearer the truth.
	estimate int

	searched  int
	bestScore int
	bestMove  game.Move
}

// search returns the score of a position if it lies between alpha and beta, and
// otherwise a bound on it. Once the worker has stopped, scores mean nothing.
// It stays out of line for the same reason as qsearch.
//
//go:noinline
func (w *worker) search(p *frame, alpha, beta, depth int, isCut bool) int {
	if depth <= 0 {
		return w.qsearch(p, alpha, beta, 0)
	}
	p.pvLength = 0
	if w.mayBeTerminal(p) {
		if score, ended := w.terminalScore(p); ended {
			return w.mateBeyondTables(p, score, alpha, beta, depth)
		}
	}
	n := node{frame: p, depth: min(depth, MaxDepth), isPV: beta-alpha > 1, isCut: isCut}
	// Mate-distance pruning: nothing here can beat a shorter mate already found.
	n.alpha, n.beta = max(alpha, p.ply-mate), min(beta, mate-p.ply-1)
	if n.alpha < draw && w.params.UpcomingRepetition != 0 && w.canRepeat(p) {
		n.alpha = draw
	}
	if n.alpha >= n.beta {
		return n.alpha
	}

	w.probe(&n)
	if w.canCutOffByTT(&n) {
		return n.ttScore
	}
	w.evaluateNode(&n)
	w.reviewLastMove(&n)
	if !n.isPV && !p.facts.Forced {
		if score, pruned := w.pruneNode(&n); pruned {
			return score
		}
	}
	if code := n.entry.Move(); code != 0 {
		n.ttMove = w.board.Decode(code)
		w.prefetch(n.ttMove)
	}
	// Internal iterative reduction (IIR): with no TT move, the order is
	// poor, and a shallower search is a cheap way to get one for next time.
	if n.ttMove == game.NoMove && n.depth >= w.params.IIRDepth && (n.isPV || n.isCut) {
		n.depth--
	}

	if cutShort := w.searchMoves(&n); !cutShort {
		w.updateTables(&n)
	}
	return n.bestScore
}

func (w *worker) probe(n *node) {
	n.entry = w.tt.Probe(n.facts.Key ^ w.salt)
	n.ttScore = scoreFromTT(n.entry.Score(), n.ply)
	n.wasPV = n.isPV || n.entry.WasPV()
}

// ttBoundApplies reports whether an entry's score shows which side of a value the true score is on.
func ttBoundApplies(entry tt.Entry, score, value int) bool {
	if score >= value {
		return entry.Bound()&tt.Lower != 0
	}
	return entry.Bound()&tt.Upper != 0
}

// maxTTCutoffClock is the halfmove clock up to which stored scores are believed.
// Keys leave the clock out, so near its limit they may hide a draw.
const maxTTCutoffClock = game.HalfmoveLimit - 10

func (w *worker) canCutOffByTT(n *node) bool {
	return !n.isPV && n.entry.Depth() >= n.depth && ttBoundApplies(n.entry, n.ttScore, n.beta) &&
		n.facts.HalfmoveClock < maxTTCutoffClock && !n.clockMayPreventMate()
}

// clockMayPreventMate reports whether the TT score is a mate, found with
// fewer plies on the halfmove clock, that a draw by the clock may now come before.
func (n *node) clockMayPreventMate() bool {
	plies := mate - max(n.ttScore, -n.ttScore) - n.ply
	return plies <= maxMatePlies && plies+int(n.facts.HalfmoveClock) > game.HalfmoveLimit
}

// evaluateNode gathers what is known of a position before any move is tried.
func (w *worker) evaluateNode(n *node) {
	if n.depth >= w.params.NullMoveDepth {
		w.prefetch(game.NoMove)
	}
	n.child.killer, n.child.child.cutoffs = game.NoMove, 0
	if n.isPV {
		w.selDepth = max(w.selDepth, n.ply)
	}
	if w.canUseLazyEval(n) {
		n.rawEval, n.eval = noScore, n.lazyEval()
	} else {
		w.staticEval(n)
	}
	n.refineByTT()
	if before := n.parent.parent; before.eval != noScore {
		n.improving = n.eval != noScore && n.eval > before.eval
	} else {
		n.improving = n.eval != noScore
	}
}

// staticEval gives a node its static evaluation, unless it is Forced.
func (w *worker) staticEval(n *node) {
	if n.facts.Forced {
		n.rawEval, n.eval = noScore, noScore
		return
	}
	n.rawEval = n.entry.Eval()
	if n.entry == 0 || n.rawEval == noScore {
		n.rawEval = w.evaluate(n.frame)
	}
	n.eval = w.corrected(n.frame, n.rawEval)
	n.setPositional()
}

// correction returns how far the evaluation has been moved from the raw one. Where
// that is far, the position is hard to judge.
func (n *node) correction() int {
	if n.rawEval == noScore {
		return 0
	}
	return max(n.eval-n.rawEval, n.rawEval-n.eval)
}

func (n *node) refineByTT() {
	n.estimate = n.eval
	if n.eval != noScore && ttBoundApplies(n.entry, n.ttScore, n.eval) && !isDecisive(n.ttScore) {
		n.estimate = n.ttScore
	}
}

// searchMoves searches the moves in order until one fails high. It reports
// whether it was cut short, with a score that should not be stored.
func (w *worker) searchMoves(n *node) (cutShort bool) {
	n.threats, n.bestScore = w.board.Threats(), -infinity
	moves := movePicker{first: n.ttMove, prefetchAll: n.depth >= w.params.PrefetchAllDepth}
	extension := 0
	if w.canTrySingularExtension(n) {
		extension, cutShort = w.singularExtension(n)
		if cutShort {
			return true
		}
	} else if w.looksSingular(n) {
		extension = 1
	}
	n.quiets.count, n.tacticals.count = 0, 0
	for m := moves.pick(w, n.frame); m != game.NoMove; m, extension = moves.pick(w, n.frame), 0 {
		if m == n.excluded {
			continue
		}
		n.searched++
		historyScore := 0
		if n.searched > 1 {
			historyScore = w.history.score(n.frame, m)
		}
		if n.bestScore > -decisive && w.pruneMove(n, m, historyScore, &moves) {
			continue
		}
		score := w.searchMove(n, m, extension, historyScore)
		if w.stopped {
			return true
		}
		if n.record(m, score) {
			break
		}
		if m == n.bestMove && w.canReduceAfterAlphaRaise(n) {
			n.depth--
		}
		moves.skipQuiets = moves.skipQuiets || w.canSkipQuiets(n)
	}
	if n.searched == 0 {
		n.bestScore = noMovesScore(n.facts, n.ply)
		return true
	}
	return false
}

// searchMove is principal-variation search (PVS): the first move gets the whole window,
// and each later one only has to be shown no better, at a reduced depth if it can.
func (w *worker) searchMove(n *node, m game.Move, extension, historyScore int) int {
	next := w.make(n.frame, m)
	next.doubleExtensions += min(max(extension-1, 0), 1)
	depth := n.depth - 1 + extension
	var score int
	switch {
	case n.searched > 1 && n.depth >= w.params.LMRDepth:
		score = w.searchReduced(n, m, depth, historyScore)
	case n.searched > 1 || !n.isPV:
		score = -w.search(next, -n.alpha-1, -n.alpha, depth, !n.isCut)
	}
	if n.isPV && (n.searched == 1 || score > n.alpha) && !w.stopped {
		score = -w.search(next, -n.beta, -n.alpha, depth, false)
	}
	w.unmake()
	return score
}

// record notes a move's score, and reports whether it fails high.
func (n *node) record(m game.Move, score int) bool {
	n.bestScore = max(n.bestScore, score)
	switch {
	case score > n.alpha:
		n.bestMove = m
		if n.isPV {
			n.extendPV(m)
		}
		if score >= n.beta {
			n.cutoffs++
			return true
		}
		n.alpha = score
	case m.IsTactical():
		n.tacticals.add(m)
	default:
		n.quiets.add(m)
	}
	return false
}

func (n *node) bound() tt.Bound {
	switch {
	case n.bestScore >= n.beta:
		return tt.Lower
	case n.bestMove != game.NoMove:
		return tt.Exact
	}
	return tt.Upper
}

// updateTables puts a finished node's result into the histories and the TT.
func (w *worker) updateTables(n *node) {
	bound := n.bound()
	switch bound {
	case tt.Lower:
		depth := n.depth
		if n.eval < n.beta {
			depth += w.params.HistorySurprise
		}
		w.updateHistoriesOnCutoff(n.frame, n.bestMove, depth)
	case tt.Upper:
		w.updateHistoriesOnFailLow(n.frame, n.depth)
	default:
	}
	w.store(n, n.bestMove, n.bestScore, n.depth, bound)
	// The evaluation was wrong only if a bound shows it, and no capture explains it.
	if n.rawEval != noScore && !n.bestMove.IsTactical() && !isDecisive(n.bestScore) &&
		(bound != tt.Lower || n.bestScore > n.eval) && (bound != tt.Upper || n.bestScore < n.eval) {
		w.updateCorrectionHistory(n.frame, n.bestScore, n.depth)
	}
}

func (w *worker) store(n *node, m game.Move, score, depth int, bound tt.Bound) {
	w.tt.Store(n.facts.Key^w.salt, tt.NewEntry(m.Code(), scoreToTT(score, n.ply), n.rawEval, depth, bound, n.wasPV))
}
