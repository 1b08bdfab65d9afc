package search

import (
	"slices"

	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search/internal/tt"
)

// Alpha-beta prunes by the evaluation, so it is slow to find a long mate that
// needs sacrifices. Between iterations a depth-first proof-number search looks for
// one: it follows the lines that leave the defender fewest replies. It gives up
// once the root's proof number passes a limit, which in a level position
// takes a few thousand nodes. Its mates are sound, but not always the shortest.

// proofNumber estimates the work left to prove a mate. If it is not positive the
// mate is proved, and takes that many plies.
type proofNumber int

const (
	// disproved is for a draw, and for whatever is not worth another look.
	disproved proofNumber = 30000
	// replyCost is the first estimate for each move that the defender has.
	replyCost proofNumber = 2
	// proofSalt keeps these entries apart from all others in the TT.
	proofSalt = 0x5bd1e9955bd1e995
)

// mateSearch is that search, for the side to move at the root.
type mateSearch struct {
	w        *worker
	deadline uint64      // the node count at which this turn ends
	spent    uint64      // nodes, in earlier turns
	number   proofNumber // the root's, after the last turn
}

// mateEffort returns the proof number at which to give up, and the percent of alpha-beta's nodes that may be added.
// Both are greater in a game that is decided, where depth matters little unless it finds a mate;
// but not once the halfmove clock is running up, since it then takes depth to make progress.
func (p *params) mateEffort(score, halfmoveClock int) (limit proofNumber, share uint64) {
	if max(score, -score) >= p.MateSearchLead && halfmoveClock < p.MateSearchLeadClock {
		return proofNumber(p.MateSearchLeadLimit), uint64(p.MateSearchLeadPercent)
	}
	return proofNumber(p.MateSearchLimit), uint64(p.MateSearchPercent)
}

// takeTurn sets the root's proof if it finds one.
func (m *mateSearch) takeTurn() {
	w, params, root := m.w, &m.w.params, m.w.rootFrame()
	score := w.root.moves[0].score
	limit, share := params.mateEffort(score, int(root.facts.HalfmoveClock))
	if m.spent > 0 && (m.number <= 0 || m.number >= limit) {
		return
	}
	// The entries say nothing of the game so far, so they cannot be used once it has a repetition.
	if params.MateSearchLimit == 0 || w.shared.hasChosenMoves || score > slowestMate || w.keys.gameHasRepeated(root.facts.Key) {
		return
	}
	// A mate that an earlier search has begun, perhaps by a sacrifice, is finished however short this one is.
	if number, known := m.probe(root); w.nodes < uint64(params.MateSearchDelay) && (!known || number > 0) {
		return
	}
	start := w.nodes
	m.deadline = start + (start-m.spent)*share/100 - m.spent
	m.number = m.prove(root, limit)
	m.spent += w.nodes - start
	if plies := -int(m.number); plies > 0 && plies+int(root.facts.HalfmoveClock) <= game.HalfmoveLimit {
		m.readLine(&w.root.proof, plies)
	}
}

// prove works on a position until it is proved, its number reaches a threshold, or the turn ends.
func (m *mateSearch) prove(p *frame, threshold proofNumber) proofNumber {
	w, attacking := m.w, p.ply%2 == 0
	children := m.expand(p)
	for {
		number, next, limit := m.choose(children, attacking, threshold)
		if number <= 0 || number >= threshold || w.stopped || w.nodes >= m.deadline {
			m.store(p, number)
			return number
		}
		move := children[next].Move()
		children[next] = game.WithScore(move, int(m.prove(w.make(p, move), limit)))
		w.unmake()
	}
}

// expand lists a position's moves, each scored by the proof number of where it leads.
func (m *mateSearch) expand(p *frame) []game.ScoredMove {
	children := p.list.Legal(m.w.board)
	for i, child := range children {
		children[i] = game.WithScore(child.Move(), int(m.estimate(m.w.make(p, child.Move()))))
		m.w.unmake()
	}
	return children
}

