package solve

import (
	"fmt"
)

// verify checks the proofs below some roots from the rules and the tablebases, without
// trusting the stored edges. From a won node it follows one winning move of the attacker
// or every move of the defender, and each must shorten the distance. From any other node
// it follows one safe move of the defender or every move of the attacker.
func (g *graph) verify(roots ...uint32) error {
	g.startWalk(roots...)
	for i := 0; i < g.reachable.length; i++ {
		n := g.reachableNode(i)
		s := n.state()
		chooses := (n.side() == g.attacker) == n.isWon()
		hasMove := false
		for _, turn := range g.grid.Legal(s, &g.turns) {
			o := g.successor(s, turn)
			if chooses && (hasMove || !g.isChoice(n, o)) {
				continue
			}
			hasMove = true
			if !g.supports(n, o) {
				return fmt.Errorf("a move from %+v is not answered", s)
			}
			if !o.terminal {
				g.reach(*g.slot(o.key) - 1)
			}
		}
		if !hasMove {
			return fmt.Errorf("%+v has no move that holds", s)
		}
	}
	return nil
}

// supports reports whether a successor agrees with what a node claims.
func (g *graph) supports(n *node, o successor) bool {
	if n.isWon() {
		return o.won && o.plies <= n.plies()
	}
	return !o.won && (o.terminal || o.node != nil && o.node.status == expanded)
}

// isChoice reports whether a successor is one that the proof chooses for the node's mover.
func (g *graph) isChoice(n *node, o successor) bool {
	return g.supports(n, o) && (n.isWon() || o.terminal || n.count == 1 && g.nodes.at(*g.edges.at(n.first)) == o.node)
}

// chosenSuccessor returns the successor that the proof chooses for a node's mover.
func (g *graph) chosenSuccessor(n *node) key {
	s := n.state()
	for _, turn := range g.grid.Legal(s, &g.turns) {
		if o := g.successor(s, turn); g.isChoice(n, o) {
			return o.key
		}
	}
	return key{}
}
