package prover

import (
	"sync"

	"github.com/cubist-engine/cubist/internal/board/checkers"
)

const halfBits = MaxSquares / 2

// indexTables is what numbering sets of squares needs.
type indexTables struct {
	choose [MaxSquares + 1][MaxSquares + 1]int
	// low and high give a set's rank by its halves. high is by the count of the low half.
	low  [1 << halfBits]int32
	high [halfBits + 1][1 << halfBits]int32
	// extracted is, by a byte of a mask and a byte of a set, the set's bits under the mask, packed.
	extracted [256][256]uint8
}

var sharedIndexTables = sync.OnceValue(func() *indexTables {
	t := &indexTables{}
	for n := range t.choose {
		t.choose[n][0] = 1
		for k := 1; k <= n; k++ {
			t.choose[n][k] = t.choose[n-1][k-1] + t.choose[n-1][k]
		}
	}
	for half := range set(1 << halfBits) {
		for rest, k := half, 1; rest != 0; rest, k = rest&(rest-1), k+1 {
			t.low[half] += int32(t.choose[first(rest)][k])
			for before := range t.high {
				t.high[before][half] += int32(t.choose[halfBits+first(rest)][before+k])
			}
		}
	}
	for mask := range set(256) {
		for s := range set(256) {
			for rest := s & mask; rest != 0; rest &= rest - 1 {
				t.extracted[mask][s] |= 1 << below(mask, lowest(rest))
			}
		}
	}
	return t
})

// rank returns how many sets of the same count are less than one.
func (t *indexTables) rank(s set) int {
	const half = 1<<halfBits - 1
	return int(t.low[s&half] + t.high[count(s&half)][s>>halfBits&half])
}

// extract packs the bits of a set that lie under a mask.
func (t *indexTables) extract(s, mask set) set {
	return set(t.extracted[uint8(mask)][uint8(s)]) | set(t.extracted[uint8(mask>>8)][uint8(s>>8)])<<count(mask&0xff) |
		set(t.extracted[uint8(mask>>16)][uint8(s>>16)])<<count(mask&0xffff)
}

// deposit is the reverse of extract.
func deposit(packed, mask set) (s set) {
	for ; packed != 0; packed, mask = packed>>1, mask&(mask-1) {
		s |= lowest(mask) & -(packed & 1)
	}
	return s
}

// army is the ways in which the region lets some number of the defender's pieces stand.
type army struct {
	placements []set
	// blockOf is by a placement's rank. It is -1 outside the region.
	blockOf []int32
	// faces has a bit for each piece that is a man, and faceOf is its reverse, or -1.
	faces  []set
	faceOf [1 << MaxPieces]int16
}

func newArmy(g *geometry, r Region, pieces, attackers int) *army {
	a := &army{}
	for _, placement := range checkers.Combinations(g.squares, pieces) {
		block := -1
		if r.allows(g, placement, attackers) {
			block = len(a.placements)
			a.placements = append(a.placements, placement)
		}
		a.blockOf = append(a.blockOf, int32(block))
	}
	// The face without men comes last, so that eight faces with one man each are one plane.
	for i := range set(1) << pieces {
		men := (i + 1) % (1 << pieces)
		a.faceOf[men] = -1
		if count(men) <= r.Men {
			a.faceOf[men], a.faces = int16(len(a.faces)), append(a.faces, men)
		}
	}
	return a
}
