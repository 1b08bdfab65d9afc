package region

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/sys/memory"
	"github.com/cubist-engine/cubist/search/internal/blockfile"
	"github.com/cubist-engine/cubist/search/internal/regioncheck"
)

// Claim is what some sets are for: that a side with some pieces holds against some, inside a region.
type Claim struct {
	Defender  uint8  `json:"defender"`
	Defenders int    `json:"defenders"`
	Attackers int    `json:"attackers"`
	Region    Region `json:"region"`
}

// Sets is the positions that a defender holds, with the attacker to move.
type Sets struct {
	Claim
	*view
	index  *indexTables
	grid   checkers.Grid
	armies [MaxPieces + 1]*army
	// slices is by the defender's count and the attacker's, and order has each after all that it can lead to.
	slices [MaxPieces + 1][MaxPieces + 1]*slice
	order  []*slice
	// hopeful counts as held every position of the region in which the defender has gained a lead.
	hopeful bool
}

// slice is a bit for each position of the region with certain counts of pieces.
type slice struct {
	*army
	defenders, attackers int
	// nodes is the attacker's placements in a block, among the squares that the defender leaves free.
	nodes      int
	blockWords int
	words      []uint64
	// memory or file holds the words.
	memory *memory.Block[uint64]
	file   *blockfile.File
}

// NewSets lays out the slices of a claim. They take no memory until they are proved or opened.
func NewSets(grid *checkers.Grid, claim Claim) (*Sets, error) {
	switch squares := grid.Playable.Count(); {
	case squares > MaxSquares || max(claim.Defenders, claim.Attackers) > MaxPieces:
		return nil, fmt.Errorf("a region needs a board of at most %d dark squares, and at most %d pieces a side", MaxSquares, MaxPieces)
	case min(claim.Defenders, claim.Attackers) < 1 || claim.Defenders+claim.Attackers > squares || claim.Defender > 1 || !claim.Region.isValid():
		return nil, errors.New("the region or its counts of pieces are out of range")
	}
	s := &Sets{Claim: claim, view: newView(grid, claim.Defender), index: sharedIndexTables(), grid: *grid}
	for d := max(claim.Defenders-claim.Region.Loss, 1); d <= claim.Defenders; d++ {
		s.armies[d] = newArmy(&s.geometry, claim.Region, d)
		for a := 1; a <= min(claim.Attackers, d+claim.Region.Deficit); a++ {
			c := &slice{army: s.armies[d], defenders: d, attackers: a, nodes: s.index.choose[s.squares-d][a]}
			c.blockWords = (c.nodes*len(c.faces)<<a + 63) / 64
			s.slices[d][a], s.order = c, append(s.order, c)
		}
	}
	return s, nil
}

// Free gives back the memory of the slices.
func (s *Sets) Free() {
	for _, c := range s.order {
		c.free()
	}
}

func (c *slice) free() {
	if c.memory != nil {
		c.memory.Free()
	}
	c.words, c.memory, c.file = nil, nil, nil
}

func (c *slice) bytes() int { return 8 * c.blockWords * len(c.placements) }

// positions returns how many the slice has room for.
func (c *slice) positions() int { return len(c.placements) * c.nodes * len(c.faces) << c.attackers }

func (c *slice) countHeld() (held int) {
	for _, word := range c.words {
		held += bits.OnesCount64(word)
	}
	return held
}

// nodeAt returns the bit at which a node starts.
func (s *Sets) nodeAt(c *slice, block int, mine, theirs set) int {
	return 64*block*c.blockWords + s.index.rank(s.index.extract(theirs, ^mine))*len(c.faces)<<(c.attackers&63)
}

// locate returns the slice and the bit of a position with the attacker to move, or nil outside the region.
func (s *Sets) locate(state checkers.State) (c *slice, bit int) {
	mine, theirs := s.from(state.Foe), s.from(state.Own)
	if count(mine) > MaxPieces || count(theirs) > MaxPieces || state.Side == s.Defender {
		return nil, 0
	}
	if c = s.slices[count(mine)][count(theirs)]; c == nil {
		return nil, 0
	}
	men := ^s.from(state.Kings)
	block, face := int(c.blockOf[s.index.rank(mine)]), int(c.faceOf[uint8(s.index.extract(men, mine))])
	if block < 0 || face < 0 {
		return nil, 0
	}
	return c, s.nodeAt(c, block, mine, theirs) + face<<c.attackers + int(s.index.extract(men, theirs))
}

// Contains reports whether the defender holds a position with the attacker to move. Opened sets must have passed Check.
func (s *Sets) Contains(state checkers.State) bool {
	c, bit := s.locate(state)
	return c != nil && c.words[bit/64]>>(bit&63)&1 != 0
}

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
func (c Slice) groups() int { return (len(c.faces) + regioncheck.MaxFaces - 1) / regioncheck.MaxFaces }

// Parts returns the number of parts: one for each group of faces in each block.
func (c Slice) Parts() int { return len(c.placements) * c.groups() }

// EachIn calls visit with the held positions of a part, until it returns false.
func (c Slice) EachIn(part int, visit func(*regioncheck.Group) bool) {
	s, block, firstFace := c.sets, part/c.groups(), part%c.groups()*regioncheck.MaxFaces
	mine, size := c.placements[block], 1<<c.attackers
	group := regioncheck.Group{State: checkers.State{Foe: s.to(mine), Side: s.Defender ^ 1}}
	for _, men := range c.faces[firstFace:min(firstFace+regioncheck.MaxFaces, len(c.faces))] {
		group.Faces = append(group.Faces, s.to(mine^deposit(men, mine)))
	}
	held, kings := make([]uint64, size), make([]checkers.Set, size)
	for node, packed := range checkers.Combinations(s.squares-c.defenders, c.attackers) {
		clear(held)
		for face := range group.Faces {
			start := 64*block*c.blockWords + (node*len(c.faces)+firstFace+face)*size
			for at := 0; at < size; at += 64 {
				for table := c.words[(start+at)/64] >> (start & 63) & tableMask(c.attackers); table != 0; table &= table - 1 {
					held[at+bits.TrailingZeros64(table)] |= 1 << face
				}
			}
		}
		theirs := deposit(packed, ^mine)
		group.State.Own = s.to(theirs)
		kings[0] = group.State.Own
		for rest, done := theirs, 1; rest != 0; rest, done = rest&(rest-1), 2*done {
			man := s.to(lowest(rest))
			for men, before := range kings[:done] {
				kings[done+men] = before ^ man
			}
		}
		for men := range held {
			if group.State.Kings, group.Held = kings[men], held[men]; group.Held != 0 && !visit(&group) {
				return
			}
		}
	}
}
