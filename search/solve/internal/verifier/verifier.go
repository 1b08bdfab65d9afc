// Package verifier verifies that some sets of positions prove a side of Rubik's Checkers
// safe. All that it knows of the rules comes from the game's ordinary move generator, and it
// shares no code with the prover. Check plays every move of every position. CheckRows asks
// the generator once for each kind of turn, and is far quicker.
//
// The sets hold positions with the attacker to move. They are a proof if the start is inside, and every
// move from every position in them has an answer that is inside too, or takes the last attacker.
package verifier

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"sync/atomic"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/sys/parallel"
)

// MaxFaces is the most positions in a group.
const MaxFaces = 64

// Group is positions that differ only in the defender's faces. They have the same
// moves, as those never depend on the faces of the side that waits.
type Group struct {
	// State has none of the defender's kings. Faces lists the choices of them, and Held has a bit for each that is in the sets.
	State checkers.State
	Faces []checkers.Set
	Held  uint64
}

// With returns the position with one of the faces.
func (g *Group) With(face int) checkers.State {
	state := g.State
	state.Kings |= g.Faces[face]
	return state
}

// Positions is some of the positions in the sets.
type Positions interface {
	Parts() int
	// EachIn visits those of one part, until visit returns false. All its groups have the same defenders and Faces.
	EachIn(part int, visit func(*Group) bool)
}

// List is some positions, each of which is a part.
type List []checkers.State

// Parts returns their number.
func (l List) Parts() int { return len(l) }

// EachIn visits one.
func (l List) EachIn(part int, visit func(*Group) bool) {
	state, kings := l[part], l[part].Kings&l[part].Foe
	state.Kings ^= kings
	visit(&Group{state, []checkers.Set{kings}, 1})
}

// Sample is some of the parts of other positions.
type Sample struct {
	of    Positions
	parts []int
}

// NewSample draws some number of parts at random, or takes all if there are no more.
func NewSample(of Positions, parts int, seed uint64) Sample {
	drawn := rand.New(rand.NewPCG(seed, uint64(of.Parts()))).Perm(of.Parts())
	return Sample{of, drawn[:min(parts, len(drawn))]}
}

// Parts returns the number that were drawn.
func (s Sample) Parts() int { return len(s.parts) }

// EachIn visits the positions of one.
func (s Sample) EachIn(part int, visit func(*Group) bool) { s.of.EachIn(s.parts[part], visit) }

// Unanswered is the error of a position, with the defender to move, that the attacker can reach and that has no answer.
type Unanswered struct{ State checkers.State }

func (Unanswered) Error() string { return "the defender has no answer inside the sets" }

// Sets is what is to be verified.
type Sets struct {
	Grid     *checkers.Grid
	Defender uint8
	Contains func(checkers.State) bool
	// CacheBytes is the most that CheckRows keeps of the turns that it has worked out. With less it is slower.
	CacheBytes int
}

// Hold reports whether a start is inside the sets or, with the defender to move, has an answer inside.
func (s *Sets) Hold(start checkers.State) bool {
	if start.Side == s.Defender {
		_, found := s.findAnswer(start, new(checkers.Turns))
		return found
	}
	return s.Contains(start)
}

func (s *Sets) findAnswer(state checkers.State, buffer *checkers.Turns) (answer checkers.Turn, found bool) {
	for _, turn := range s.Grid.Legal(state, buffer) {
		if s.isAnswer(state, turn) {
			return turn, true
		}
	}
	return answer, false
}

func (s *Sets) isAnswer(state checkers.State, turn checkers.Turn) bool {
	next := state.After(turn)
	return next.Own == 0 || s.Contains(next)
}

// Check checks every move from some positions, and returns how many those are.
// It calls progress, from any thread, with each part's number of them.
func (s *Sets) Check(ctx context.Context, positions Positions, threads int, progress func(checked int64)) (int, error) {
	var total atomic.Int64
	err := parallel.For(ctx, threads, positions.Parts(), func() func(int) error {
		c := &checker{Sets: s}
		return func(part int) error {
			c.checked, c.part = 0, part+1
			positions.EachIn(part, c.check)
			total.Add(c.checked)
			progress(c.checked)
			return c.err
		}
	})
	return int(total.Load()), err
}

const answeredBits, replyBits = 16, 12

// checker is one thread's state. Its two tables only save work, and hold their positions whole.
type checker struct {
	*Sets
	attacks, buffer checkers.Turns
	part            int
	checked         int64
	err             error
	// Many moves lead to each position, so answered remembers the faces with which some of a part's have an answer.
	answered [1 << answeredBits]answeredFaces
	// replies remembers answers to try first. Each is legal whatever the attacker's faces.
	replies [1 << replyBits]reply
}

type answeredFaces struct {
	attackers, kings checkers.Set
	part             int
	faces            uint64
}

type reply struct {
	// state has none of the attacker's kings.
	state checkers.State
	turn  checkers.Turn
}

func hash(a, b checkers.Set) uint64 {
	return (uint64(a)*0x9e3779b97f4a7c15 + uint64(b)) * 0xbf58476d1ce4e5b9
}

func (c *checker) check(group *Group) bool {
	c.checked += int64(bits.OnesCount64(group.Held))
	for _, turn := range c.Grid.Legal(group.State, &c.attacks) {
		faces := group.Held
		if turn.Jumped&group.State.Foe == 0 {
			next := group.State.After(turn)
			known := &c.answered[hash(next.Foe, next.Kings)>>(64-answeredBits)]
			if known.attackers != next.Foe || known.kings != next.Kings || known.part != c.part {
				*known = answeredFaces{attackers: next.Foe, kings: next.Kings, part: c.part}
			}
			faces, known.faces = faces&^known.faces, known.faces|faces
		}
		for ; faces != 0; faces &= faces - 1 {
			if next := group.With(bits.TrailingZeros64(faces)).After(turn); !c.hasAnswer(next) {
				c.err = Unanswered{next}
				return false
			}
		}
	}
	return true
}

func (c *checker) hasAnswer(state checkers.State) (found bool) {
	key := state
	key.Kings &= state.Own
	known := &c.replies[hash(key.Foe, key.Kings)>>(64-replyBits)]
	if known.state == key && c.isAnswer(state, known.turn) {
		return true
	}
	turn, found := c.findAnswer(state, &c.buffer)
	if found {
		*known = reply{key, turn}
	}
	return found
}
