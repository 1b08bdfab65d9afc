package search

import (
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/game"
	"github.com/cubist-engine/cubist/search/internal/transposition"
)

// rootMove is a candidate move with what the search has found out about it.
type rootMove struct {
	move game.Move
	// score orders the moves. It is -infinity for one only known not to be the best.
	score int
	// shown and bound are the last real finding, and line is what it rests on.
	shown  int
	bound  Bound
	length int
	line   [maxPly + 1]game.Move
	nodes  uint64
}

// root is the state of a thread's iterative deepening.
type root struct {
	moves    []*rootMove // best first
	storage  []rootMove
	depth    int  // of the iteration under way
	finished int  // the depth of the last whole iteration
	told     bool // the caller has heard the latest findings
}

func (r *root) reset(moves []game.Move) {
	r.storage = slices.Grow(r.storage[:0], len(moves))[:len(moves)]
	r.moves, r.depth, r.finished, r.told = r.moves[:0], 0, 0, false
	for i, m := range moves {
		c := &r.storage[i]
		c.move, c.score, c.shown, c.bound, c.nodes = m, -infinity, noScore, Exact, 0
		c.line[0], c.length = m, 1
		r.moves = append(r.moves, c)
	}
}

func sortByScore(moves []*rootMove) {
	slices.SortStableFunc(moves, func(a, b *rootMove) int { return b.score - a.score })
}

// searchRoot searches the candidates from an index on, for the best of them.
func (w *worker) searchRoot(from, alpha, beta, depth int) int {
	n := node{ply: w.rootPly(), alpha: alpha, beta: beta, depth: depth, isPV: true, bestScore: -infinity}
	w.probe(&n)
	w.assess(&n)
	candidates := w.root.moves[from:]
	n.tableMove, n.threats = candidates[0].move, w.board.Threats()
	n.quiets.count, n.tacticals.count = 0, 0
	for _, c := range candidates {
		c.score = -infinity
	}
	for _, c := range candidates {
		n.searched++
		before := w.nodes
		score := w.searchMove(&n, c.move, 0, w.history.opinion(n.ply, c.move))
		c.nodes += w.nodes - before
		if w.stopped {
			break
		}
		if n.searched == 1 || score > n.alpha {
			c.note(&n, score)
			w.root.told = false
		}
		if n.record(c.move, score) {
			w.learnFromCutoff(n.ply, c.move, depth)
			break
		}
	}
	sortByScore(candidates)
	if from == 0 && !w.stopped && w.shared.limits.Moves == nil {
		w.store(&n, n.bestMove, n.bestScore, depth, n.bound())
	}
	return n.bestScore
}

// note records a candidate's score and the line that gave it.
func (c *rootMove) note(n *node, score int) {
	c.score, c.shown, c.bound = score, score, Exact
	if score <= n.alpha {
		c.bound = AtMost
		return
	}
	if score >= n.beta {
		c.bound = AtLeast
	}
	c.length = 1 + copy(c.line[1:], n.child.pv[:n.child.pvLength])
}

// findings returns the best lines so far.
func (w *worker) findings() Result {
	s := w.shared
	r := Result{Depth: max(w.root.depth, 1), Nodes: w.publishNodes(), Elapsed: s.clock.elapsed(), HashFull: w.table.Permille()}
	for i, c := range w.root.moves[:s.multiPV] {
		line := Line{Score: Score(c.shown), Bound: c.bound}
		if c.shown == noScore {
			if i > 0 {
				continue
			}
			line.Score = Score(w.evaluate(w.rootPly()))
		}
		line.Moves = make([]engine.Move, c.length, c.length+1)
		for j := range line.Moves {
			line.Moves[j] = engine.Move(c.line[j])
		}
		w.followTables(&line)
		r.Lines = append(r.Lines, line)
	}
	r.SelDepth, r.TableHits = max(w.selDepth, len(r.Lines[0].Moves)), s.tableHits.Load()
	return r
}

// addReply gives a line of one move the table's answer to it, to ponder on.
func (w *worker) addReply(line *Line) {
	if len(line.Moves) != 1 {
		return
	}
	p := w.rootPly()
	w.path.push(p.facts.Key)
	next := p.child
	next.facts, next.sincePass = w.board.Make(game.Move(line.Moves[0])), p.sincePass+1
	if _, ended := w.ending(next); !ended {
		if entry := w.table.Probe(next.facts.Key); entry.Bound() != transposition.None {
			if reply := w.board.Decode(entry.Move()); reply != game.NoMove {
				line.Moves = append(line.Moves, engine.Move(reply))
			}
		}
	}
	w.unmake()
}
