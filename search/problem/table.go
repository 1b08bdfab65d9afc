package problem

import (
	"unsafe"

	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/memory"
)

// entry is what is proved of a position with the defender to move. It keeps the
// whole key, because a false match would be a false proof.
type entry struct {
	key        uint64
	refutation game.Code
	// The defender is mated within losesIn moves, unless that is zero, and not within holdsFor.
	losesIn, holdsFor uint8
}

func (e *entry) depth() uint8 { return max(e.losesIn, e.holdsFor) }

// bucket keeps its deepest proof, and its latest.
type bucket [2]entry

// table is a transposition table. It grows as it fills, because most problems
// take less time to solve than a large table takes to clear.
type table struct {
	buckets  []bucket
	added    int
	maxBytes int
}

const (
	firstBuckets = 1 << 10
	growth       = 2
)

func newTable(maxMB int) table {
	return table{buckets: make([]bucket, firstBuckets), maxBytes: maxMB << 20}
}

func (t *table) bucket(key uint64) *bucket { return &t.buckets[key&uint64(len(t.buckets)-1)] }

// probe returns an entry that proves nothing if the position is not known.
func (t *table) probe(key uint64) entry {
	for _, e := range t.bucket(key) {
		if e.key == key {
			return e
		}
	}
	return entry{key: key}
}

func (t *table) store(e entry) {
	t.bucket(e.key).put(e)
	t.added++
	if t.added == len(t.buckets) {
		t.grow()
	}
}

func (b *bucket) put(e entry) {
	switch {
	case b[0].key == e.key:
		b[0] = e
	case e.depth() >= b[0].depth():
		b[0], b[1] = e, b[0]
	default:
		b[1] = e
	}
}

// grow does nothing at the table's limit, or if the memory is not free.
func (t *table) grow() {
	old := t.buckets
	if bytes := growth * len(old) * int(unsafe.Sizeof(bucket{})); bytes > t.maxBytes || memory.Check(bytes) != nil {
		return
	}
	t.buckets = make([]bucket, growth*len(old))
	for _, b := range old {
		for _, e := range []entry{b[1], b[0]} {
			if e.depth() > 0 {
				t.bucket(e.key).put(e)
			}
		}
	}
}
