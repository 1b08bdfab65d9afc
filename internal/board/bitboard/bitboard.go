// Package bitboard holds sets of squares on an 8x8 board, and the squares that
// chess pieces attack. Square 0 is a1, 7 is h1 and 63 is h8.
package bitboard

import "math/bits"

// Set is a set of squares, one bit each.
type Set uint64

// Square is 8*rank+file.
type Square = uint8

// Files, ranks and colours.
const (
	FileA Set = 0x0101010101010101
	FileH     = FileA << 7
	Rank1 Set = 0xff
	Rank8     = Rank1 << 56
	Dark  Set = 0xaa55aa55aa55aa55
	All       = ^Set(0)
)

// Of returns the set of one square.
func Of(s Square) Set { return 1 << (s & 63) }

// File returns the file that a square is on.
func File(s Square) Set { return FileA << (s & 7) }

// Rank returns the rank that a square is on.
func Rank(s Square) Set { return Rank1 << (s & 56) }

// Has reports whether the square is in the set.
func (b Set) Has(s Square) bool { return b&Of(s) != 0 }

// Count returns the number of squares.
func (b Set) Count() int { return bits.OnesCount64(uint64(b)) }

// Some returns 1 if a set has any square, and otherwise 0, with no branch.
func Some(b Set) int { return int((b | -b) >> 63) }

// Many reports whether there are two squares or more.
func (b Set) Many() bool { return b&(b-1) != 0 }

// First returns the lowest square of a set that is not empty.
func (b Set) First() Square { return Square(bits.TrailingZeros64(uint64(b)) & 63) }

// Last returns the highest square of a set that is not empty.
func (b Set) Last() Square { return Square((bits.Len64(uint64(b)) - 1) & 63) }

// Rest returns the set without its lowest square.
func (b Set) Rest() Set { return b & (b - 1) }

// Flip mirrors the set top to bottom.
func (b Set) Flip() Set { return Set(bits.ReverseBytes64(uint64(b))) }

// East moves every square one file towards h.
func (b Set) East() Set { return b &^ FileH << 1 }

// West moves every square one file towards a.
func (b Set) West() Set { return b &^ FileA >> 1 }

// Beside returns the squares next to the set's on their ranks.
func (b Set) Beside() Set { return b.East() | b.West() }

// Forward moves every square one rank away from a side's home; White is 0.
func (b Set) Forward(side uint8) Set {
	if side == 0 {
		return b << 8
	}
	return b >> 8
}

// Ahead returns the squares in front of the set's on their files, as a side sees it.
func (b Set) Ahead(side uint8) Set {
	if side == 0 {
		b = b<<8 | b<<16
		b |= b << 16
		return b | b<<32
	}
	b = b>>8 | b>>16
	b |= b >> 16
	return b | b>>32
}

// PawnAttacks returns the squares that a side's pawns on the set attack.
func (b Set) PawnAttacks(side uint8) Set { return b.Forward(side).Beside() }

// Distance returns the number of king steps between two squares.
func Distance(a, b Square) int {
	files, ranks := int(a&7)-int(b&7), int(a>>3)-int(b>>3)
	return max(files, -files, ranks, -ranks)
}
