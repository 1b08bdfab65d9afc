package search

import (
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search/internal/tt"
)

// keepLines makes the first moves, whose searches are whole, the lines to report.
func (r *root) keepLines(count int) {
	r.lines = r.lines[:0]
	for _, c := range r.moves[:count] {
		c.depth = max(c.depth, r.finished) // a proved mate holds at any depth
		r.lines = append(r.lines, c.rootLine)
	}
	r.lines = r.withProof(r.lines)
}

// keepPartial chooses the lines to report when the search stops in the middle of
// an iteration, of which some lines are done. It takes what the iteration has
// shown, and the rest from the last one.
func (w *worker) keepPartial(done int) {
	r := &w.root
	earlier := r.lines
	if r.improves(r.moves[done], earlier) {
		done++
	}
	lines := make([]rootLine, 0, done+len(earlier)+1)
	for _, c := range r.moves[:done] {
		lines = append(lines, c.rootLine)
	}
	lines = r.appendEarlier(lines, earlier)
	lines = lines[:min(len(lines), w.shared.multiPV)]
	// Scores of two depths that are out of order do not say which move is best.
	if !slices.IsSortedFunc(lines, byScore) && lines[0].score < decisive && len(earlier) > 0 {
		lines = r.appendEarlier(lines[:0], earlier)
	}
	slices.SortStableFunc(lines, byScore)

	// The position is lost only if every move is, and only as fast as the slowest loses.
	slowest := slices.MaxFunc(r.moves, func(a, b *rootMove) int { return a.loss - b.loss })
	if len(lines) == 0 || lines[0].score <= -decisive && slowest.loss > lines[0].score {
		line := rootLine{score: w.evaluate(w.rootFrame()), depth: max(r.finished, 1), length: 1}
		if len(earlier) > 0 {
			line.score, line.bound = earlier[len(earlier)-1].score, AtMost
		}
		if slowest.loss < line.score {
			line.score, line.bound = slowest.loss, AtMost
		}
		line.moves[0] = slowest.move()
		lines = slices.Insert(slices.DeleteFunc(lines, func(l rootLine) bool { return l.move() == line.move() }), 0, line)
	}
	r.lines, r.reported = r.withProof(lines[:min(len(lines), w.shared.multiPV)]), false
}

func byScore(a, b rootLine) int { return b.score - a.score }

func hasMove(lines []rootLine, m game.Move) bool {
	return slices.ContainsFunc(lines, func(l rootLine) bool { return l.move() == m })
}

// improves reports whether the best move so far of an unfinished search says more
// than the earlier lines do. A lower bound does so for a new move, or for a win.
func (r *root) improves(c *rootMove, earlier []rootLine) bool {
	if c.depth < r.depth || c.bound == AtMost || c.score <= -decisive {
		return false
	}
	return c.bound == Exact || c.score >= decisive || !hasMove(earlier, c.move())
}

// appendEarlier appends the earlier lines of other moves. One that has since been
// proved to lose gets the score of that loss.
func (r *root) appendEarlier(lines, earlier []rootLine) []rootLine {
	for _, line := range earlier {
		if hasMove(lines, line.move()) {
			continue
		}
		if loss := r.find(line.move()).loss; loss < line.score {
			line.score = loss
			line.depth = r.depth
			line.bound = AtMost
			line.length = 1
		}
		lines = append(lines, line)
	}
	return lines
}

// result returns a report of some lines.
func (w *worker) result(lines []rootLine) Result {
	s := w.shared
	r := Result{
		Lines: make([]Line, len(lines)), Depth: lines[0].depth, NoMate: w.root.noMate,
		Nodes: w.publishNodes(), Elapsed: s.clock.elapsed(), HashFull: w.tt.Permille(), TableHits: s.tbHits.Load(),
	}
	for i := range lines {
		from, line := &lines[i], &r.Lines[i]
		*line = Line{Score: w.normalise(from.score), Bound: from.bound, Depth: from.depth, Moves: make([]engine.Move, from.length, from.length+1)}
		for j := range line.Moves {
			line.Moves[j] = from.moves[j]
		}
		w.addTableVerdict(line)
	}
	r.SelDepth = max(w.selDepth, len(r.Lines[0].Moves))
	return r
}

// addReply gives a line of one move the table's answer to it, to ponder on.
func (w *worker) addReply(line *Line) {
	if len(line.Moves) != 1 {
		return
	}
	p := w.rootFrame()
	w.keys.push(p.facts.Key)
	next := p.child
	next.facts, next.pliesFromNull = w.board.Make(line.Moves[0]), p.pliesFromNull+1
	if _, ended := w.terminalScore(next); !ended {
		if entry := w.tt.Probe(next.facts.Key); entry.Bound() != tt.None {
			if reply := w.board.Decode(entry.Move()); reply != game.NoMove {
				line.Moves = append(line.Moves, reply)
			}
		}
	}
	w.unmake()
}
