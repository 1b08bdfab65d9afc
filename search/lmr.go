package search

import (
	"math"

	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search/internal/tt"
)

const reductionSize = 64

// fillReductions works out the base of late-move reduction (LMR), which grows with the
// logarithms of both the depth and the move's number.
func (w *worker) fillReductions() {
	for depth := 1; depth < reductionSize; depth++ {
		for moveNumber := 1; moveNumber < reductionSize; moveNumber++ {
			// Whole numbers from here on, so that every machine gets the same table.
			w.reductions[depth][moveNumber] = int16(w.params.LMRBase + w.params.LMRLogFactor*logPercent(depth)*logPercent(moveNumber)/10000)
		}
	}
}

func logPercent(n int) int { return int(100 * math.Log(float64(n))) }

// baseReduction returns, in hundredths of a ply, the reduction for the node's
// next move before anything is known of the move.
func (w *worker) baseReduction(n *node) int {
	return int(w.reductions[min(n.depth, reductionSize-1)][min(n.searched, reductionSize-1)])
}

// lateMoveReduction returns how many plies less to search a late move, which has been made.
func (w *worker) lateMoveReduction(n *node, m game.Move, historyScore int) int {
	params := &w.params
	r := w.baseReduction(n) - historyScore/params.LMRHistoryDivisor - n.correction()*params.LMRLessPerCorrection/100
	if n.wasPV {
		r -= params.LMRLessIfPV
		if n.entry.Bound() != tt.None && n.ttScore <= n.alpha {
			r += params.LMRMoreIfPVFailedLow
		}
	}
	if n.entry.Depth() >= n.depth {
		r -= params.LMRLessIfDeepTT
	}
	if n.isCut {
		r += params.LMRMoreIfCutNode
	} else if !n.isPV {
		r += params.LMRMoreIfAllNode
	}
	if !n.improving {
		r += params.LMRMoreIfNotImproving
	}
	if n.child.cutoffs >= params.LMRCutoffCount {
		r += params.LMRMoreIfCutoffs
	}
	if n.child.facts.Forced {
		r -= params.LMRLessIfCheck
	}
	if m.IsTactical() || m == n.killer {
		r -= params.LMRLessIfTactical
	} else if n.ttMove.IsTactical() {
		r += params.LMRMoreIfTacticalTTMove
	}
	return r / 100
}

// searchReduced is LMR: a shallow search first, and a full one
// only if the move then looks better than alpha.
func (w *worker) searchReduced(n *node, m game.Move, depth, historyScore int) int {
	reduced := min(max(depth-w.lateMoveReduction(n, m, historyScore), 1), depth)
	n.reduction = depth - reduced
	score := -w.search(n.child, -n.alpha-1, -n.alpha, reduced, true)
	n.reduction = 0
	if score <= n.alpha || reduced == depth || w.stopped {
		return score
	}
	if score > n.bestScore+w.params.LMRDeeperMargin && n.ply > 0 {
		depth++
	} else if score < n.bestScore+w.params.LMRShallowerMargin && n.ply > 0 {
		depth--
	}
	if depth > reduced {
		score = -w.search(n.child, -n.alpha-1, -n.alpha, depth, !n.isCut)
	}
	if !m.IsTactical() && score >= n.beta {
		updateContinuationHistories(n.frame, m, w.historyBonus(depth)/2)
	}
	return score
}

// canReduceAfterAlphaRaise reports whether the moves that remain may be searched a ply less,
// as they seldom beat one that has raised alpha. A mate is not cut short so.
func (w *worker) canReduceAfterAlphaRaise(n *node) bool {
	return n.depth > 2 && n.depth <= w.params.AlphaRaiseDepth && !isDecisive(n.alpha)
}

// reviewLastMove judges the move that led to a node by what it did to the evaluation.
// That goes into its history and, in hindsight, corrects its reduction.
func (w *worker) reviewLastMove(n *node) {
	before := n.parent
	if n.rawEval == noScore || before.eval == noScore || before.move == game.NoMove {
		return
	}
	gain := -n.eval - before.eval
	if !before.move.IsTactical() && n.entry.Bound() == tt.None {
		const maxGain = 150
		w.history.butterflyOf(before, before.move).update(w.params.EvalHistoryWeight * (min(max(gain, -maxGain), maxGain) + w.params.EvalHistoryTempo))
	}
	switch {
	case w.params.HindsightPlies == 0:
	case before.reduction >= w.params.HindsightPlies && gain > 0:
		n.depth++
	case before.reduction > 0 && n.depth >= 2 && gain < -w.params.HindsightMargin:
		n.depth--
	}
}
