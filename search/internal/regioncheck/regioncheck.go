// Package regioncheck verifies that some sets of positions prove a side of Rubik's Checkers
// safe. It plays one move at a time with the game's ordinary move generator, and shares no
// code with the prover. It imports the game's bitboard core and package parallel.
//
// The sets hold positions with the attacker to move. They are a proof if the start is inside, and every
// move from every position in them has an answer that is inside too, or takes the last attacker.
package regioncheck

import (
	"context"
	"sync/atomic"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/search/internal/parallel"
)

// Positions is some of the positions in the sets.
type Positions interface {
	Parts() int
	// EachIn visits those of one part, until visit returns false.
	EachIn(part int, visit func(checkers.State) bool)
}

// Unanswered is the error of a position, with the defender to move, that the attacker can reach and that has no answer.
type Unanswered struct{ State checkers.State }

func (Unanswered) Error() string { return "the defender has no answer inside the sets" }

// Sets is what is to be verified.
type Sets struct {
	Grid     *checkers.Grid
	Defender uint8
	Contains func(checkers.State) bool
}

// Hold reports whether a start is inside the sets or, with the defender to move, has an answer inside.
func (s *Sets) Hold(start checkers.State) bool {
	if start.Side == s.Defender {
		return s.hasAnswer(start, new(checkers.Turns))
	}
	return s.Contains(start)
}

func (s *Sets) hasAnswer(state checkers.State, buffer *checkers.Turns) bool {
	for _, turn := range s.Grid.Legal(state, buffer) {
		if next := state.After(turn); next.Own == 0 || s.Contains(next) {
			return true
		}
	}
	return false
}

// Check checks every move from some positions, and returns how many those are.
// It calls progress, from any thread, with each part's number of them.
func (s *Sets) Check(ctx context.Context, positions Positions, threads int, progress func(checked int64)) (int, error) {
	var total atomic.Int64
	err := parallel.For(ctx, threads, positions.Parts(), func() func(int) error {
		c := &checker{Sets: s}
		return func(part int) error {
			c.checked = 0
			positions.EachIn(part, c.check)
			total.Add(c.checked)
			progress(c.checked)
			return c.err
		}
	})
	return int(total.Load()), err
}

const answeredBits = 16

// checker is one thread's state.
type checker struct {
	*Sets
	attacks, replies checkers.Turns
	checked          int64
	err              error
	// Many moves lead to each position, so answered remembers some that have an answer. They all have
	// the defender's pieces on the squares of defenders, and each is stored whole: the attackers, then the kings.
	defenders checkers.Set
	answered  [1 << answeredBits]uint64
}

func (c *checker) check(state checkers.State) bool {
	if c.checked++; state.Foe != c.defenders {
		c.defenders = state.Foe
		clear(c.answered[:])
	}
	fits := c.Grid.Playable>>32 == 0
	for _, turn := range c.Grid.Legal(state, &c.attacks) {
		next := state.After(turn)
		key, canStore := uint64(next.Foe|next.Kings<<32), fits && next.Own == c.defenders
		slot := &c.answered[key*0x9e3779b97f4a7c15>>(64-answeredBits)]
		if *slot == key && canStore {
			continue
		}
		if !c.hasAnswer(next, &c.replies) {
			c.err = Unanswered{next}
			return false
		}
		if canStore {
			*slot = key
		}
	}
	return true
}
