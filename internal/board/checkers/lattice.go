package checkers

import "github.com/cubist-engine/cubist/internal/board/bitboard"

// A king's jumps keep it on a lattice whose edges are the squares that it jumps.
// Each lattice is a tree and two more edges, each of which closes a loop. So a
// chain is fixed by its two ends and by which of those two edges it uses.
type lattice struct {
	toRoot  Set    // the tree's path from this square to the lattice's first
	closers [2]Set // the two edges that are not in the tree
	loops   [4]Set // for each choice of closers, the loops that they close
}

// lattices is by square, for the biggest grid. It is written once.
var lattices = findLattices()

func findLattices() (all [64]lattice) {
	board := NewGrid(MaxSize, MaxSize, false).Playable
	for left := board; left != 0; {
		var (
			shared  lattice
			closed  int
			used    Set
			root    = left.First()
			members = bitboard.Of(root)
		)
		for queue := []Square{root}; len(queue) > 0; queue = queue[1:] {
			at := queue[0]
			for targets := Leaps(bitboard.Of(at), board&^used) & board; targets != 0; targets = targets.Rest() {
				to := targets.First()
				edge := bitboard.Of((at + to) / 2)
				used |= edge
				if members.Has(to) {
					shared.closers[closed], shared.loops[1<<closed] = edge, all[at].toRoot^all[to].toRoot^edge
					closed++
					continue
				}
				all[to].toRoot = all[at].toRoot | edge
				members |= bitboard.Of(to)
				queue = append(queue, to)
			}
		}
		shared.loops[3] = shared.loops[1] ^ shared.loops[2]
		for left &^= members; members != 0; members = members.Rest() {
			shared.toRoot = all[members.First()].toRoot
			all[members.First()] = shared
		}
	}
	return all
}

// Route returns the two bits that tell a chain from the others with the same ends.
func (t Turn) Route() (route uint8) {
	l := &lattices[t.From&63]
	if t.Jumped&l.closers[0] != 0 {
		route |= 1
	}
	if t.Jumped&l.closers[1] != 0 {
		route |= 2
	}
	return route
}

// Chain is the reverse of Route. For ends that no chain joins, it gives nonsense.
func Chain(from, to Square, route uint8) Turn {
	l := &lattices[from&63]
	return Turn{l.toRoot ^ lattices[to&63].toRoot ^ l.loops[route&3], from, to}
}
