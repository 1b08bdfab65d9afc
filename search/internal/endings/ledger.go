package endings

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/cubist-engine/cubist/internal/checkers"
)

// The faces of the waiting side's pieces change nothing about which turns are legal. So the
// states that differ only in those faces are solved together, as the bits of one word: a row.
// The first few of those pieces are the row's lanes, and bit i is the state in which the kings
// among them spell i.
const mostLanes = 6

// menAt[lanes] is the bits of a row with men on all of some lanes. It is written once.
var menAt = func() (rows [1 << mostLanes]uint64) {
	for lanes := range rows {
		for kings := range rows {
			if kings&lanes == 0 {
				rows[lanes] |= 1 << kings
			}
		}
	}
	return rows
}()

// plane holds a bit for each of some states.
type plane []uint64

// from returns the bits from a place to the end of its word.
func (p plane) from(place int) uint64 { return p[place>>6] >> (place & 63) }

func (p plane) add(place int, row uint64) { p[place>>6] |= row << (place & 63) }

// ledger is what is known of a table while it is being solved. Its order is the waiting
// side's squares (a slab), the mover's squares (a block), the mover's faces, and the waiting
// side's faces. A turn that captures nothing stays in its slab.
type ledger struct {
	*table
	grid *checkers.Grid
	// reply is the ledger of the states after a turn that captures nothing.
	reply *ledger
	slabs *placements
	// blocks numbers the mover's squares among those that the waiting side leaves.
	blocks    []uint32
	blockBits int

	// open is the states not yet solved, and fallible those of them that no capture saves.
	open, fallible plane
	// replyWins is the states that the waiting side is known to win if it has the move.
	replyWins plane
	// news has a bit for each block with a reply just solved, by the parity of the distance.
	news [2][]atomic.Uint64
	// locks guard the table's blocks, since a table may be its own reply.
	locks [1 << 10]sync.Mutex
}

func newLedger(ts *Tables, t *table) *ledger {
	l := &ledger{
		table: t, grid: &ts.Grid, slabs: newPlacements(&ts.Grid, &ts.symmetry, t.Foe),
		blocks: subsets(ts.Grid.Playable.Count()-t.Foe, t.Own), blockBits: max(t.pieces(), 6),
	}
	words := len(l.slabs.sets) * l.slabWords()
	l.open, l.fallible, l.replyWins = make(plane, words), make(plane, words), make(plane, words)
	for parity := range l.news {
		l.news[parity] = make([]atomic.Uint64, len(l.slabs.sets)*l.newsWords())
	}
	return l
}

func (l *ledger) blockWords() int { return 1 << (l.blockBits - 6) }
func (l *ledger) slabWords() int  { return len(l.blocks) * l.blockWords() }
func (l *ledger) newsWords() int  { return (len(l.blocks) + 63) / 64 }

// lock returns the table's entries that differ from an index only in their faces, and their locked guard.
func (l *ledger) lock(index int) ([]Value, *sync.Mutex) {
	guard := &l.locks[index>>l.pieces()%len(l.locks)]
	guard.Lock()
	return l.values[index:][:1<<l.pieces()], guard
}

// notify notes that the replies to a state's block have been solved at some distance.
func (l *ledger) notify(s checkers.State, distance int) {
	for _, v := range [...]*view{l.symmetry.plain[s.Side&1], l.symmetry.mirrored[s.Side&1]} {
		if v == nil {
			continue
		}
		own, foe := v.dense(s.Own), v.dense(s.Foe)
		if slab, kept := l.slabs.find(foe); kept {
			block := combination(own, ^foe)
			if word, bit := &l.news[distance&1][slab*l.newsWords()+block/64], uint64(1)<<(block%64); word.Load()&bit == 0 {
				word.Or(bit)
			}
		}
	}
}

// combination returns a set's place among the subsets of its size of another.
func combination(set, among uint32) (number int) {
	for k := 1; set != 0; set, k = set&(set-1), k+1 {
		number += int(choose[bits.OnesCount32(among&(set&-set-1))][k&31])
	}
	return number
}

// find returns a set's place, unless its mirror image is kept instead.
func (p *placements) find(set uint32) (place int, kept bool) {
	if place = combination(set, ^uint32(0)); p.slots != nil {
		place = int(p.slots[place])
	}
	return place, p.sets[place] == set
}

// shuffle moves the bits of a 16-bit number about.
type shuffle [4][16]uint16

// send makes one bit become others. Bits must be sent in rising order.
func (s *shuffle) send(bit int, to uint16) {
	nibble, half := &s[bit>>2&3], 1<<(bit&3)
	for i := range half {
		nibble[(half+i)&15] = nibble[i&15] | to
	}
}

func (s *shuffle) of(n int) int {
	return int(s[0][n&15] | s[1][n>>4&15] | s[2][n>>8&15] | s[3][n>>12&15])
}
