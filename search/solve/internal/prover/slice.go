package prover

import (
	"math/bits"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/search/solve/internal/verifier"
)

// Slice is one of the slices of some sets, for checking.
type Slice struct {
	sets *Sets
	*slice
}

// Slices returns the slices, each after all that it can lead to.
func (s *Sets) Slices() (all []Slice) {
	for _, c := range s.order {
		all = append(all, Slice{s, c})
	}
	return all
}

// groups returns how many groups of faces a block has.
func (c Slice) groups() int { return (len(c.faces) + verifier.MaxFaces - 1) / verifier.MaxFaces }

// Parts returns the number of parts: one for each group of faces in each block.
func (c Slice) Parts() int { return len(c.placements) * c.groups() }

// Part returns the defender's pieces in a part, and the choices of its kings.
func (c Slice) Part(part int) (defenders checkers.Set, faces []checkers.Set) {
	mine := c.placements[part/c.groups()]
	firstFace := part % c.groups() * verifier.MaxFaces
	for _, men := range c.faces[firstFace:min(firstFace+verifier.MaxFaces, len(c.faces))] {
		faces = append(faces, c.sets.Sparse(mine^deposit(men, mine)))
	}
	return c.sets.Sparse(mine), faces
}

// Order lists the squares as a row numbers them.
func (c Slice) Order() []checkers.Square { return c.sets.Squares() }

// Defenders returns the number in the slice's positions.
func (c Slice) Defenders() int { return c.defenders }

// Attackers returns the number in the slice's positions.
func (c Slice) Attackers() int { return c.attackers }

// Row returns a row of any of the sets' slices, if the region has it.
func (c Slice) Row(defenders, kings checkers.Set, attackers int) (verifier.Row, bool) {
	s, mine := c.sets, c.sets.Dense(defenders)
	other := s.slices[count(mine)][attackers]
	block, face, inside := s.locateRow(mine, ^s.Dense(kings), attackers)
	if other == nil || !inside {
		return verifier.Row{}, false
	}
	rows := other.block(block)
	p := rows.plane(face / lanes)
	return verifier.Row{Words: p.words[face%lanes:], Stride: p.stride}, true
}

// EachIn calls visit with the held positions of a part, until it returns false.
func (c Slice) EachIn(part int, visit func(*verifier.Group) bool) {
	s := c.sets
	block := part / c.groups()
	firstFace := part % c.groups() * verifier.MaxFaces
	mine, size := c.placements[block], 1<<c.attackers
	group := verifier.Group{State: checkers.State{Side: s.Defender ^ 1}}
	group.State.Foe, group.Faces = c.Part(part)
	held, kings := make([]uint64, size), make([]checkers.Set, size)
	for node, packed := range c.attackerPlacements() {
		clear(held)
		for face := range group.Faces {
			for at := 0; at < size; at += 64 {
				bit := c.bitOf(block, firstFace+face, node, at)
				for table := c.words[bit/64] >> (bit & 63) & (1<<min(size, 64) - 1); table != 0; table &= table - 1 {
					held[at+bits.TrailingZeros64(table)] |= 1 << face
				}
			}
		}
		theirs := deposit(packed, ^mine)
		group.State.Own = s.Sparse(theirs)
		kings[0] = group.State.Own
		for rest, done := theirs, 1; rest != 0; rest, done = rest&(rest-1), 2*done {
			man := s.Sparse(lowest(rest))
			for men, before := range kings[:done] {
				kings[done+men] = before ^ man
			}
		}
		for men := range held {
			group.State.Kings, group.Held = kings[men], held[men]
			if group.Held != 0 && !visit(&group) {
				return
			}
		}
	}
}
