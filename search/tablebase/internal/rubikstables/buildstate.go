package rubikstables

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/dtz"
)

// The analysis is bit-parallel. The faces of the opponent's pieces do not affect which turns are
// legal, so states that differ only in those faces are solved together, as the bits of one word:
// a row. The first maxLanes of the opponent's pieces are the row's lanes. Bit i of a row is the
// state in which lane j holds a king exactly if bit j of i is set.
const maxLanes = 6

// menAt[lanes] is the mask of a row's states that have men on all of those lanes. It is constant.
var menAt = func() (rows [1 << maxLanes]uint64) {
	for lanes := range rows {
		for kings := range rows {
			if kings&lanes == 0 {
				rows[lanes] |= 1 << kings
			}
		}
	}
	return rows
}()

// bitset holds a bit for each of some states.
type bitset []uint64

// bitsFrom returns the bits from an index to the end of its word.
func (p bitset) bitsFrom(index int) uint64 { return p[index>>6] >> (index & 63) }

func (p bitset) add(index int, row uint64) { p[index>>6] |= row << (index & 63) }

// buildState is the working data of a table while it is being solved. States are ordered by the
// opponent's squares (a slice), then the mover's squares (a block), the mover's faces, and the
// opponent's faces. A quiet turn, one that captures nothing, stays in its slice.
type buildState struct {
	*table
	grid *checkers.Grid
	// reply is the buildState of the table that a quiet turn leads to.
	reply  *buildState
	slices *placements
	// blocks lists the mover's placements on the squares that the opponent leaves free.
	blocks    []uint32
	blockBits int

	// unsolved is the states not yet solved, and losable those of them with no capture that draws.
	unsolved, losable bitset
	// replyWins is the states that the opponent is known to win if it has the move.
	replyWins bitset
	// dirty marks each block whose states in reply have just been solved. It is indexed by the
	// parity of the distance, so that one distance is read while the next is written.
	dirty [2][]atomic.Uint64
	// locks guard the table's blocks, since a table that is its own reply is read while it is written.
	locks [1 << 10]sync.Mutex
}

func newBuildState(ts *Tables, t *table) *buildState {
	b := &buildState{
		table: t, grid: &ts.Grid, slices: newPlacements(&ts.Grid, &ts.symmetry, t.Foe),
		blocks: checkers.Combinations(ts.Grid.Playable.Count()-t.Foe, t.Own), blockBits: max(t.pieces(), 6),
	}
	words := len(b.slices.sets) * b.sliceWords()
	b.unsolved = make(bitset, words)
	b.losable = make(bitset, words)
	b.replyWins = make(bitset, words)
	for parity := range b.dirty {
		b.dirty[parity] = make([]atomic.Uint64, len(b.slices.sets)*b.dirtyWords())
	}
	return b
}

func (b *buildState) blockWords() int { return 1 << (b.blockBits - 6) }
func (b *buildState) sliceWords() int { return len(b.blocks) * b.blockWords() }
func (b *buildState) dirtyWords() int { return (len(b.blocks) + 63) / 64 }

// lock locks and returns the table's entries that differ from an index only in their faces.
func (b *buildState) lock(index int) ([]dtz.Value, *sync.Mutex) {
	mutex := &b.locks[index>>b.pieces()%len(b.locks)]
	mutex.Lock()
	return b.values[index:][:1<<b.pieces()], mutex
}

// markDirty records that states of a block have been solved in reply at some distance.
func (b *buildState) markDirty(s checkers.State, distance int) {
	for _, v := range [...]*checkers.Numbering{b.symmetry.plain[s.Side&1], b.symmetry.mirrored[s.Side&1]} {
		if v == nil {
			continue
		}
		own, foe := v.Dense(s.Own), v.Dense(s.Foe)
		if slice, kept := b.slices.find(foe); kept {
			block := combinationIndex(own, ^foe)
			if word, bit := &b.dirty[distance&1][slice*b.dirtyWords()+block/64], uint64(1)<<(block%64); word.Load()&bit == 0 {
				word.Or(bit)
			}
		}
	}
}

// combinationIndex returns the index of a set among the subsets of among that have its size.
func combinationIndex(set, among uint32) (number int) {
	for k := 1; set != 0; set, k = set&(set-1), k+1 {
		number += int(binomial[bits.OnesCount32(among&(set&-set-1))][k&31])
	}
	return number
}

// find returns a set's index. kept is false if its mirror image is stored instead.
func (p *placements) find(set uint32) (index int, kept bool) {
	index = combinationIndex(set, ^uint32(0))
	if p.slots != nil {
		index = int(p.slots[index])
	}
	return index, p.sets[index] == set
}

// bitPermutation rearranges the bits of a 16-bit number, with a look-up table for each nibble.
type bitPermutation [4][16]uint16

// set maps one input bit to a mask of output bits. Bits must be set in rising order.
func (s *bitPermutation) set(bit int, to uint16) {
	nibble, half := &s[bit>>2&3], 1<<(bit&3)
	for i := range half {
		nibble[(half+i)&15] = nibble[i&15] | to
	}
}

func (s *bitPermutation) apply(n int) int {
	return int(s[0][n&15] | s[1][n>>4&15] | s[2][n>>8&15] | s[3][n>>12&15])
}
