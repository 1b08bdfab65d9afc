package search

import (
	"slices"

	"github.com/cubist-engine/cubist/internal/game"
	"github.com/cubist-engine/cubist/search/internal/transposition"
)

// prover answers "is there a mate in N?" exactly. The ordinary search prunes,
// so it may miss a mate or find a longer one; the prover tries every move. The
// two take turns, because only the ordinary search can reach long mates.
type prover struct {
	w *worker
	// refuted is the number of moves in which there is proved to be no mate.
	refuted  int
	deadline uint64 // the node count at which this turn ends
	spent    uint64 // nodes, in earlier turns
}

const (
	// leastProverTurn is the nodes of a short turn, and lastProverTurn those of
	// the one that tries to shorten a mate that the ordinary search has found.
	leastProverTurn = 1 << 14
	lastProverTurn  = 1 << 23
	// proofSalt keeps proofs apart from the ordinary search's entries in the table.
	proofSalt = 0x5bd1e9955bd1e995
)

// settles takes a turn, and reports whether the question is answered: there is
// a mate within the limit, which is then the best move's line, or there is none.
func (v *prover) settles(w *worker) bool {
	longest, budget := min(w.shared.limits.Mate, MaxDepth/2), max((w.nodes-v.spent)/2, leastProverTurn)
	moves, isMate := Score(w.root.moves[0].shown).Mate()
	found := isMate && moves > 0 && moves <= longest
	if found {
		longest, budget = moves-1, max(budget, lastProverTurn)
	}
	start := w.nodes
	v.w, v.deadline = w, start+budget
	defer func() { v.spent += w.nodes - start }()
	for ; v.refuted < longest; v.refuted++ {
		plies := 2*v.refuted + 1
		for i, c := range w.root.moves {
			if v.after(w.rootPly(), c.move, plies) {
				v.adopt(i, plies)
				return true
			}
			if v.outOfTime() {
				return found
			}
		}
	}
	return true
}

func (v *prover) outOfTime() bool { return v.w.stopped || v.w.nodes >= v.deadline }

// after reports whether the attacker mates within some plies, of which a move is the first.
func (v *prover) after(p *ply, m game.Move, plies int) bool {
	mates := v.mates(v.w.make(p, m), plies-1)
	v.w.unmake()
	return mates
}

// mates reports whether the attacker, who moves at even heights, forces mate
// within some plies. Out of time, it answers no and remembers nothing.
func (v *prover) mates(p *ply, plies int) bool {
	w, attacking := v.w, p.height%2 == 0
	if score, ended := w.ending(p); ended {
		return score <= -decisive && !attacking
	}
	if plies == 0 {
		return p.facts.Forced && len(p.list.Legal(w.board)) == 0
	}
	// The clock is in the key where it could end the line.
	key := p.facts.Key ^ proofSalt ^ game.Mix(w.rootPly().facts.Key+uint64(max(int(p.facts.Clock)+plies, game.ClockLimit)))
	entry := w.table.Probe(key)
	if entry.Bound() == transposition.Lower && entry.Depth() <= plies || entry.Bound() == transposition.Upper && entry.Depth() >= plies {
		return entry.Bound() == transposition.Lower
	}

	p.threats = 0
	moves := picker{first: w.board.Decode(entry.Move())}
	m := moves.pick(w, p)
	if m == game.NoMove {
		return p.facts.Forced && !attacking
	}
	// The attacker needs one move that mates, and the defender one that does not.
	for m != game.NoMove && v.after(p, m, plies) != attacking && !v.outOfTime() {
		m = moves.pick(w, p)
	}
	if v.outOfTime() {
		return false
	}
	if m != game.NoMove && !m.IsTactical() {
		p.killer = m
	}
	mates, bound := (m != game.NoMove) == attacking, transposition.Upper
	if mates {
		bound = transposition.Lower
	}
	w.table.Store(key, transposition.NewEntry(m.Code(), 0, noScore, plies, bound, false))
	return mates
}

// adopt makes a proved move the best, with a line in which the defender holds out longest.
func (v *prover) adopt(index, plies int) {
	w := v.w
	c := w.root.moves[index]
	w.root.moves = slices.Insert(slices.Delete(w.root.moves, index, index+1), 0, c)
	c.score, c.shown, c.bound, c.length = mate-plies, mate-plies, Exact, 1
	v.deadline = w.nodes + lastProverTurn
	for p := w.make(w.rootPly(), c.move); c.length < plies; c.length++ {
		m := v.mainMove(p, plies-c.length)
		if m == game.NoMove {
			break
		}
		c.line[c.length], p = m, w.make(p, m)
	}
	for range c.length {
		w.unmake()
	}
}

// mainMove returns the attacker's move that mates in the plies left, or the
// defender's after which no shorter mate exists.
func (v *prover) mainMove(p *ply, plies int) game.Move {
	attacking := p.height%2 == 0
	for _, ranked := range p.list.Legal(v.w.board) {
		m := ranked.Move()
		if attacking && v.after(p, m, plies) || !attacking && (plies == 2 || !v.after(p, m, plies-2)) {
			return m
		}
	}
	return game.NoMove
}
