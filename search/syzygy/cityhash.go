package syzygy

import (
	"encoding/binary"
	"hash/crc32"
	"math/bits"
	"slices"
)

// This file computes the hashes of CityHash 1.0.3 that the format uses, for the lengths that occur in it.
// The Go libraries have versions 1.0.2 and 1.1, whose results differ.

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

func rotateRight(x uint64, n int) uint64 { return bits.RotateLeft64(x, -n) }

// cityRounds runs the rounds over data of a group or more. It returns the six words of state,
// and the CRC-32C, without its inversions, of all that each lane has held.
func cityRounds(state [lanes + 1]uint64, data []byte, seed uint32) (_ [lanes + 1]uint64, crcs [lanes]uint64) {
	// The lanes' words are gathered for a batch of rounds, since the library's CRC is fast only on long inputs.
	const batchRounds = 512
	held := new([lanes][8 * batchRounds]byte)
	table := crc32.MakeTable(crc32.Castagnoli)
	a := state[0]
	b := state[1]
	c := state[2]
	d := state[3]
	e := state[4]
	f := state[5]
	crcs[0] = uint64(seed)
	for at, endOfGroups := 0, len(data)/groupSize*groupSize; at < len(data); {
		round := 0
		for ; round < batchRounds && at < len(data); round, at = round+1, at+roundSize {
			factor, turn := uint64(cityK0), 0
			if at < endOfGroups && round%2 == 0 {
				factor, turn = 1, 1
			}
			input := data[min(at, len(data)-roundSize):][:roundSize]
			a, b, c, d, e, f = rotateRight(b, 41^turn)*factor+word(input, 0), rotateRight(c, 27^turn)*factor+word(input, 1),
				rotateRight(d, 41^turn)*factor+word(input, 2), rotateRight(e, 33^turn)*factor+word(input, 3),
				rotateRight(f, 25^turn)*factor+word(input, 4), a
			for lane, value := range [lanes]uint64{a, b, c, d, e} {
				binary.LittleEndian.PutUint64(held[lane][8*round:], value)
			}
		}
		for lane := range crcs {
			crcs[lane] = uint64(^crc32.Update(^uint32(crcs[lane]), table, held[lane][:8*round]))
		}
	}
	return [...]uint64{a, b, c, d, e, f}, crcs
}

func cityHashCRC256(data []byte) (sum [4]uint64) {
	seed := uint32(0)
	if len(data) < groupSize {
		seed = ^uint32(len(data))
		data = slices.Concat(data, make([]byte, groupSize-len(data)))
	}
	size := uint64(len(data))
	first := hashPair(word(data, 12)+cityK0, size)
	second := word(data, 15)*cityK0 + size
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

// cityHashCRC128 hashes a multiple of 32 bytes.
func cityHashCRC128(data []byte) [2]uint64 {
	const longestWithoutCRC, longestShort = 900, 127
	if len(data) > longestWithoutCRC {
		sum := cityHashCRC256(data)
		return [2]uint64(sum[2:])
	}
	seed, rest := [2]uint64{word(data, 0) ^ cityK3, word(data, 1)}, data[16:]
	if len(rest) <= longestShort {
		return cityShort(rest, seed)
	}
	return cityLong(rest, seed)
}

// cityShort hashes from 16 to 127 bytes, in pairs of words.
func cityShort(data []byte, seed [2]uint64) [2]uint64 {
	a := seed[0]
	b := seed[1]
	size := uint64(len(data))
	words := len(data) / 8
	mix := func(v uint64) uint64 { return xorShift(v*cityK1) * cityK1 }
	var c, d uint64
	if words == 2 {
		a = mix(a)
		c = b*cityK1 + (hashPair(word(data, 0), rotateRight(word(data, 1)+size, len(data))) ^ word(data, 1))
		d = xorShift(a + word(data, 0))
	} else {
		c = hashPair(word(data, words-1)+cityK1, a)
		d = hashPair(b+size, c+word(data, words-2))
		a += d
		for i := 0; i < words-2; i += 2 {
			a, c = (a^mix(word(data, i)))*cityK1, (c^mix(word(data, i+1)))*cityK1
			b, d = b^a, d^c
		}
	}
	low, high := hashPair(a, c), hashPair(d, b)
	return [2]uint64{low ^ high, hashPair(high, low)}
}

// cityLong hashes 128 bytes or more: 64 at a time from the start, and what is left 32 at a time from the end.
func cityLong(data []byte, seed [2]uint64) [2]uint64 {
	x := seed[0]
	y := seed[1]
	z := uint64(len(data)) * cityK1
	var v, w [2]uint64
	v[0] = rotateRight(y^cityK1, 49)*cityK1 + word(data, 0)
	v[1] = rotateRight(v[0], 42)*cityK1 + word(data, 1)
	w[0] = rotateRight(y+z, 35)*cityK1 + x
	w[1] = rotateRight(x+word(data, 11), 53) * cityK1
	whole := len(data) / 128 * 128
	for block := range slices.Chunk(data[:whole], 64) {
		x = rotateRight(x+y+v[0]+word(block, 1), 37)*cityK1 ^ w[1]
		y = rotateRight(y+v[1]+word(block, 6), 42)*cityK1 + v[0] + word(block, 5)
		z = rotateRight(z+w[0], 33) * cityK1
		v = weakHash(block, v[1]*cityK1, x+w[0])
		w = weakHash(block[32:], z+w[1], y+word(block, 2))
		x, z = z, x
	}
	x += rotateRight(v[0]+z, 49) * cityK0
	z += rotateRight(w[0], 37) * cityK0
	for end := len(data); end > whole; end -= 32 {
		block := data[end-32:]
		y = rotateRight(x+y, 42)*cityK0 + v[1]
		w[0] += word(block, 2)
		x = x*cityK0 + w[0]
		z += w[1] + word(block, 0)
		w[1] += v[0]
		v = weakHash(block, v[0]+z, v[1])
	}
	x, y = hashPair(x, v[0]), hashPair(y+z, w[0])
	return [2]uint64{hashPair(x+v[1], w[1]) + y, hashPair(x+w[1], y+v[1])}
}

// weakHash mixes four words into two seeds.
func weakHash(block []byte, a, b uint64) [2]uint64 {
	first := a + word(block, 0)
	sum := first + word(block, 1) + word(block, 2)
	return [2]uint64{sum + word(block, 3), rotateRight(b+first+word(block, 3), 21) + rotateRight(sum, 44) + first}
}
