package search

import (
	"slices"

	"github.com/cubist-engine/cubist/internal/board/game"
)

// rootLine is a root move with its score and the line that gave it.
type rootLine struct {
	score, depth int
	bound        Bound
	length       int
	moves        [maxPly + 1]game.Move
}

func (l *rootLine) move() game.Move { return l.moves[0] }

// rootMove is a candidate move with what the search has found out about it.
type rootMove struct {
	// rootLine is the latest result. Its score is noScore until there is one.
	rootLine
	// rank orders the moves. It is -infinity for one only known not to be the best.
	rank int
	// loss is the score of a loss that the move is proved to lead to, or else infinity.
	loss int
	// noMate is the number of moves in which it is proved not to mate.
	noMate int
	nodes  uint64
}

// root is the state of a thread's iterative deepening.
type root struct {
	moves   []*rootMove // best first
	storage []rootMove
	// lines is what to report, best first. Only whole results get here: see keepPartial.
	lines []rootLine
	// proof is a mate that the proof-number search has found, if it has a length.
	proof rootLine
	// mates is the number of moves, at the front, that the mate prover has settled.
	mates    int
	noMate   int  // see Result.NoMate
	depth    int  // of the iteration under way
	finished int  // the depth of the last whole iteration
	reported bool // the caller has heard the latest lines
}

func (r *root) reset(moves []game.Move) {
	storage := slices.Grow(r.storage[:0], len(moves))[:len(moves)]
	*r = root{moves: r.moves[:0], storage: storage, lines: r.lines[:0]}
	for i, m := range moves {
		c := &r.storage[i]
		c.moves[0] = m
		c.length = 1
		c.score = noScore
		c.depth = 0
		c.bound = Exact
		c.rank = -infinity
		c.loss = infinity
		c.noMate = 0
		c.nodes = 0
		r.moves = append(r.moves, c)
	}
}

func (r *root) find(m game.Move) *rootMove {
	return r.moves[slices.IndexFunc(r.moves, func(c *rootMove) bool { return c.move() == m })]
}

// promote moves a candidate forward to a place, and keeps the order of the others.
func (r *root) promote(c *rootMove, place int) {
	copy(r.moves[place+1:], r.moves[place:slices.Index(r.moves, c)])
	r.moves[place] = c
}

func sortByRank(moves []*rootMove) {
	slices.SortStableFunc(moves, func(a, b *rootMove) int { return b.rank - a.rank })
}

// rootNode starts a search of the root that tries one move first.
func (w *worker) rootNode(alpha, beta, depth int, first game.Move) node {
	n := node{frame: w.rootFrame(), alpha: alpha, beta: beta, depth: depth, isPV: true, bestScore: -infinity}
	w.probe(&n)
	w.evaluateNode(&n)
	n.ttMove, n.threats = first, w.board.Threats()
	n.quiets.count, n.tacticals.count = 0, 0
	return n
}

// searchRoot searches the candidates from an index on, for the best of them.
func (w *worker) searchRoot(from, alpha, beta, depth int) int {
	candidates := w.root.moves[from:]
	n := w.rootNode(alpha, beta, depth, candidates[0].move())
	for _, c := range candidates {
		c.rank = -infinity
	}
	for _, c := range candidates {
		if !w.mayPlay(c.move(), depth) {
			continue
		}
		n.searched++
		w.reportRootMove(c.move(), from+n.searched)
		before := w.nodes
		score := w.searchMove(&n, c.move(), 0, w.history.score(n.frame, c.move()))
		c.nodes += w.nodes - before
		if w.stopped {
			break
		}
		if score <= -decisive && score < beta {
			c.loss = min(c.loss, score)
		}
		if n.searched == 1 || score > n.alpha {
			c.update(&n, score, w.root.depth)
			w.root.reported = false
		}
		if n.record(c.move(), score) {
			w.updateHistoriesOnCutoff(n.frame, c.move(), depth)
			break
		}
	}
	sortByRank(candidates)
	if from == 0 && !w.stopped && w.shared.limits.Moves == nil {
		w.store(&n, n.bestMove, n.bestScore, depth, n.bound())
	}
	return n.bestScore
}

// reportRootMove tells the caller which move a long search has come to.
func (w *worker) reportRootMove(m game.Move, number int) {
	if s := w.shared; s.limits.OnRootMove != nil && w == s.workers[0] && s.clock.elapsed() > longSearch {
		s.limits.OnRootMove(w.root.depth, m, number)
	}
}

// update records a candidate's score and the line that gave it.
func (c *rootMove) update(n *node, score, depth int) {
	c.rank = score
	c.score = score
	c.depth = depth
	c.bound = Exact
	if score <= n.alpha {
		c.bound = AtMost
		return
	}
	if score >= n.beta {
		c.bound = AtLeast
	}
	c.length = 1 + copy(c.moves[1:], n.child.pv[:n.child.pvLength])
}
