package solve

import (
	"context"
	"math"
	"slices"
	"unsafe"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/search/solve/internal/prover"
)

// graph is the proof graph for one question: can the attacker force a win? Node 0 is the root.
type graph struct {
	nodeIndex
	edges    chunkedList[uint32]
	known    Known
	defences prover.Defences
	grid     *checkers.Grid
	attacker uint8

	// reachable lists the nodes that play can reach under the defender's current choices,
	// nearest first, and open counts those of them that are not yet expanded.
	reachable chunkedList[uint32]
	open      int
	visit     uint8
	// walked is the length of the last walk from each root that is being worked on.
	walked map[uint32]int
	turns  checkers.Turns
	// safe marks, by node, those from which the attacker is proved unable to win. Walks leave them out.
	safe          []bool
	defenceSearch defenceSearch
	dfpn          dfpn
}

func newGraph(grid *checkers.Grid, known Known, root checkers.State, attacker uint8, dfpnBytes int) *graph {
	g := &graph{grid: grid, known: known, defences: known.Proofs[*grid], attacker: attacker, walked: map[uint32]int{}}
	g.defenceSearch.graph, g.dfpn.graph, g.dfpn.tt = g, g, make([]dfpnEntry, dfpnBytes/int(unsafe.Sizeof(dfpnEntry{})))
	g.intern(keyOf(root))
	return g
}

// successor is what is known of the state after a turn.
type successor struct {
	key
	// node is nil if the state is terminal, or is not in the graph yet. A terminal state
	// is one in which the game is over, or that resolve knows.
	node          *node
	terminal, won bool
	// plies is the attacker's distance, if won, from before the turn.
	plies int
}

// resolve looks a state up in the tablebases, and in the regions' sets. One that the defender holds is as good as a draw.
func (g *graph) resolve(s checkers.State) (_ dtz.Value, known bool) {
	if value, known := g.ending(s); known || s.Side != g.attacker {
		return value, known
	}
	return dtz.Draw, g.defences.IsSafe(s)
}

func (g *graph) successor(s checkers.State, turn checkers.Turn) successor {
	next := s.After(turn)
	o := successor{key: keyOf(next)}
	if v, known := g.resolve(next); known {
		o.terminal, o.plies = true, 1
		if next.Side == g.attacker {
			o.won = v.IsWin()
		} else {
			o.won = v.IsLoss()
		}
	} else if o.node = g.find(o.key); o.node != nil && o.node.isWon() {
		o.won, o.plies = true, pliesVia(o.node, s.Captures(turn))
	}
	return o
}

// pliesVia returns the distance of a win by way of a won node.
func pliesVia(next *node, captures bool) int {
	if captures && next.plies() < tooLong {
		return 1
	}
	return min(next.plies()+1, tooLong)
}

const (
	// minRoundNodes is the fewest nodes that a round adds. It adds more in a big
	// graph, so that walking the graph stays a small part of the work.
	minRoundNodes = 256
	roundFraction = 16
	// nodeCost is about the positions that are looked at for each node added.
	nodeCost = 16
	// df-pn may visit rootDFPNBudget positions from the root for each node added, and
	// sideDFPNBudget after each defence that scores losingScore or less.
	rootDFPNBudget, sideDFPNBudget, losingScore = 4, 40, -60
)

// round grows the graph below a root by up to freeNodes nodes, and propagates the wins that it
// finds. It reports whether the root is solved, and roughly how many positions that took.
func (g *graph) round(ctx context.Context, root uint32, freeNodes int) (finished bool, cost int) {
	// An edge's number must fit 32 bits.
	freeNodes = min(freeNodes, (math.MaxUint32-g.edges.length)/checkers.MaxTurns)
	growth := min(max(minRoundNodes, g.walked[root]/roundFraction), freeNodes)
	before := g.nodes.length
	g.dfpn.prove(g.nodes.at(root).state(), rootDFPNBudget*growth)
	maxNodes := g.nodes.length + growth
	g.startWalk(root)
	g.grow(ctx, 0, maxNodes)
	// A node that changes is appended to the list, so that it and its new successors
	// are processed without another walk of the whole graph.
	walkLength := g.reachable.length
	g.backPropagate(0, walkLength)
	changed := g.reachable.length > walkLength
	for from, spent := walkLength, 0; from < g.reachable.length && spent < 2*walkLength; spent += g.reachable.length - walkLength {
		g.grow(ctx, from, maxNodes)
		from = g.reachable.length
		g.backPropagate(walkLength, from)
	}
	finished = g.nodes.at(root).isWon() || !changed && g.open == 0
	g.walked[root] = g.reachable.length
	if finished {
		delete(g.walked, root)
	}
	return finished, 1 + g.reachable.length + nodeCost*(g.nodes.length-before)
}

func (g *graph) isSafe(id uint32) bool { return int(id) < len(g.safe) && g.safe[id] }

