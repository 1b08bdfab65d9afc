// Package tt is the hash table that all search threads share.
//
// It takes no locks. An entry is one word, and its check is part of the key
// mixed with that word, so an entry and a check that two threads wrote at once
// match no position. The rare false match is harmless too: the search asks the
// game whether a stored move is legal.
package tt

import (
	"math/bits"
	"sync/atomic"

	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/memory"
)

// Bound says how a stored score relates to the true one.
type Bound uint8

// The bounds. Exact has the bits of both others.
const (
	None Bound = iota
	Upper
	Lower
	Exact
)

// Entry is what is known of a position. Zero is nothing.
type Entry uint64

const (
	scoreShift = 16
	evalShift  = 32
	depthShift = 48
	boundShift = 56
	pvShift    = 58
	ageShift   = 59
	ages       = 1 << (64 - ageShift)
)

// MinDepth is the least depth that can be stored. It is stored as 1, which
// keeps every real entry from being zero.
const MinDepth = -1

// NewEntry packs an entry. The scores must fit 16 bits.
func NewEntry(move game.Code, score, eval, depth int, bound Bound, pv bool) Entry {
	e := Entry(move) | Entry(uint16(score))<<scoreShift | Entry(uint16(eval))<<evalShift |
		Entry(uint8(depth-MinDepth+1))<<depthShift | Entry(bound)<<boundShift
	if pv {
		e |= 1 << pvShift
	}
	return e
}

// Move returns the best move found, or zero.
func (e Entry) Move() game.Code { return game.Code(e) }

// Score returns the search's score.
func (e Entry) Score() int { return int(int16(e >> scoreShift)) }

// Eval returns the static evaluation.
func (e Entry) Eval() int { return int(int16(e >> evalShift)) }

// Depth returns how deep the search was.
func (e Entry) Depth() int { return int(uint8(e>>depthShift)) + MinDepth - 1 }

// Bound returns what kind of score the entry holds.
func (e Entry) Bound() Bound { return Bound(e>>boundShift) & 3 }

// WasPV reports whether the position has been on a principal variation.
func (e Entry) WasPV() bool { return e>>pvShift&1 != 0 }

func (e Entry) age() uint8 { return uint8(e >> ageShift) }

const (
	ways      = 3
	checkBits = 21
	checkMask = 1<<checkBits - 1
)

// bucket is half a cache line.
type bucket struct {
	checks  atomic.Uint64
	entries [ways]atomic.Uint64
}

func check(key, entry uint64) uint64 {
	return (key ^ entry*0x9e3779b97f4a7c15>>(64-checkBits)) & checkMask
}

// Table maps position keys to entries, forgetting the least useful.
type Table struct {
	buckets []bucket
	age     uint8
	block   *memory.Block[bucket]
}

// New returns an empty table of at least 1 MB.
func New(megabytes int) (*Table, error) {
	block, err := memory.Allocate[bucket](megabytes << 20)
	if err != nil {
		return nil, err
	}
	t := &Table{buckets: block.Items, block: block}
	t.Clear() // so that no search waits for the system to supply pages
	return t, nil
}

// Small returns a table of 1 MB on the Go heap, for when New cannot be allowed to fail.
func Small() *Table {
	return &Table{buckets: make([]bucket, 1<<15), block: &memory.Block[bucket]{}}
}

// Free gives the memory back. The table must not be used again.
func (t *Table) Free() {
	t.buckets = nil
	t.block.Free()
}

// Clear forgets everything. No search may be running.
func (t *Table) Clear() {
	clear(t.buckets)
	t.age = 0
}

// NewSearch makes all that is stored so far the first to be replaced.
func (t *Table) NewSearch() { t.age = (t.age + 1) % ages }

func (t *Table) bucket(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

// Prefetch starts loading a key's bucket.
func (t *Table) Prefetch(key uint64) { memory.Prefetch(t.bucket(key)) }

// Probe returns the entry for a key, or zero.
func (t *Table) Probe(key uint64) Entry {
	b := t.bucket(key)
	checks := b.checks.Load()
	for i := range b.entries {
		if entry := b.entries[i].Load(); check(key, entry) == checks&checkMask {
			return Entry(entry)
		}
		checks >>= checkBits
	}
	return 0
}

const (
	// depthPerAge is how many plies of depth one search's age outweighs.
	depthPerAge = 4
	// keepDeeperBy is how much deeper an entry must be to outlive a newer bound.
	keepDeeperBy = 4
)

// Store records an entry, in place of the key's old one or else the bucket's
// shallowest and oldest.
func (t *Table) Store(key uint64, e Entry) {
	b := t.bucket(key)
	checks := b.checks.Load()
	slot, least := 0, 1<<30
	for i := range b.entries {
		old := Entry(b.entries[i].Load())
		if check(key, uint64(old)) == checks>>(i*checkBits)&checkMask {
			if e.Bound() != Exact && old.age() == t.age && old.Depth() >= e.Depth()+keepDeeperBy {
				return
			}
			if e.Move() == 0 {
				e |= Entry(old.Move())
			}
			slot = i
			break
		}
		if worth := old.Depth() - depthPerAge*int((t.age-old.age())%ages); worth < least {
			slot, least = i, worth
		}
	}
	word, shift := uint64(e)|uint64(t.age)<<ageShift, slot*checkBits&63
	b.entries[slot].Store(word)
	b.checks.Store(checks&^(checkMask<<shift) | check(key, word)<<shift)
}

// Permille estimates how full of this search's entries the table is.
func (t *Table) Permille() int {
	const sample = 84 // buckets: few, because self-play asks after every tiny search
	used := 0
	for i := range sample * ways {
		if e := Entry(t.buckets[i/ways].entries[i%ways].Load()); e != 0 && e.age() == t.age {
			used++
		}
	}
	return 1000 * used / (sample * ways)
}
