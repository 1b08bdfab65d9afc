package simd

import (
	"math/bits"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

// maxPlanes is the most planes that Differences can compare.
const maxPlanes = 64

// NewChanges returns room for the differences between two sets of planes.
func NewChanges(planes int) []Change {
	if planes > maxPlanes {
		panic("simd: a layout has too many planes")
	}
	return make([]Change, 64*planes)
}

// differencesPortable lists the inputs in which two positions differ. It has one loop
// for all the planes, because the processor mispredicts the end of each loop.
func differencesPortable(before, after []bitboard.Set, list []Change) []Change {
	var (
		changed [maxPlanes]bitboard.Set
		planes  uint64
	)
	before = before[:len(after)]
	for plane := len(after) - 1; plane >= 0; plane-- {
		changed[plane%maxPlanes] = before[plane] ^ after[plane]
		planes = 2*planes + uint64(bitboard.Some(before[plane]^after[plane]))
	}
	n := 0
	for ; planes != 0; n++ {
		plane := bits.TrailingZeros64(planes) % maxPlanes
		bit, rest := changed[plane].First(), changed[plane].Rest()
		list[n] = Change(128*plane) + 2*Change(bit) + Change(before[plane]>>bit&1)
		changed[plane] = rest
		planes &= planes - 1 + uint64(bitboard.Some(rest))
	}
	return list[:n]
}