// markReachableSafe is called when the reachable nodes have been checked to form a closed graph.
func (g *graph) markReachableSafe() {
	g.safe = append(g.safe, make([]bool, g.nodes.length-len(g.safe))...)
	for i := range uint32(g.reachable.length) {
		g.safe[*g.reachable.at(i)] = true
	}
}

// startWalk makes some roots the only reachable nodes.
func (g *graph) startWalk(roots ...uint32) {
	g.visit++
	if g.visit == 0 {
		for i := range uint32(g.nodes.length) {
			g.nodes.at(i).visit = 0
		}
		g.visit = 1
	}
	g.reachable.length, g.open = 0, 0
	for _, root := range roots {
		g.reach(root)
	}
}

// reach adds a node to the reachable list, unless it is there or is proved safe.
func (g *graph) reach(id uint32) {
	if n := g.nodes.at(id); n.visit != g.visit && !g.isSafe(id) {
		n.visit = g.visit
		g.reachable.add(id)
	}
}

func (g *graph) reachableNode(i int) *node { return g.nodes.at(*g.reachable.at(uint32(i))) }

// grow continues the walk from an index in the reachable list, and expands nodes
// until the graph has maxNodes.
func (g *graph) grow(ctx context.Context, from, maxNodes int) {
	for i := from; i < g.reachable.length; i++ {
		n := g.reachableNode(i)
		if n.status == unexpanded {
			if g.nodes.length >= maxNodes || ctx.Err() != nil {
				g.open++
				continue
			}
			g.expand(n)
		}
		for e := uint32(0); e < uint32(n.count) && !n.isWon(); e++ {
			g.reach(*g.edges.at(n.first + e))
		}
	}
}

// backPropagate goes backwards through part of the reachable list. It expands again
// each node that has a won child, and appends it to the list.
func (g *graph) backPropagate(from, to int) {
	for i := to - 1; i >= from; i-- {
		n := g.reachableNode(i)
		for e := uint32(0); e < uint32(n.count) && !n.isWon(); e++ {
			if g.nodes.at(*g.edges.at(n.first + e)).isWon() {
				g.expand(n)
				g.reachable.add(*g.reachable.at(uint32(i)))
			}
		}
	}
}

// updateWin marks a node won, or shortens its distance, if its successors show that. It returns
// the turns with no result yet, and whether a terminal successor is not the attacker's win.
func (g *graph) updateWin(n *node) (open []checkers.Turn, safe bool) {
	s := n.state()
	fastest := math.MaxInt
	slowest := 0
	turns := g.grid.Legal(s, &g.turns)
	open = turns[:0]
	for _, turn := range turns {
		switch o := g.successor(s, turn); {
		case o.won:
			fastest, slowest = min(fastest, o.plies), max(slowest, o.plies)
		case o.terminal:
			safe = true
		default:
			open = append(open, turn)
		}
	}
	plies := fastest
	if s.Side != g.attacker && len(open) == 0 && !safe {
		plies = slowest
	} else if s.Side != g.attacker {
		return open, safe
	}
	if plies <= tooLong && (!n.isWon() || plies < n.plies()) {
		n.status = won + status(plies)
	}
	return open, safe
}

// expand adds a node's edges: every unsolved move of the attacker, or one move of the
// defender that is not known to lose.
func (g *graph) expand(n *node) {
	s := n.state()
	open, safe := g.updateWin(n)
	switch {
	case n.isWon():
	case s.Side == g.attacker:
		n.status = expanded
		n.first = uint32(g.edges.length)
		n.count = uint16(len(open))
		for _, turn := range open {
			g.edges.add(g.intern(keyOf(s.After(turn))))
		}
	case safe:
		n.status, n.count = expanded, 0
	default:
		best, score := g.defenceSearch.best(s, open)
		if n.count == 0 {
			n.first, n.count = g.edges.add(0), 1
		}
		n.status, *g.edges.at(n.first) = expanded, g.intern(keyOf(s.After(best)))
		// Proving a loss by df-pn is far cheaper than finding it by expansion.
		if score <= losingScore {
			g.dfpn.prove(s.After(best), sideDFPNBudget)
		}
	}
}

// shorten looks for shorter wins, since df-pn does not find the shortest. It reports
// whether it changed the graph.
func (g *graph) shorten(ctx context.Context, freeNodes int) (changed bool) {
	maxNodes := g.nodes.length + freeNodes
	for i, length := 0, g.nodes.length; i < length && ctx.Err() == nil; i++ {
		n := g.nodes.at(uint32(i))
		if !n.isWon() {
			continue
		}
		before, nodes := n.status, g.nodes.length
		open, _ := g.updateWin(n)
		for _, turn := range slices.Clone(open) {
			if g.nodes.length < maxNodes {
				g.dfpn.prove(n.state().After(turn), sideDFPNBudget)
			}
		}
		changed = changed || n.status != before || g.nodes.length > nodes
	}
	return changed
}
