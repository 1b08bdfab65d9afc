package search

import (
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search/internal/tt"
)

// canTrySingularExtension reports whether the TT move is trusted enough to
// ask if it is the only good one. Lines twice as long as the iteration are not extended.
func (w *worker) canTrySingularExtension(n *node) bool {
	return n.depth >= w.params.SingularDepth && n.ttMove != game.NoMove && n.excluded == game.NoMove &&
		n.entry.Bound()&tt.Lower != 0 && n.entry.Depth() >= n.depth-w.params.SingularTTPlies &&
		!isDecisive(n.ttScore) && n.ply < 2*w.root.depth
}

// looksSingular guesses, where a node is too shallow for the test, that the TT move is
// the only good one: it is expected to cut off, although the evaluation is well under alpha.
func (w *worker) looksSingular(n *node) bool {
	return n.depth < w.params.SingularDepth && w.params.SingularDepth < neverDeep && n.isCut && n.ttMove != game.NoMove && n.excluded == game.NoMove &&
		n.entry.Bound() == tt.Lower && n.eval <= n.alpha-w.params.ShallowSingularMargin && n.ply < 2*w.root.depth
}

// singularExtension searches every other move, at half the depth, against a beta just
// under the TT score. If none reaches it, the TT move is singular, and is extended by up to
// three plies. If another beats the real beta too, the node is cut off: that is multi-cut.
// Otherwise a TT move that is expected to cut off gets a negative extension.
func (w *worker) singularExtension(n *node) (extension int, cutoff bool) {
	params := &w.params
	singularBeta := n.ttScore - params.SingularMargin*n.depth/16
	rest := *n
	rest.alpha = singularBeta - 1
	rest.beta = singularBeta
	rest.depth = (n.depth - 1) / 2
	rest.isPV = false
	rest.excluded = n.ttMove
	w.searchMoves(&rest)
	switch score := rest.bestScore; {
	case w.stopped:
		return 0, true
	case rest.searched == 0:
		return 1, false
	case score < singularBeta-params.DoubleExtensionMargin && !n.isPV && n.doubleExtensions < params.MaxDoubleExtensions:
		if score < singularBeta-params.TripleExtensionMargin && !n.ttMove.IsTactical() {
			return 3, false
		}
		return 2, false
	case score < singularBeta:
		return 1, false
	case score >= n.beta && !n.isPV && !isDecisive(score):
		n.bestScore = score
		return 0, true
	case n.ttScore >= n.beta || n.isCut:
		return -2, false
	}
	return 0, false
}
