package checkers

import (
	"math/bits"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

// A set is converted a chunk of its bits at a time.
const (
	chunkBits = 9
	chunkMask = 1<<chunkBits - 1
)

// Numbering numbers some squares from 0 with no gaps, so that a set of them can be part of an index.
type Numbering struct {
	squares [32]Square
	count   int
	numbers [64]uint8
	chunks  [4][1 << chunkBits]uint32
}

// NewNumbering gives each square the number of its place in a list.
func NewNumbering(squares []Square) *Numbering {
	n := &Numbering{count: len(squares)}
	for number, s := range squares {
		n.squares[number], n.numbers[s] = s, uint8(number)
		chunks, bit := &n.chunks[s/chunkBits], s%chunkBits
		for chunk := range chunks {
			chunks[chunk] |= uint32(chunk>>bit&1) << number
		}
	}
	return n
}

// Square returns the square that has a number.
func (n *Numbering) Square(number int) Square { return n.squares[number&31] }

// Squares lists the squares by their numbers.
func (n *Numbering) Squares() []Square { return n.squares[:n.count] }

// Number returns a square's number.
func (n *Numbering) Number(s Square) int { return int(n.numbers[s&63] & 31) }

// Dense converts a set of squares to a bit for each of their numbers.
func (n *Numbering) Dense(s Set) uint32 {
	c := &n.chunks
	return c[0][s&chunkMask] | c[1][s>>chunkBits&chunkMask] | c[2][s>>(2*chunkBits)&chunkMask] | c[3][s>>(3*chunkBits)&chunkMask]
}

// Sparse is the reverse of Dense.
func (n *Numbering) Sparse(numbers uint32) (squares Set) {
	for ; numbers != 0; numbers &= numbers - 1 {
		squares |= bitboard.Of(n.Square(bits.TrailingZeros32(numbers)))
	}
	return squares
}
