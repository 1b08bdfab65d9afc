package search

import (
	"time"

	"github.com/cubist-engine/cubist/internal/board/game"
)

// iterativeDeepening searches ever deeper. The lead thread reports, and decides when the
// search has done enough; helpers go on until they are halted.
func (w *worker) iterativeDeepening(lead bool) {
	s, r := w.shared, &w.root
	defer w.publishNodes()
	deepest := MaxDepth
	if s.limits.Depth > 0 {
		deepest = min(s.limits.Depth, deepest)
	}
	// In a drawn position of the tables one ply is perfect play. In any other there is still a mate to look for.
	if result, known := w.probeRoot(); known && result.WDL == 0 {
		deepest = 1
	}
	var trend trend
	var prover *prover
	if lead && s.limits.Mate > 0 {
		prover = newProver(w)
	}
	mates := mateSearch{w: w}
	for depth := 1; depth <= deepest; depth++ {
		if done := w.iterate(depth, lead); w.stopped {
			w.keepPartial(done)
			return
		}
		proved := false
		if lead {
			w.preferSoundDraw()
			mates.takeTurn()
			proved = s.limits.Mate > 0 && !w.stopped && prover.takeTurn()
		}
		r.keepLines(s.multiPV)
		if !lead {
			continue
		}
		w.report(r.lines)
		trend.follow(r.moves[0])
		if proved || w.stopped || w.shouldStopIterating(&trend) {
			return
		}
	}
}

func (w *worker) report(lines []rootLine) {
	if w.shared.report != nil {
		w.shared.report(w.shared.trim(w.result(lines)))
	}
	w.root.reported = true
}

// iterate finds each of the best lines in turn at one depth, and returns how many it finished.
func (w *worker) iterate(depth int, lead bool) (done int) {
	r := &w.root
	r.depth, w.selDepth = depth, 0
	for done = r.mates; done < w.shared.multiPV; done++ {
		w.aspirationSearch(done, lead)
		if w.stopped {
			return done
		}
		sortByRank(r.moves[r.mates : done+1])
	}
	r.finished = depth
	return done
}

const (
	// longSearch is how long a search runs before it reports failed windows, and its current move.
	longSearch = 3 * time.Second
	// maxAspirationMargin is the margin beyond which a window is thrown wide open.
	maxAspirationMargin = 1000
	// maxFailHighReduction bounds how much shallower a move that keeps failing high is searched.
	maxFailHighReduction = 3
)

// aspirationSearch searches in a narrow window around the last score, which is faster,
// and widens the window until the score falls inside it.
func (w *worker) aspirationSearch(index int, lead bool) {
	alpha := -infinity
	beta := infinity
	margin := w.params.AspirationWindow
	if last := w.root.moves[index].score; w.root.depth >= w.params.AspirationDepth && last != noScore {
		alpha, beta = max(last-margin, -infinity), min(last+margin, infinity)
	}
	for shallower := 0; ; margin += margin / 2 {
		score := w.searchRoot(index, alpha, beta, max(w.root.depth-shallower, 1))
		if margin > maxAspirationMargin || isDecisive(score) {
			margin = 2 * infinity
		}
		switch {
		case w.stopped:
			return
		case score <= alpha:
			alpha, beta, shallower = max(score-margin, -infinity), (alpha+beta)/2+1, 0
		case score >= beta:
			beta = min(score+margin, infinity)
			if !isDecisive(score) {
				shallower = min(shallower+1, maxFailHighReduction)
			}
		default:
			return
		}
		if lead && w.shared.multiPV == 1 && w.shared.clock.elapsed() > longSearch {
			w.reportBound(score)
		}
	}
}

// reportBound reports a score that fell outside the window. An upper bound proves
// no win, and a lower bound no loss, so those are left unsaid.
func (w *worker) reportBound(score int) {
	line := w.root.moves[0].rootLine
	if w.root.proof.length > 0 {
		return
	}
	line.score = score
	if line.bound == AtMost && score < decisive || line.bound == AtLeast && score > -decisive {
		w.report([]rootLine{line})
	}
}

// trend is how the best move and its score have changed from iteration to iteration.
type trend struct {
	move           game.Move
	stable         int
	average, score int
}

func (t *trend) follow(best *rootMove) {
	if t.move == game.NoMove {
		t.average, t.score = best.score, best.score
	}
	t.stable++
	if best.move() != t.move {
		t.move, t.stable = best.move(), 0
	}
	t.average, t.score = (t.average+t.score)/2, best.score
}

const (
	// A forced move is searched for onlyMoveNodes, or to onlyMoveDepth: a few milliseconds, which give it a reply and a fair score.
	onlyMoveNodes, onlyMoveDepth = 5000, 12
	// mateSlack is how many plies past a mate the search goes on looking for a shorter one.
	mateSlack = 8
)

func (w *worker) shouldStopIterating(t *trend) bool {
	s, r := w.shared, &w.root
	if s.limits.SoftNodes > 0 && w.publishNodes() >= s.limits.SoftNodes {
		return true
	}
	best := r.moves[0]
	scale := w.params.timeScale(t.stable, float64(best.nodes)/float64(w.nodes), t.average-t.score)
	if len(r.moves) == 1 && (w.nodes >= onlyMoveNodes || r.depth >= onlyMoveDepth) || r.depth >= mate-max(t.score, -t.score)+mateSlack {
		scale = 0
	}
	return s.clock.softExpired(scale)
}
