package prover

import (
	"math"
	"slices"
)

// move says which bit of a row each bit of another leads to. Reading this is much of the prover's work, so it is kept small.
type move struct {
	fragments []fragment
	shapes    []shape
	// vectors lets each byte of a shape start where it likes. Otherwise a shape is a rotation of the whole word.
	vectors bool
}

// lookAhead is how many fragments ahead the vector code fetches words. A move has that many to spare after its last.
const lookAhead = 32

// fragment carries some bits of a word of the row after a move to their places in a word of the row before it.
type fragment struct {
	// before and after are how far the two words are from those of the last fragment.
	before, after int8
	// shape is a number in the move's list. Even on the largest board, a move has no more than some thousands.
	shape uint16
}

// shape is the bits of the word before that a fragment has.
type shape struct {
	mask uint64
	// starts[i] is the source bit offset of byte i, modulo 64.
	starts [8]uint8
}

// fragmentBuilder puts bits that can go together into one fragment.
type fragmentBuilder struct {
	vectors bool
	placed  []placedShape
	// open has the places of the latest two words' shapes, by the last bits of their numbers. A truth table has at most four words.
	open [4][4][]int
}

type placedShape struct {
	shape
	before, after int
}

func (b *fragmentBuilder) add(bitBefore, bitAfter int) {
	before := bitBefore / 64
	after := bitAfter / 64
	place := bitBefore % 64 / 8
	open, start := &b.open[before%4][after%4], uint8(bitAfter-bitBefore%8)%64
	if len(*open) > 0 && (b.placed[(*open)[0]].before != before || b.placed[(*open)[0]].after != after) {
		*open = (*open)[:0]
	}
	for _, i := range *open {
		if s := &b.placed[i]; s.starts[place] == start || b.vectors && uint8(s.mask>>(8*place)) == 0 {
			s.mask, s.starts[place] = s.mask|1<<(bitBefore%64), start
			return
		}
	}
	s := shape{mask: 1 << (bitBefore % 64)}
	for i := range s.starts {
		s.starts[i] = (start + uint8(8*(i-place))) % 64
	}
	*open = append(*open, len(b.placed))
	b.placed = append(b.placed, placedShape{s, before, after})
}

func (b *fragmentBuilder) finish() *move {
	// Shape 0 is empty, and fills the gaps that are too long for one fragment.
	m, numbers := &move{shapes: []shape{{}}, vectors: b.vectors}, map[shape]uint16{}
	before, after := 0, 0
	for _, p := range b.placed {
		if numbers[p.shape] == 0 {
			numbers[p.shape] = uint16(len(m.shapes))
			m.shapes = append(m.shapes, p.shape)
		}
		for arrived := false; !arrived; {
			f := fragment{before: clamp(p.before - before), after: clamp(p.after - after)}
			before, after = before+int(f.before), after+int(f.after)
			arrived = before == p.before && after == p.after
			if arrived {
				f.shape = numbers[p.shape]
			}
			m.fragments = append(m.fragments, f)
		}
	}
	m.fragments, m.shapes = slices.Concat(m.fragments, make([]fragment, lookAhead))[:len(m.fragments)], slices.Clone(m.shapes)
	return m
}

func clamp(distance int) int8 { return int8(min(max(distance, math.MinInt8), math.MaxInt8)) }
