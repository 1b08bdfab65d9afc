package rubikstables

import (
	"math/bits"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/internal/sys/blockfile"
)

// MaxPieces is the most pieces that an index can describe.
const MaxPieces = 16

// binomial[n][k] is n choose k. It is constant.
var binomial = func() (c [33][32]uint32) {
	for n := range c {
		c[n][0] = 1
		for k := 1; k <= min(n, MaxPieces); k++ {
			c[n][k] = c[n-1][k-1] + c[n-1][k]
		}
	}
	return c
}()

// newOrientation numbers a grid's dark squares, after reflecting or rotating the board.
func newOrientation(g *checkers.Grid, reverseFiles, reverseRanks bool) *checkers.Numbering {
	var squares []checkers.Square
	for rest := g.Playable; rest != 0; rest = rest.Rest() {
		file, rank := checkers.Place(rest.First())
		if reverseFiles {
			file = g.Files - 1 - file
		}
		if reverseRanks {
			rank = g.Ranks - 1 - rank
		}
		squares = append(squares, checkers.At(file, rank))
	}
	return checkers.NewNumbering(squares)
}

// symmetry is the symmetries of a grid, which let the tables store fewer positions.
type symmetry struct {
	// colours is set if a reflection or rotation swaps the home ranks and keeps the
	// dark squares dark, so that White's tables serve Black too.
	colours bool
	// plain and mirrored are by side to move. Only an odd number of files has a mirror image.
	plain, mirrored [2]*checkers.Numbering
}

func findSymmetry(g *checkers.Grid) (sym symmetry) {
	oddFiles, oddRanks := g.Files%2 == 1, g.Ranks%2 == 1
	sym.colours = oddRanks || !oddFiles
	sym.plain = [2]*checkers.Numbering{newOrientation(g, false, false), newOrientation(g, sym.colours && !oddRanks, sym.colours)}
	if oddFiles {
		sym.mirrored = [2]*checkers.Numbering{newOrientation(g, true, false), newOrientation(g, true, sym.colours)}
	}
	return sym
}

// placements numbers the ways to occupy a number of squares, up to mirror image.
type placements struct {
	sets []uint32
	// slots maps a combination's index to its index in sets. It is nil if there is no mirror symmetry.
	slots []uint32
}

func newPlacements(g *checkers.Grid, sym *symmetry, pieces int) *placements {
	p := &placements{sets: checkers.Combinations(g.Playable.Count(), pieces)}
	if sym.mirrored[0] == nil {
		return p
	}
	all := p.sets
	p.sets, p.slots = nil, make([]uint32, len(all))
	for combination, set := range all {
		if set <= sym.mirrored[0].Dense(sym.plain[0].Sparse(set)) {
			p.slots[combination], p.sets = uint32(len(p.sets)), append(p.sets, set)
		}
	}
	return p
}

// Ending is the positions with a number of pieces a side, and one side to move.
// Flips can be undone, so kings and men are all in one ending.
type Ending struct {
	Own, Foe int
	Side     uint8
}

// table holds an ending's values. An index is the occupied squares, then which
// of them are the mover's, then a bit for each that holds a king.
type table struct {
	Ending
	symmetry   *symmetry
	placements *placements
	owners     []uint32
	ownerSlots []uint16
	values     []dtz.Value
	// file is set if the values are its mapped content.
	file *blockfile.File
}

func newTable(e Ending, sym *symmetry, p *placements) *table {
	t := &table{Ending: e, symmetry: sym, placements: p, owners: checkers.Combinations(e.pieces(), e.Own), ownerSlots: make([]uint16, 1<<e.pieces())}
	for slot, owners := range t.owners {
		t.ownerSlots[owners] = uint16(slot)
	}
	return t
}

func (e Ending) pieces() int { return e.Own + e.Foe }

func (t *table) size() int { return len(t.placements.sets) * len(t.owners) << t.pieces() }

// orientationOf returns the canonical orientation of a state, and its occupied squares in that. If those
// are symmetric, the state's mirror image has an entry too, and alternate is the orientation for it.
func (t *table) orientationOf(s checkers.State) (v *checkers.Numbering, occupied uint32, alternate *checkers.Numbering) {
	v = t.symmetry.plain[s.Side&1]
	occupied = v.Dense(s.Own | s.Foe)
	if mirror := t.symmetry.mirrored[s.Side&1]; mirror != nil {
		if image := mirror.Dense(s.Own | s.Foe); image < occupied {
			v, occupied = mirror, image
		} else if image == occupied {
			alternate = mirror
		}
	}
	return v, occupied, alternate
}

// index returns the index of a state's entry.
func (t *table) index(s checkers.State) int {
	v, occupied, _ := t.orientationOf(s)
	return t.indexIn(v, occupied, s)
}

// faceBit returns which bit of an index tells whether the piece on a square is a king.
func faceBit(v *checkers.Numbering, occupied uint32, s checkers.Square) int {
	return bits.OnesCount32(occupied & (1<<v.Number(s) - 1))
}

func (t *table) indexIn(v *checkers.Numbering, occupied uint32, s checkers.State) int {
	// The mover's pieces are in the high half of a word and the kings in the low half, so that
	// one pass extracts the bits of both at the occupied squares, as PEXT would.
	flags := uint64(v.Dense(s.Own))<<32 | uint64(v.Dense(s.Kings))
	var (
		combination uint32
		gathered    uint64
		n           uint
	)
	for ; occupied != 0; occupied &= occupied - 1 {
		number := bits.TrailingZeros32(occupied) & 31
		gathered |= flags >> number & (1<<32 | 1) << (n & 31)
		n++
		combination += binomial[number][n&31]
	}
	if slots := t.placements.slots; slots != nil {
		combination = slots[combination]
	}
	return (int(combination)*len(t.owners)+int(t.ownerSlots[gathered>>32]))<<(n&31) | int(uint32(gathered))
}

// state is the reverse of index.
func (t *table) state(index int) checkers.State {
	v, slot := t.symmetry.plain[t.Side&1], uint(index>>t.pieces())
	count := uint(len(t.owners))
	occupied, owners := t.placements.sets[slot/count], t.owners[slot%count]
	var all, own, kings checkers.Set
	for ; occupied != 0; occupied, owners, index = occupied&(occupied-1), owners>>1, index>>1 {
		one := bitboard.Of(v.Square(bits.TrailingZeros32(occupied)))
		all |= one
		own |= one & -checkers.Set(owners&1)
		kings |= one & -checkers.Set(index&1)
	}
	return checkers.State{Own: own, Foe: all ^ own, Kings: kings, Side: t.Side}
}
