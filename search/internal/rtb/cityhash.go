package rtb

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/bits"
	"slices"
)

// maxSummedSize is the largest file whose checksum is computed. That reads it whole, perhaps in mid-search.
const maxSummedSize = 1 << 20

var errChecksum = errors.New("its checksum is wrong")

// checkSum passes a file that is too large to sum. The hashes are those of CityHash 1.0.3, for the lengths that occur.
func checkSum(file []byte) error {
	if len(file) > maxSummedSize {
		return nil
	}
	content, stored := file[:len(file)-checksumSize], file[len(file)-checksumSize:]
	if cityHash128(cityHashCRC256(content)) != [2]uint64{word(stored, 0), word(stored, 1)} {
		return errChecksum
	}
	return nil
}

// The constants of CityHash.
const (
	cityK0, cityK1, cityK3 = 0xc3a5c85c97cb3127, 0xb492b66fbe98f273, 0xc949d7c7509e6557
	cityPairFactor         = 0x9ddfea08eb382d69
	// A round takes a word for each lane, and six rounds make a group.
	lanes, roundSize, groupSize = 5, 8 * lanes, 6 * roundSize
)

func word(data []byte, i int) uint64 { return binary.LittleEndian.Uint64(data[8*i:]) }

func xorShift(x uint64) uint64 { return x ^ x>>47 }

func hashPair(u, v uint64) uint64 {
	return xorShift((v^xorShift((u^v)*cityPairFactor))*cityPairFactor) * cityPairFactor
}

// cityRounds runs the rounds over data of a group or more. It returns the six words of state,
// and the CRC-32C, without its inversions, of all that each lane has held.
func cityRounds(state [lanes + 1]uint64, data []byte, seed uint32) (_ [lanes + 1]uint64, crcs [lanes]uint64) {
	var held [lanes][]byte
	for at := 0; at < len(data); at += roundSize {
		factor, turn := uint64(cityK0), 0
		if at < len(data)/groupSize*groupSize && at/roundSize%2 == 0 {
			factor, turn = 1, 1
		}
		input, next := data[min(at, len(data)-roundSize):], [lanes + 1]uint64{lanes: state[0]}
		for lane, rotation := range [lanes]int{41, 27, 41, 33, 25} {
			next[lane] = bits.RotateLeft64(state[lane+1], -(rotation^turn))*factor + word(input, lane)
			held[lane] = binary.LittleEndian.AppendUint64(held[lane], next[lane])
		}
		state = next
	}
	for lane, start := range [lanes]uint32{seed} {
		crcs[lane] = uint64(^crc32.Update(^start, crc32.MakeTable(crc32.Castagnoli), held[lane]))
	}
	return state, crcs
}

func cityHashCRC256(data []byte) (sum [4]uint64) {
	seed := uint32(0)
	if len(data) < groupSize {
		seed, data = ^uint32(len(data)), slices.Concat(data, make([]byte, groupSize-len(data)))
	}
	size := uint64(len(data))
	first, second := hashPair(word(data, 12)+cityK0, size), word(data, 15)*cityK0+size
	s, crc := cityRounds([...]uint64{word(data, 7) + cityK0, word(data, 12) + cityK0, first, second, word(data, 23) + uint64(seed), first + second}, data, seed)

	early, late := crc[1]<<32+crc[2], crc[3]<<32+crc[4]
	m := [...]uint64{hashPair(s[0], late), s[1] + early, hashPair(s[2], crc[0]) + crc[3], hashPair(s[3], s[4]+first)}
	x := hashPair(m[0], m[3]) + late + s[4]
	y := hashPair(late+s[4], crc[3]+hashPair(early, s[5])) + m[2]
	sum[0] = x + y + early + hashPair(m[1], m[2]) + m[0]
	scramble := func(v uint64) uint64 { return xorShift(v*cityK0) * cityK0 }
	carry := scramble(m[0]+y) + m[1]
	sum[1] = sum[0] + carry + second
	carry = scramble(carry) + m[2]
	sum[2] = sum[1] + carry
	sum[3] = sum[2] + scramble(carry+x)
	return sum
}

// cityHash128 hashes exactly four words.
func cityHash128(w [4]uint64) [2]uint64 {
	seed := xorShift((w[0]^cityK3)*cityK1) * cityK1
	tail := hashPair(w[2], bits.RotateLeft64(w[3]+16, -16)) ^ w[3]
	low, high := hashPair(seed, w[1]*cityK1+tail), hashPair(xorShift(seed+w[2]), w[1])
	return [2]uint64{low ^ high, hashPair(high, low)}
}
