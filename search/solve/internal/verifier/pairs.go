package verifier

import (
	"math/bits"
	"slices"
	"sync"
	"unsafe"

	"github.com/cubist-engine/cubist/internal/board/checkers"
)

// pairs says that some bits of a word of one row lead to bits of a word of another, which a rotation left lines up with them.
type pairs struct {
	mask   uint64
	before uint32
	// after has the rotation in its six lowest bits.
	after uint32
}

func (p pairs) read(after Row) uint64 {
	return bits.RotateLeft64(after.Words[int(p.after/64)*after.Stride], int(p.after)) & p.mask
}

// half is the attacker's part in a case, before it or after, with the squares numbered as in a row.
type half struct{ free, touched, pieces, kings uint32 }

// pairing pairs the bits of rows against some number of attackers. Its results are the same for many placements of the defender, and are kept while there is room.
type pairing struct {
	order     []checkers.Square
	attacker  uint8
	attackers int
	// ranks gives each placement the number of lesser ones with as many pieces.
	ranks []int32
	mutex sync.RWMutex
	known map[[2]half][]pairs
	// bytes is what they take.
	bytes, maxBytes int
}

func newPairing(order []checkers.Square, attacker uint8, attackers, maxBytes int) *pairing {
	p := &pairing{order: order, attacker: attacker, attackers: attackers, ranks: make([]int32, 1<<len(order)), known: map[[2]half][]pairs{}, maxBytes: maxBytes}
	var counts [32]int32
	for placement := range p.ranks {
		pieces := bits.OnesCount(uint(placement))
		p.ranks[placement] = counts[pieces]
		counts[pieces]++
	}
	return p
}

// of returns the pairs of a case that takes the defender from one placement to another.
func (p *pairing) of(c *turnCase, before, after checkers.Set) []pairs {
	key := [2]half{p.number(c.touched, armyOf(c.before, p.attacker), before), p.number(c.touched, armyOf(c.after, p.attacker), after)}
	p.mutex.RLock()
	all, known := p.known[key]
	p.mutex.RUnlock()
	if !known {
		all = p.pair(key[0], key[1])
		p.keep(key, all)
	}
	return all
}

// keep makes room by forgetting others, in the map's own order, which is random.
func (p *pairing) keep(key [2]half, all []pairs) {
	size := func(all []pairs) int {
		return int(unsafe.Sizeof(key)+unsafe.Sizeof(all)) + cap(all)*int(unsafe.Sizeof(pairs{}))
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if _, known := p.known[key]; known {
		return
	}
	p.known[key], p.bytes = all, p.bytes+size(all)
	for other, forgotten := range p.known {
		if p.bytes <= p.maxBytes {
			break
		}
		p.bytes -= size(forgotten)
		delete(p.known, other)
	}
}

func (p *pairing) number(touched checkers.Set, a army, defenders checkers.Set) (h half) {
	for _, square := range p.order {
		if !defenders.Has(square) {
			bit := h.free + 1
			h.free, h.touched = h.free|bit, h.touched|bit*uint32(touched>>square&1)
			h.pieces, h.kings = h.pieces|bit*uint32(a.pieces>>square&1), h.kings|bit*uint32(a.kings>>square&1)
		}
	}
	return h
}

// pair goes through every way to put the other attackers on the squares that a case leaves alone, in step before it and after.
func (p *pairing) pair(before, after half) []pairs {
	var all []pairs
	var latest [64]int // by rotation
	others := p.attackers - bits.OnesCount32(before.pieces)
	for from, to := range subsetsInStep(before.free^before.touched, after.free^after.touched) {
		if bits.OnesCount32(from) != others {
			continue
		}
		firstFrom, othersFrom := p.locate(before, from)
		firstTo, othersTo := p.locate(after, to)
		for menFrom, menTo := range subsetsInStep(othersFrom, othersTo) {
			i, j := firstFrom+menFrom, firstTo+menTo
			next, at := pairs{before: i / 64, after: j&^63 | (i-j)%64}, &latest[(i-j)%64]
			if len(all) == 0 || all[*at].before != next.before || all[*at].after != next.after {
				*at, all = len(all), append(all, next)
			}
			all[*at].mask |= 1 << (i % 64)
		}
	}
	return slices.Clone(all)
}

// locate returns the bit of the position in which some other attackers are all kings, and what each adds to it as a man.
func (p *pairing) locate(h half, others uint32) (bit, otherMen uint32) {
	all := h.pieces | others
	bit = uint32(p.ranks[all]) << bits.OnesCount32(all)
	for value := uint32(1); all != 0; all, value = all&(all-1), 2*value {
		if piece := all & -all; piece&others != 0 {
			otherMen |= value
		} else if piece&h.kings == 0 {
			bit += value
		}
	}
	return bit, otherMen
}

// subsetsInStep yields the subsets of two sets of one size, in order.
func subsetsInStep(a, b uint32) func(func(uint32, uint32) bool) {
	return func(yield func(uint32, uint32) bool) {
		for i, j := uint32(0), uint32(0); yield(i, j) && i != a; {
			i, j = (i-a)&a, (j-b)&b
		}
	}
}
