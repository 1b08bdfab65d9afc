package prover

import (
	"math/bits"
	"sync"

	"github.com/cubist-engine/cubist/internal/board/checkers"
)

// pattern is where a move needs the attacker's pieces, or leaves them.
type pattern struct {
	// either is pieces that may have either face. They keep it, and their order.
	kings, men, either set
}

func (p pattern) pieces() set { return p.kings | p.men | p.either }

// effect is what a move of either side has to do with the attacker's pieces.
type effect struct {
	// touched is the squares that matter. Those that neither the defender nor a pattern has are empty.
	touched       set
	before, after pattern
}

// packedPattern is a pattern in the numbering of the squares that the defender leaves free.
// Many placements of the defender give the same one.
type packedPattern struct {
	pattern
	touched, free set
}

// compiler turns the moves of a slice into fragments, each of them once.
type compiler struct {
	*Sets
	attackers int
	mutex     sync.RWMutex
	compiled  map[[2]packedPattern]*move
}

const cacheBits = 13

// moveCache is one thread's quick way to the moves that it has used lately.
type moveCache struct {
	*compiler
	entries [1 << cacheBits]struct {
		moveKey
		move *move
	}
}

// moveKey decides a move's packed patterns. Of the defender's pieces below the touched squares, and above them, only the counts matter.
type moveKey struct {
	effect
	mineBefore, mineAfter set
	lower, pieces         uint16
}

// move returns one from one placement of the defender to another.
func (c *moveCache) move(e effect, mineBefore, mineAfter set) *move {
	lower := lowest(e.touched) - 1
	span := (1<<bits.Len32(e.touched) - 1) &^ lower
	key := moveKey{e, mineBefore & span, mineAfter & span, uint16(count(mineBefore & lower)), uint16(count(mineBefore))}
	hash := (uint64(e.touched)<<32|uint64(key.mineAfter<<8)|uint64(key.lower))*0xbf58476d1ce4e5b9 + uint64(e.before.men)<<24 + uint64(e.before.kings|e.before.either) + uint64(key.mineBefore)<<12
	entry := &c.entries[hash*0x9e3779b97f4a7c15>>(64-cacheBits)]
	if entry.moveKey != key {
		entry.moveKey, entry.move = key, c.find(e, mineBefore, mineAfter)
	}
	return entry.move
}

func (c *compiler) find(e effect, mineBefore, mineAfter set) *move {
	key := [2]packedPattern{c.pack(e.before, e.touched, mineBefore), c.pack(e.after, e.touched, mineAfter)}
	c.mutex.RLock()
	m, known := c.compiled[key]
	c.mutex.RUnlock()
	if !known {
		m = c.compile(key[0], key[1])
		c.mutex.Lock()
		c.compiled[key] = m
		c.mutex.Unlock()
	}
	return m
}

func (c *compiler) pack(p pattern, touched, mine set) packedPattern {
	packed := func(s set) set { return c.index.extract(s, ^mine) }
	return packedPattern{pattern{packed(p.kings), packed(p.men), packed(p.either)}, packed(touched), 1<<(c.squares-count(mine)) - 1}
}

// compile pairs the positions before a move with those after it. The squares that it does not touch correspond in order.
func (c *compiler) compile(before, after packedPattern) *move {
	others := c.attackers - count(before.pieces())
	room := count(before.free ^ before.touched)
	if others < 0 || others > room {
		return &move{}
	}
	b := fragmentBuilder{vectors: c.vectors}
	for _, rest := range checkers.Combinations(room, others) {
		from, to := c.locateNode(before, rest), c.locateNode(after, rest)
		for either := range set(1) << count(before.either) {
			start := from.bit + int(deposit(either, from.either))
			end := to.bit + int(deposit(either, to.either))
			for men, i, j := 0, set(0), set(0); men < 1<<others; men, i, j = men+1, (i-from.others)&from.others, (j-to.others)&to.others {
				b.add(start+int(i), end+int(j))
			}
		}
	}
	return b.finish()
}

// nodePart is the positions of a node that fit a pattern.
type nodePart struct {
	// bit is the first of them. either and others say which of the node's pieces are the pattern's of either face, and which not the pattern's.
	bit            int
	either, others set
}

func (c *compiler) locateNode(p packedPattern, rest set) nodePart {
	rest = deposit(rest, p.free^p.touched)
	theirs := rest | p.pieces()
	return nodePart{c.index.rank(theirs)<<count(theirs) + int(c.index.extract(p.men, theirs)), c.index.extract(p.either, theirs), c.index.extract(rest, theirs)}
}
