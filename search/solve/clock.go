package solve

import (
	"context"
	"fmt"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// clockSearch answers a graph's question where the 100-ply rule decides it. It is an
// exhaustive search to the depth at which the halfmove clock runs out. A capture resets the
// clock, so the position after one is a leaf, which the graph solves as a root of its own.
//
// It searches twice: taking each unsolved leaf for a failure, which can prove a win, and
// then for a win, which can prove that there is none. If neither does, the leaves that
// they met are worked on, and it searches again.
type clockSearch struct {
	*graph
	// pliesLeft is what the root's clock allows.
	pliesLeft int
	// maxVisits bounds one search, and doubles whenever a search reaches it.
	maxVisits int
	// leaves is a queue of the unsolved leaves that the last searches met.
	leaves []key
	// stale is set when searching again may give another result. That waits until the
	// leaves have had leafBudget, the cost of the last searches, so that neither starves.
	stale      bool
	leafBudget int

	// answer is Unknown until it is proved. If it favours the root's mover, choice is the successor to move to.
	answer Answer
	choice key
	// full is set when a search has outgrown the memory.
	full bool
}

func newClockSearch(g *graph, clock int) *clockSearch {
	const firstMaxVisits = 1 << 12
	return &clockSearch{graph: g, pliesLeft: game.HalfmoveLimit - clock, maxVisits: firstMaxVisits}
}

// step does a small part of the work, adding at most freeNodes nodes, and returns its cost in positions.
func (c *clockSearch) step(ctx context.Context, freeNodes int) (cost int, err error) {
	if len(c.leaves) == 0 || c.stale && c.leafBudget <= 0 {
		c.leafBudget, err = c.search(ctx, freeNodes)
		return c.leafBudget, err
	}
	leaf := c.leaves[0]
	c.leaves = c.leaves[1:]
	id := c.intern(leaf)
	finished := c.nodes.at(id).isWon() || c.isSafe(id)
	if !finished {
		finished, cost = c.round(ctx, id, freeNodes)
		if !finished {
			c.leaves = append(c.leaves, leaf)
		} else if !c.nodes.at(id).isWon() {
			if err := c.verify(id); err != nil {
				return cost, err
			}
			c.markReachableSafe()
		}
	}
	c.stale, c.leafBudget = c.stale || finished, c.leafBudget-cost
	return cost, nil
}

// search tries for either proof, and otherwise lists the leaves to work on.
func (c *clockSearch) search(ctx context.Context, freeNodes int) (cost int, err error) {
	c.leaves, c.stale = nil, false
	listed := map[key]bool{}
	for _, optimistic := range []bool{false, true} {
		p := &clockPass{graph: c.graph, ctx: ctx, optimistic: optimistic, maxVisits: c.maxVisits, freeNodes: freeNodes, bounds: map[key]bounds{}}
		wins, choice := p.search(c.nodes.at(0).state(), c.pliesLeft)
		cost += p.visits
		switch {
		case p.aborted:
			c.stale, c.full = true, p.isFull()
			if p.visits >= c.maxVisits {
				c.maxVisits *= 2
			}
			continue
		case wins && !optimistic:
			if err := c.verify(p.wonNodes...); err != nil {
				return cost, fmt.Errorf("within the clock: %w", err)
			}
			c.answer, c.choice = Wins, choice
			return cost, nil
		case !wins && optimistic:
			c.answer, c.choice = CannotWin, choice
			return cost, nil
		}
		for _, leaf := range p.leaves {
			if !listed[leaf] {
				listed[leaf], c.leaves = true, append(c.leaves, leaf)
			}
		}
	}
	return cost, nil
}

// bounds is what a pass knows of a state: the attacker fails with fails plies left or
// fewer, and wins with wins or more. Zero is unknown. Neither depends on the path.
type bounds struct{ fails, wins uint8 }

// clockPass is one search of a clockSearch.
type clockPass struct {
	*graph
	ctx context.Context
	// optimistic takes each unsolved leaf for the attacker's win.
	optimistic                   bool
	visits, maxVisits, freeNodes int
	// aborted makes the result void.
	aborted bool
	bounds  map[key]bounds
	// leaves and wonNodes are what the result may rest on: assumptions, and the graph's wins.
	leaves   []key
	wonNodes []uint32
}

func (p *clockPass) isFull() bool { return len(p.bounds)+len(p.leaves) >= p.freeNodes }

// search reports whether the attacker wins from a state that has a legal turn, with at least
// one ply left on the clock. If the result favours the mover, choice is the successor that gives it.
func (p *clockPass) search(s checkers.State, pliesLeft int) (wins bool, choice key) {
	p.visits++
	p.aborted = p.aborted || p.visits >= p.maxVisits || p.isFull() || p.ctx.Err() != nil
	if p.aborted {
		return false, key{}
	}
	var buffer checkers.Turns
	wanted, turns := s.Side == p.attacker, p.grid.Legal(s, &buffer)
	// Turns with a known result come first, since they may save searching or assuming anything.
	unknown := turns[:0]
	for _, turn := range turns {
		if wins, known := p.lookUp(s, turn, pliesLeft); !known {
			unknown = append(unknown, turn)
		} else if wins == wanted {
			return wanted, keyOf(s.After(turn))
		}
	}
	for _, turn := range unknown {
		if p.follow(s, turn, pliesLeft) == wanted {
			return wanted, keyOf(s.After(turn))
		}
	}
	return !wanted, key{}
}

func pliesLeftAfter(s checkers.State, turn checkers.Turn, pliesLeft int) int {
	if s.Captures(turn) {
		return game.HalfmoveLimit
	}
	return pliesLeft - 1
}

// lookUp reports whether the attacker wins after a turn, if that is known without a search.
func (p *clockPass) lookUp(s checkers.State, turn checkers.Turn, pliesLeft int) (wins, known bool) {
	o, left := p.successor(s, turn), pliesLeftAfter(s, turn, pliesLeft)
	switch b := p.bounds[o.key]; {
	case o.terminal: // The game is over, or a capture has led into the tablebases, or the defender is safe at any clock.
		return o.won, true
	case left <= int(b.fails):
		return false, true
	case b.wins != 0 && left >= int(b.wins):
		return true, true
	case o.node == nil:
		return false, false
	case o.won && o.node.plies() <= left:
		p.wonNodes = append(p.wonNodes, *p.slot(o.key)-1)
		p.record(o.key, o.node.plies(), true)
		return true, true
	}
	return false, p.isSafe(*p.slot(o.key) - 1)
}

// follow reports whether the attacker wins after a turn, by search or by assumption.
func (p *clockPass) follow(s checkers.State, turn checkers.Turn, pliesLeft int) (wins bool) {
	if wins, known := p.lookUp(s, turn, pliesLeft); known { // An earlier turn may have transposed into it.
		return wins
	}
	o, left := p.successor(s, turn), pliesLeftAfter(s, turn, pliesLeft)
	// After a capture that the graph wins only too slowly, the search goes on with a fresh clock.
	if s.Captures(turn) && !o.won {
		wins, p.leaves = p.optimistic, append(p.leaves, o.key)
	} else {
		wins, _ = p.search(o.state(), left)
	}
	p.record(o.key, left, wins)
	return wins
}

func (p *clockPass) record(k key, pliesLeft int, wins bool) {
	b := p.bounds[k]
	if wins {
		b.wins = uint8(pliesLeft)
	} else {
		b.fails = uint8(pliesLeft)
	}
	p.bounds[k] = b
}
