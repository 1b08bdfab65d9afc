package search

import "github.com/cubist-engine/cubist/search/problem"

// prover has the exact solver of package problem answer "is there a mate in N?". The ordinary search
// prunes, so it may miss a mate or find a longer one; the solver tries every move. The
// two take turns, because only the ordinary search can reach long mates.
type prover struct {
	w      *worker
	solver problem.Prover
	// limit is the longest mate that is looked for, in moves.
	limit int
	// settled is the number of moves up to which every mate is known.
	settled  int
	deadline uint64 // the node count at which this turn ends
	spent    uint64 // nodes, in earlier turns
}

const (
	// minProverTurn is the nodes of a short turn, and lastProverTurn those of
	// the one that tries to shorten the mates that the ordinary search has found.
	minProverTurn  = 1 << 14
	lastProverTurn = 1 << 23
	// maxMatelessDepth bounds the search that scores the moves that do not mate.
	maxMatelessDepth = 12
)

func newProver(w *worker) *prover {
	v := &prover{w: w, limit: min(w.shared.limits.Mate, MaxDepth/2)}
	v.solver = problem.NewProver(w.board, w.keys.keys[:w.keys.length], v.limit, w.shared.hashMB, v.poll)
	return v
}

// poll counts the solver's nodes as the worker's own, and stops the solver at the end of its turn or of the search.
func (v *prover) poll(nodes uint64) (allowed uint64) {
	w := v.w
	w.nodes += nodes
	w.poll()
	if w.stopped || w.nodes >= v.deadline {
		return 0
	}
	return w.nextPoll - w.nodes
}

// takeTurn moves the mates that it proves to the front, shortest first. It reports
// whether the search is done: every line is a mate within the limit, or all such
// mates are known and the other lines have been searched as deep.
func (v *prover) takeTurn() (done bool) {
	w, r, wanted := v.w, &v.w.root, v.w.shared.multiPV
	limit := v.limit
	longest, budget := limit, max((w.nodes-v.spent)/2, minProverTurn)
	r.keepLines(wanted)
	moves, isMate := Score(r.lines[wanted-1].score).Mate()
	found := isMate && moves > 0 && moves <= limit
	if found {
		longest, budget = moves-1, max(budget, lastProverTurn)
	}
	start := w.nodes
	v.deadline = start + budget
	defer func() { v.spent += w.nodes - start }()
	for ; v.settled < longest; v.settled++ {
		if !v.findMates(v.settled+1, wanted) {
			return found || r.mates == wanted
		}
	}
	if r.mates == 0 && !found {
		r.noMate = limit
	}
	return found || r.depth >= min(2*limit, maxMatelessDepth)
}

// findMates reports whether it has tried every root move for a mate in some moves.
// It has not if it runs out of time, or has enough mates.
func (v *prover) findMates(moves, wanted int) bool {
	r := &v.w.root
	for i := r.mates; i < len(r.moves); i++ {
		c := r.moves[i]
		if c.noMate >= moves {
			continue
		}
		mates, finished := v.solver.Mates(c.move(), moves)
		switch {
		case !finished:
			return false
		case mates:
			v.adopt(c, moves)
		default:
			c.noMate = moves
		}
		if r.mates == wanted {
			return false
		}
	}
	return true
}

// adopt puts a proved move after the earlier ones, with a line in which the defender holds out longest.
func (v *prover) adopt(c *rootMove, moves int) {
	w, r, plies := v.w, &v.w.root, 2*moves-1
	r.promote(c, r.mates)
	r.mates++
	c.rank = mate - plies
	c.score = mate - plies
	c.depth = plies
	c.bound = Exact
	// Finding the line does not count against the turn.
	left := v.deadline - min(w.nodes, v.deadline)
	v.deadline = w.nodes + lastProverTurn
	c.length = copy(c.moves[:], v.solver.MainLine(c.move(), moves))
	v.deadline = w.nodes + left
}
