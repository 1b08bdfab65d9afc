package solve

import (
	"slices"

	"github.com/cubist-engine/cubist/internal/board/checkers"
)

// dfpn is depth-first proof-number search for the attacker's wins, each of which it records
// in the graph. It counts a repetition as a disproof. That depends on the path (the graph history
// interaction problem), and can hide a win but never invent one, so only proofs are kept.
type dfpn struct {
	*graph
	tt     []dfpnEntry
	budget int
	path   []key
	frames [maxDFPNDepth]struct {
		turns    checkers.Turns
		children []child
	}
}

// proofNumbers is the proof and disproof numbers: estimates of how many more positions it
// will take to show that the attacker wins, and that it does not.
type proofNumbers struct{ proof, disproof int }

type dfpnEntry struct {
	signature       uint32
	proof, disproof uint16
}

type child struct {
	key
	proofNumbers
}

const (
	maxDFPNDepth = 160
	infinity     = 1 << 15
	// maxStoredNumber caps the numbers in the transposition table, so that a disproof,
	// which may hold only on one path, is stored as merely unpromising.
	maxStoredNumber = 1 << 10
	// With equal material both numbers start at initialNumber. Each materialStep of
	// advantage lowers one by 1 and raises the other.
	initialNumber, materialStep = 4, 30
)

// forMover converts to the mover's point of view (phi and delta) by swapping the numbers
// at the defender's nodes. It is its own inverse.
func (d *dfpn) forMover(side uint8, e proofNumbers) proofNumbers {
	if side == d.attacker {
		return e
	}
	return e.swapped()
}

func (e proofNumbers) swapped() proofNumbers { return proofNumbers{e.disproof, e.proof} }

// stored returns what is kept of the numbers of a position that is not proved.
func (e proofNumbers) stored() proofNumbers {
	return proofNumbers{min(e.proof, maxStoredNumber), min(max(e.disproof, 1), maxStoredNumber)}
}

// prove searches a state for up to budget positions.
func (d *dfpn) prove(s checkers.State, budget int) {
	d.budget, d.path = budget, d.path[:0]
	d.search(keyOf(s), proofNumbers{infinity, infinity})
}

func (d *dfpn) entry(k key) (*dfpnEntry, uint32) {
	hash := k.hash()
	return &d.tt[hash%uint64(len(d.tt))], uint32(hash>>32) | 1
}

func (d *dfpn) estimate(o successor) proofNumbers {
	switch entry, signature := d.entry(o.key); {
	case o.won:
		return proofNumbers{0, infinity}
	case o.terminal || len(d.path) == maxDFPNDepth || slices.Contains(d.path, o.key):
		return proofNumbers{infinity, 0}
	case entry.signature == signature:
		return proofNumbers{int(entry.proof), int(entry.disproof)}
	}
	lead := material(o.state()) / materialStep
	return d.forMover(o.side(), proofNumbers{max(initialNumber-lead, 1), max(initialNumber+lead, 1)})
}

// search works on a state until one of its numbers reaches its threshold.
func (d *dfpn) search(k key, thresholds proofNumbers) (numbers proofNumbers) {
	s, frame := k.state(), &d.frames[len(d.path)]
	d.budget--
	d.path, frame.children = append(d.path, k), frame.children[:0]
	for _, turn := range d.grid.Legal(s, &frame.turns) {
		o := d.successor(s, turn)
		frame.children = append(frame.children, child{o.key, d.forMover(s.Side, d.estimate(o))})
	}
	numbers = descend(frame.children, d.forMover(s.Side, thresholds), &d.budget, func(next key, thresholds proofNumbers) proofNumbers {
		return d.forMover(s.Side, d.search(next, d.forMover(s.Side, thresholds)))
	})
	d.path, numbers = d.path[:len(d.path)-1], d.forMover(s.Side, numbers)
	if numbers.proof == 0 {
		d.updateWin(d.nodes.at(d.intern(k)))
	} else {
		entry, signature := d.entry(k)
		*entry = dfpnEntry{signature, uint16(numbers.stored().proof), uint16(numbers.stored().disproof)}
	}
	return numbers
}

// descend searches a node's most-proving child, again and again, until the node is solved, one of its
// numbers reaches its threshold, or the budget is spent. All numbers are from the mover's point of view.
func descend(children []child, thresholds proofNumbers, budget *int, search func(key, proofNumbers) proofNumbers) proofNumbers {
	for {
		numbers, best, second := combine(children)
		if min(numbers.proof, numbers.disproof, *budget) <= 0 || numbers.proof >= thresholds.proof || numbers.disproof >= thresholds.disproof {
			return numbers
		}
		// The 1+epsilon trick: a threshold above the second-best child's number saves switching between them.
		best.proofNumbers = search(best.key, proofNumbers{min(thresholds.proof, second+second/4+2), min(thresholds.disproof-numbers.disproof+best.disproof, infinity)})
	}
}

// combine returns a node's numbers for the mover, its most-proving child, and the second-lowest
// proof number. The disproof number is the greatest of the children's plus one for each other child
// (weak proof numbers), since a sum would count a transposition once for each path to it.
func combine(children []child) (all proofNumbers, best *child, second int) {
	all, second = proofNumbers{proof: infinity}, infinity
	others := -1
	for i := range children {
		c := &children[i]
		if c.proof < all.proof {
			all.proof, best, second = c.proof, c, all.proof
		} else {
			second = min(second, c.proof)
		}
		all.disproof, others = max(all.disproof, c.disproof), others+min(c.disproof, 1)
	}
	if all.disproof > 0 && all.disproof < infinity {
		all.disproof = min(all.disproof+others, infinity-1)
	}
	return all, best, second
}
