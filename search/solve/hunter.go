package solve

import (
	"slices"

	"github.com/cubist-engine/cubist/internal/checkers"
)

// hunter looks for the attacker's wins by depth-first proof-number search, and
// records each in the graph. It takes a repetition for a failure, which can hide
// a win but never invent one, so only its proofs are kept and never its disproofs.
type hunter struct {
	*graph
	table  []hunterEntry
	budget int
	path   []key
	frames [deepestHunt]struct {
		turns    checkers.Turns
		children []quarry
	}
}

// effort estimates how many more positions it will take to show that the
// attacker wins, and that it does not.
type effort struct{ proof, disproof int }

type hunterEntry struct {
	check           uint32
	proof, disproof uint16
}

type quarry struct {
	key
	effort
}

const (
	deepestHunt = 160
	never       = 1 << 15
	// doubtful is remembered in place of a disproof, which may hold only on one path.
	doubtful = 1 << 10
	// A level position starts with both numbers at evenEffort, and each
	// materialStep of lead makes the one easier and the other harder.
	evenEffort, materialStep = 4, 30
)

// forMover puts first the number that the side to move wants to bring to zero.
// Used twice, it changes nothing.
func (h *hunter) forMover(side uint8, e effort) effort {
	if side == h.attacker {
		return e
	}
	return effort{e.disproof, e.proof}
}

// hunt spends up to a number of positions on a state.
func (h *hunter) hunt(s checkers.State, budget int) {
	h.budget, h.path = budget, h.path[:0]
	h.search(keyOf(s), effort{never, never})
}

func (h *hunter) entry(k key) (*hunterEntry, uint32) {
	hash := k.hash()
	return &h.table[hash%uint64(len(h.table))], uint32(hash>>32) | 1
}

func (h *hunter) estimate(o outlook) effort {
	switch entry, check := h.entry(o.key); {
	case o.won:
		return effort{0, never}
	case o.settled || len(h.path) == deepestHunt || slices.Contains(h.path, o.key):
		return effort{never, 0}
	case entry.check == check:
		return effort{int(entry.proof), int(entry.disproof)}
	}
	lead := material(o.state()) / materialStep
	return h.forMover(o.side(), effort{max(evenEffort-lead, 1), max(evenEffort+lead, 1)})
}

// search works on a state until one of its numbers reaches its limit.
func (h *hunter) search(k key, limits effort) (found effort) {
	s, frame := k.state(), &h.frames[len(h.path)]
	h.budget--
	h.path, frame.children = append(h.path, k), frame.children[:0]
	for _, turn := range h.grid.Legal(s, &frame.turns) {
		o := h.outlook(s, turn)
		frame.children = append(frame.children, quarry{o.key, h.forMover(s.Side, h.estimate(o))})
	}
	// From here to the end of the loop, proof is the mover's aim, whoever that is.
	for limits = h.forMover(s.Side, limits); ; {
		var (
			best   *quarry
			second int
		)
		if found, best, second = combine(frame.children); found.proof >= limits.proof || found.disproof >= limits.disproof || h.budget <= 0 {
			break
		}
		// Letting the best overshoot the second best saves many changes of mind.
		next := effort{min(limits.proof, second+second/4+2), min(limits.disproof-found.disproof+best.disproof, never)}
		best.effort = h.forMover(s.Side, h.search(best.key, h.forMover(s.Side, next)))
	}
	h.path, found = h.path[:len(h.path)-1], h.forMover(s.Side, found)
	if found.proof == 0 {
		h.settle(h.nodes.at(h.intern(k)))
	} else {
		entry, check := h.entry(k)
		*entry = hunterEntry{check, uint16(min(found.proof, doubtful)), uint16(min(max(found.disproof, 1), doubtful))}
	}
	return found
}

// combine gives the mover its easiest child, and its opponent all of them. All
// is taken as the hardest plus one for each other, since a sum would count a
// position once for every way to reach it.
func combine(children []quarry) (all effort, best *quarry, second int) {
	all, second = effort{proof: never}, never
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
	if all.disproof > 0 && all.disproof < never {
		all.disproof = min(all.disproof+others, never-1)
	}
	return all, best, second
}
