package search

import "github.com/cubist-engine/cubist/internal/board/game"

// A draw by the clock or by repetition is only a claim, and many hosts play on.
// The search scores every move that allows one as a draw, however bad it is
// otherwise. So a second search, without those two rules, chooses among them.

// playOnSalt keeps the second search's entries apart in the transposition table.
const playOnSalt = 0x9fb21c651e98df25

// claimIsNear reports whether a draw can be claimed within the iteration's depth.
func (w *worker) claimIsNear() bool {
	facts := w.rootFrame().facts
	return int(facts.HalfmoveClock)+w.root.depth >= game.HalfmoveLimit || w.keys.gameHasRepeated(facts.Key)
}

// preferSoundDraw puts first, of the moves that draw, the best for a game that goes on.
func (w *worker) preferSoundDraw() {
	r := &w.root
	if r.moves[0].score != draw || !w.claimIsNear() {
		return
	}
	drawing := []*rootMove{r.moves[0]}
	for _, c := range r.moves[1:] {
		n := w.rootNode(draw-1, draw, r.depth, c.move())
		n.searched, n.isPV = 1, false
		if score := w.searchMove(&n, c.move(), 0, 0); w.stopped {
			return
		} else if score >= draw {
			drawing = append(drawing, c)
		}
	}
	if len(drawing) == 1 {
		return
	}
	if best := w.bestIfPlayGoesOn(drawing); best != r.moves[0] {
		best.rank = draw
		best.score = draw
		best.depth = r.depth
		best.bound = Exact
		best.length = 1
		r.promote(best, 0)
	}
}

// bestIfPlayGoesOn searches some moves as if the game had begun at the root.
func (w *worker) bestIfPlayGoesOn(candidates []*rootMove) (best *rootMove) {
	facts := w.rootFrame().facts
	defer func(clock uint16) { facts.HalfmoveClock, w.salt = clock, 0 }(facts.HalfmoveClock)
	facts.HalfmoveClock, w.salt = 0, playOnSalt

	best = candidates[0]
	n := w.rootNode(-infinity, infinity, w.root.depth, best.move())
	for _, c := range candidates {
		n.searched++
		score := w.searchMove(&n, c.move(), 0, w.history.score(n.frame, c.move()))
		if w.stopped {
			break
		}
		n.record(c.move(), score)
		if n.bestMove == c.move() {
			best = c
		}
	}
	return best
}
