package search

import (
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search/internal/tt"
)

// qsearch is the quiescence search: tactical moves only, until the position is quiet
// enough to evaluate. The side to move may stand pat instead, unless it is Forced. The
// depth counts down from 0.
//
// PGO would inline it into the loop of its own callee, which puts its node on the heap.
//
//go:noinline
func (w *worker) qsearch(p *frame, alpha, beta, depth int) int {
	p.pvLength = 0
	if w.mayBeTerminal(p) {
		if score, ended := w.terminalScore(p); ended {
			return w.mateBeyondTables(p, score, alpha, beta, 0)
		}
	}
	if w.params.LazyEvalDepth > 0 && !p.facts.Forced {
		if score, settled := w.qsearchLazy(p, alpha, beta, depth); settled {
			return score
		}
	}
	// Most of these nodes stand pat. For the rest, evaluating first fills the
	// time that the TT entry takes to arrive.
	rawEval := noScore
	if w.params.StandPatBeforeTT != 0 && !p.facts.Forced {
		rawEval = w.evaluate(p)
		p.eval = w.corrected(p, rawEval)
		if p.eval >= beta {
			return w.firm(p.eval, beta)
		}
		p.setPositional()
	}
	n := node{frame: p, alpha: alpha, beta: beta, isPV: beta-alpha > 1, bestScore: -infinity, rawEval: rawEval}
	w.probe(&n)
	if w.canCutOffByTT(&n) {
		return n.ttScore
	}
	if n.isPV {
		w.selDepth = max(w.selDepth, p.ply)
	}
	if rawEval == noScore {
		w.staticEval(&n)
	}
	n.refineByTT()
	if !p.facts.Forced {
		if n.estimate >= beta || depth <= -w.params.QuiescenceDepth {
			if n.entry == 0 {
				w.store(&n, game.NoMove, 0, tt.MinDepth, tt.None)
			}
			return w.firm(n.estimate, beta)
		}
		n.bestScore, n.alpha = n.estimate, max(alpha, n.estimate)
	}

	w.qsearchMoves(&n, depth)
	switch {
	case w.stopped:
	case n.bestScore == -infinity:
		return noMovesScore(p.facts, p.ply)
	case n.bestScore >= beta:
		n.bestScore = w.firm(n.bestScore, beta)
		w.store(&n, n.bestMove, n.bestScore, 0, tt.Lower)
	default:
		w.store(&n, n.bestMove, n.bestScore, 0, tt.Upper)
	}
	return n.bestScore
}

// firm takes a score that fails high halfway back to beta, as quiescence has not looked at quiet replies.
func (w *worker) firm(score, beta int) int {
	if w.params.FailFirm == 0 || score < beta || isDecisive(score) || isDecisive(beta) {
		return score
	}
	return (score + beta) / 2
}

func (w *worker) qsearchMoves(n *node, depth int) {
	moves := movePicker{tacticalsOnly: !n.facts.Forced}
	if code := n.entry.Move(); code != 0 {
		if m := w.board.Decode(code); m.IsTactical() || n.facts.Forced {
			moves.first = m
		}
	}
	n.threats = 0
	for m := moves.pick(w, n.frame); m != game.NoMove; m = moves.pick(w, n.frame) {
		if n.bestScore > -decisive {
			if n.searched >= w.params.QuiescenceMoves {
				return
			}
			if !w.passesDeltaAndSEE(n, m) {
				continue
			}
		}
		n.searched++
		score := -w.qsearch(w.make(n.frame, m), -n.beta, -n.alpha, depth-1)
		w.unmake()
		if w.stopped || n.record(m, score) {
			return
		}
		// Once a quiet evasion has been tried and the node is not lost, the others may be
		// skipped. A capture does not stand for them: it may be what takes a king out of its fortress.
		moves.skipQuiets = n.bestScore > -decisive && !m.IsTactical() && n.searched >= w.params.QuiescenceEvasions
	}
}

// passesDeltaAndSEE reports whether a tactical move loses little by SEE, and wins
// enough to escape delta pruning.
func (w *worker) passesDeltaAndSEE(n *node, m game.Move) bool {
	futilityBase := n.eval + w.params.DeltaMargin
	if futilityBase >= n.alpha {
		return w.board.SEE(m, -w.params.QuiescenceSEEMargin)
	}
	if w.board.SEE(m, n.alpha-futilityBase) {
		return true
	}
	n.bestScore = max(n.bestScore, futilityBase)
	return false
}