// estimate returns a position's stored number, or else one from the defender's mobility.
func (m *mateSearch) estimate(p *frame) proofNumber {
	w, attacking := m.w, p.ply%2 == 0
	switch f := p.facts; {
	case f.Verdict == game.Lost && !attacking:
		return 0
	case f.Verdict != game.Open || p.ply >= game.HalfmoveLimit || w.mayBeTerminal(p) && w.keys.repeats(p):
		return disproved
	}
	if number, known := m.probe(p); known {
		return number
	}
	if attacking {
		return replyCost
	}
	replies := int(w.board.Perft(1))
	if replies == 0 && !p.facts.Forced {
		return disproved
	}
	return proofNumber(replies) * replyCost
}

// choose returns a position's number, and the child to work on next with its threshold.
// The attacker needs one child proved, and the defender all.
func (m *mateSearch) choose(children []game.ScoredMove, attacking bool, threshold proofNumber) (number proofNumber, next int, limit proofNumber) {
	if len(children) == 0 {
		return disproved, 0, 0
	}
	least := disproved
	second := disproved
	greatest := -disproved
	sum := proofNumber(0)
	for i, child := range children {
		n := proofNumber(child.Score())
		sum += max(n, 0)
		if attacking && n < least || !attacking && n > greatest {
			next = i
		}
		least, second, greatest = min(least, n), min(second, max(least, n)), max(greatest, n)
	}
	switch {
	case attacking && least <= 0:
		return proofNumber(children[bestProved(children, true)].Score()) - 1, 0, 0
	case attacking:
		// Each move costs 1, so that endless checks come to an end. Going on a little
		// past the second best spares much switching between the two.
		return min(least+1, disproved), next, min(threshold-1, second+second/4+1)
	case greatest <= 0:
		return least - 1, 0, 0
	}
	return min(sum, disproved), next, threshold - (sum - greatest)
}

// bestProved returns the proved child that mates soonest, or latest for the defender; or -1.
func bestProved(children []game.ScoredMove, attacking bool) int {
	best := -1
	for i, child := range children {
		if child.Score() <= 0 && (best < 0 || (child.Score() > children[best].Score()) == attacking) {
			best = i
		}
	}
	return best
}

// readLine follows a proof as far as the TT still has it.
func (m *mateSearch) readLine(line *rootLine, plies int) {
	w, p := m.w, m.w.rootFrame()
	*line = rootLine{score: mate - plies, depth: w.root.depth}
	// The root's children are still in its list, whatever the TT has lost.
	for children := p.list.All(); line.length < plies; children = m.expand(p) {
		best := bestProved(children, p.ply%2 == 0)
		if best < 0 {
			break
		}
		line.moves[line.length], p = children[best].Move(), w.make(p, children[best].Move())
		line.length++
	}
	for range line.length {
		w.unmake()
	}
}

// key returns a position's key, and 32 more bits of it for an entry's move and
// evaluation to hold, since a false match would be a false mate.
func (m *mateSearch) key(p *frame) (key uint64, move game.Code, eval int) {
	key = p.facts.Key ^ proofSalt<<(p.ply&1)
	return key, game.Code(key>>21) | 1, int(int16(key >> 37))
}

func (m *mateSearch) probe(p *frame) (number proofNumber, known bool) {
	key, move, eval := m.key(p)
	entry := m.w.tt.Probe(key)
	return proofNumber(entry.Score()), entry.Move() == move && entry.Eval() == eval
}

func (m *mateSearch) store(p *frame, number proofNumber) {
	key, move, eval := m.key(p)
	depth := 1
	if number <= 0 {
		depth = MaxDepth // a proof is the last thing to be replaced
	}
	m.w.tt.Store(key, tt.NewEntry(move, int(number), eval, depth, tt.Exact, false))
}

// withProof puts the root's proved mate among the lines, unless they have a faster one by its move.
func (r *root) withProof(lines []rootLine) []rootLine {
	count := len(lines)
	if r.proof.length == 0 || slices.ContainsFunc(lines, func(l rootLine) bool { return l.move() == r.proof.move() && l.score >= r.proof.score }) {
		return lines
	}
	r.proof.depth = max(r.proof.depth, r.finished)
	lines = append(slices.DeleteFunc(lines, func(l rootLine) bool { return l.move() == r.proof.move() }), r.proof)
	slices.SortStableFunc(lines, byScore)
	return lines[:count]
}
