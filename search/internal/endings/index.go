package endings

import (
	"iter"
	"math/bits"

	"github.com/cubist-engine/cubist/internal/bitboard"
	"github.com/cubist-engine/cubist/internal/checkers"
)

// MaxPieces is the most pieces that an index can describe.
const MaxPieces = 16

// choose[n][k] is the binomial coefficient. It is written once.
var choose = func() (c [33][32]uint32) {
	for n := range c {
		c[n][0] = 1
		for k := 1; k <= min(n, MaxPieces); k++ {
			c[n][k] = c[n-1][k-1] + c[n-1][k]
		}
	}
	return c
}()

// view numbers a grid's dark squares from 0 with no gaps, as seen from one angle.
type view struct {
	squares [32]checkers.Square
	numbers [64]uint8
	chunks  [4][512]uint32
}

func newView(g *checkers.Grid, turnFiles, turnRanks bool) *view {
	v := &view{}
	for number, rest := 0, g.Playable; rest != 0; number, rest = number+1, rest.Rest() {
		file, rank := checkers.Place(rest.First())
		if turnFiles {
			file = g.Files - 1 - file
		}
		if turnRanks {
			rank = g.Ranks - 1 - rank
		}
		s := checkers.At(file, rank)
		v.squares[number], v.numbers[s] = s, uint8(number)
		for chunk := range v.chunks[s/9] {
			v.chunks[s/9][chunk] |= uint32(chunk>>(s%9)&1) << number
		}
	}
	return v
}

func (v *view) dense(s checkers.Set) uint32 {
	return v.chunks[0][s&511] | v.chunks[1][s>>9&511] | v.chunks[2][s>>18&511] | v.chunks[3][s>>27&511]
}

// symmetry is what a grid's shape lets the tables leave out.
type symmetry struct {
	// colours is set if some turn of the board swaps the home ranks and keeps the
	// dark squares dark, so that White's tables serve Black too.
	colours bool
	// plain and mirrored are by side to move. Only an odd number of files has a mirror image.
	plain, mirrored [2]*view
}

func findSymmetry(g *checkers.Grid) (y symmetry) {
	oddFiles, oddRanks := g.Files%2 == 1, g.Ranks%2 == 1
	y.colours = oddRanks || !oddFiles
	y.plain = [2]*view{newView(g, false, false), newView(g, y.colours && !oddRanks, y.colours)}
	if oddFiles {
		y.mirrored = [2]*view{newView(g, true, false), newView(g, true, y.colours)}
	}
	return y
}

// subsets lists the sets of k of n things, in the order that combination numbers them.
func subsets(n, k int) []uint32 {
	all := make([]uint32, choose[n][k])
	set := uint64(1)<<k - 1
	for i := range all {
		all[i] = uint32(set)
		ripple := set + set&-set
		set = ripple | (set^ripple)>>2>>bits.TrailingZeros64(set)
	}
	return all
}

// choices yields every subset of some squares.
func choices(squares checkers.Set) iter.Seq[checkers.Set] {
	return func(yield func(checkers.Set) bool) {
		for some := checkers.Set(0); yield(some) && some != squares; {
			some = (some - squares) & squares
		}
	}
}

// placements numbers the ways to occupy a number of squares, up to mirror image.
type placements struct {
	sets []uint32
	// slots gives each combination its place in sets, or is nil if all have their own.
	slots []uint32
}

func newPlacements(g *checkers.Grid, y *symmetry, pieces int) *placements {
	p := &placements{sets: subsets(g.Playable.Count(), pieces)}
	if y.mirrored[0] == nil {
		return p
	}
	all := p.sets
	p.sets, p.slots = nil, make([]uint32, len(all))
	for combination, set := range all {
		if set <= y.mirrored[0].dense(y.plain[0].spread(set)) {
			p.slots[combination], p.sets = uint32(len(p.sets)), append(p.sets, set)
		}
	}
	return p
}

// spread is the reverse of dense.
func (v *view) spread(set uint32) (squares checkers.Set) {
	for ; set != 0; set &= set - 1 {
		squares |= bitboard.Of(v.squares[bits.TrailingZeros32(set)&31])
	}
	return squares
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
	values     []Value
}

func newTable(e Ending, y *symmetry, p *placements) *table {
	t := &table{Ending: e, symmetry: y, placements: p, owners: subsets(e.pieces(), e.Own), ownerSlots: make([]uint16, 1<<e.pieces())}
	for slot, owners := range t.owners {
		t.ownerSlots[owners] = uint16(slot)
	}
	return t
}

func (e Ending) pieces() int { return e.Own + e.Foe }

func (t *table) size() int { return len(t.placements.sets) * len(t.owners) << t.pieces() }

// viewOf returns the view in which a state is indexed, and its occupied squares there. If
// those are their own mirror image, the state's image has a place too, and twin finds it.
func (t *table) viewOf(s checkers.State) (v *view, occupied uint32, twin *view) {
	v = t.symmetry.plain[s.Side&1]
	occupied = v.dense(s.Own | s.Foe)
	if mirror := t.symmetry.mirrored[s.Side&1]; mirror != nil {
		if image := mirror.dense(s.Own | s.Foe); image < occupied {
			v, occupied = mirror, image
		} else if image == occupied {
			twin = mirror
		}
	}
	return v, occupied, twin
}

// index returns a state's place.
func (t *table) index(s checkers.State) int {
	v, occupied, _ := t.viewOf(s)
	return t.indexIn(v, occupied, s)
}

// faceBit returns which bit of an index tells whether the piece on a square is a king.
func (v *view) faceBit(occupied uint32, s checkers.Square) int {
	return bits.OnesCount32(occupied & (1<<(v.numbers[s&63]&31) - 1))
}

func (t *table) indexIn(v *view, occupied uint32, s checkers.State) int {
	// One word holds the mover's pieces and the kings, and another gathers both.
	flags := uint64(v.dense(s.Own))<<32 | uint64(v.dense(s.Kings))
	var (
		combination uint32
		gathered    uint64
		n           uint
	)
	for ; occupied != 0; occupied &= occupied - 1 {
		number := bits.TrailingZeros32(occupied) & 31
		gathered |= flags >> number & (1<<32 | 1) << (n & 31)
		n++
		combination += choose[number][n&31]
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
		one := bitboard.Of(v.squares[bits.TrailingZeros32(occupied)&31])
		all, own, kings = all|one, own|one&-checkers.Set(owners&1), kings|one&-checkers.Set(index&1)
	}
	return checkers.State{Own: own, Foe: all ^ own, Kings: kings, Side: t.Side}
}
