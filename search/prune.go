package search

import (
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search/internal/tt"
)

// pruneNode tries the ways to cut a node off without searching its moves in full.
func (w *worker) pruneNode(n *node) (score int, pruned bool) {
	if isDecisive(n.beta) {
		return 0, false
	}
	if w.canReverseFutilityPrune(n) {
		return (n.estimate*w.params.ReverseFutilityPercent + n.beta*(100-w.params.ReverseFutilityPercent)) / 100, true
	}
	if w.canTTProbCut(n) {
		return n.beta + w.params.TTProbCutMargin, true
	}
	if w.canRazor(n) {
		if score := w.qsearch(n.frame, n.alpha, n.beta, 0); score <= n.alpha {
			return score, true
		}
	}
	if w.canTryNullMove(n) {
		if score := w.searchNullMove(n); score >= n.beta {
			return score, true
		}
	}
	if n.depth >= w.params.ProbCutDepth {
		return w.probCut(n)
	}
	return 0, false
}

// canReverseFutilityPrune is reverse futility pruning: the lead is more than the
// opponent could win back in the plies that remain.
func (w *worker) canReverseFutilityPrune(n *node) bool {
	params := &w.params
	margin := params.ReverseFutilityMargin * n.depth
	if n.improving {
		margin -= params.ReverseFutilityMargin
	}
	switch before := n.parent.eval; {
	case before == noScore:
	case n.eval+before > params.EvalHistoryTempo:
		margin = max(margin-params.ReverseFutilityGainMargin, 0)
	default:
		margin += params.ReverseFutilityGainMargin
	}
	return n.depth <= params.ReverseFutilityDepth && !n.wasPV && n.estimate-margin-n.correction()*params.ReverseFutilityCorrection/100 >= n.beta
}

// canRazor is razoring: only a tactic can save the position, so quiescence may judge it.
func (w *worker) canRazor(n *node) bool {
	return n.depth <= w.params.RazorDepth && n.estimate+w.params.RazorMargin*n.depth < n.alpha
}

// canTryNullMove reports whether null-move pruning is sound here. It is not when
// the side to move may be in zugzwang, where any real move is worse than none.
func (w *worker) canTryNullMove(n *node) bool {
	return n.depth >= w.params.NullMoveDepth && n.estimate >= n.beta && n.facts.CanNullMove &&
		n.eval >= n.beta+w.params.NullMoveMargin-w.params.NullMoveMarginPerDepth*n.depth &&
		n.pliesFromNull > 0 && n.ply >= w.nullMoveMinPly
}

// searchNullMove is null-move pruning: if passing keeps the score at beta, so will a real move.
func (w *worker) searchNullMove(n *node) int {
	params := &w.params
	depth := n.depth - (params.NullMoveReduction+params.NullMovePerDepth*n.depth)/100 - min((n.estimate-n.beta)/params.NullMoveEvalDivisor, params.NullMoveMaxEvalPlies)
	score := -w.search(w.makeNull(n.frame), -n.beta, 1-n.beta, depth, !n.isCut)
	w.unmake()
	if score >= decisive {
		score = n.beta // a mate that needs a null move is no proof
	}
	if score < n.beta || n.depth < params.NullMoveVerifyDepth || w.nullMoveMinPly > 0 || w.stopped {
		return score
	}
	// A deep cutoff is checked without null moves, in case it is zugzwang after all.
	w.nullMoveMinPly = n.ply + 1 + max(depth, 0)*3/4
	verified := w.search(n.frame, n.beta-1, n.beta, depth, false)
	w.nullMoveMinPly = 0
	return min(score, verified)
}

// canTTProbCut reports whether the TT already holds what probCut would look for.
func (w *worker) canTTProbCut(n *node) bool {
	return w.params.ProbCutDepth < neverDeep && n.entry.Bound()&tt.Lower != 0 && n.entry.Depth() >= n.depth-w.params.ProbCutPlies &&
		n.ttScore >= n.beta+w.params.TTProbCutMargin && !isDecisive(n.ttScore)
}

// probCut looks for a tactical move that beats beta by a margin in a shallow
// search. Such a move almost surely beats beta in a deep one.
func (w *worker) probCut(n *node) (score int, pruned bool) {
	target, depth := n.beta+w.params.ProbCutMargin, n.depth-w.params.ProbCutPlies
	if n.entry.Bound() != tt.None && n.entry.Depth() > depth && n.ttScore < target {
		return 0, false
	}
	moves := movePicker{tacticalsOnly: true}
	for m := moves.pick(w, n.frame); m != game.NoMove; m = moves.pick(w, n.frame) {
		if !w.board.SEE(m, target-n.eval) {
			continue
		}
		next := w.make(n.frame, m)
		score = -w.qsearch(next, -target, 1-target, 0)
		if score >= target {
			score = -w.search(next, -target, 1-target, depth, !n.isCut)
		}
		w.unmake()
		if w.stopped {
			return 0, true
		}
		if score >= target {
			w.store(n, m, score, depth+1, tt.Lower)
			return score, true
		}
	}
	return 0, false
}

// pruneMove reports whether a move is too unpromising to search. Where that
// goes for every quiet move still to come, it tells the picker so.
func (w *worker) pruneMove(n *node, m game.Move, historyScore int, moves *movePicker) bool {
	params := &w.params
	if m.IsTactical() {
		return moves.stage == badTacticals && (n.depth < params.FutilityDepth && n.alpha < decisive && n.eval+params.BadTacticalMargin*n.depth <= n.alpha ||
			n.depth <= params.SEEPruneDepth && !w.board.SEE(m, -params.SEETacticalMargin*n.depth))
	}
	// depth is what the move would really be searched to.
	depth := max(n.depth-(w.baseReduction(n)-historyScore/params.LMRHistoryDivisor)/100, 0)
	if w.canLateMovePrune(n, n.searched) || w.canFutilityPrune(n, depth) {
		moves.skipQuiets = true
		return true
	}
	// History pruning, and then SEE pruning of a move to an attacked square.
	if n.depth <= params.HistoryPruneDepth && historyScore < -params.HistoryPruneMargin*n.depth {
		return true
	}
	return n.depth <= params.SEEPruneDepth && n.threats>>m.To()&1 != 0 && !w.board.SEE(m, -params.SEEQuietMargin*depth*depth)
}

// canSkipQuiets reports whether even a quiet move with a good history would be pruned
// next, so that none need be generated.
func (w *worker) canSkipQuiets(n *node) bool {
	return n.bestScore > -decisive && (w.canLateMovePrune(n, n.searched+1) || w.canFutilityPrune(n, max(n.depth-w.baseReduction(n)/100, 0)))
}

// canLateMovePrune is late-move pruning (LMP): near the leaves, a move this far
// down the order is hardly ever best.
func (w *worker) canLateMovePrune(n *node, moveNumber int) bool {
	allowed := w.params.LMPBase + w.params.LMPDepthFactor*n.depth*n.depth/100
	if !n.improving {
		allowed /= 2
	}
	return n.depth <= w.params.LMPDepth && moveNumber > allowed+1
}

// canFutilityPrune is futility pruning: a quiet move will not make up this much ground.
// It is never so when Forced, because noScore is above any alpha.
func (w *worker) canFutilityPrune(n *node, depth int) bool {
	return depth < w.params.FutilityDepth && n.alpha < decisive &&
		n.eval+w.params.FutilityBase+w.params.FutilityMargin*depth <= n.alpha
}
