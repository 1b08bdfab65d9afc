package chesstables

import (
	"math/bits"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

// symmetry is some of three reflections of the board, made in the order of their bits.
type symmetry uint8

const (
	flipFiles symmetry = 1 << iota
	flipRanks
	flipDiagonal
)

func (y symmetry) square(s square) square {
	s ^= uint8(y&flipFiles)*7 | uint8(y&flipRanks)*28
	if y&flipDiagonal != 0 {
		s = s>>3 | s<<3
	}
	return s & 63
}

func (y symmetry) set(b set) set {
	if y&flipFiles != 0 {
		b = set(bits.Reverse64(uint64(b))).Flip()
	}
	if y&flipRanks != 0 {
		b = b.Flip()
	}
	if y&flipDiagonal != 0 {
		// Swap the corners off the diagonal of each square of 8, then 4, then 2 files.
		swap := (b ^ b>>28) & 0x00000000f0f0f0f0
		b ^= swap | swap<<28
		swap = (b ^ b>>14) & 0x0000cccc0000cccc
		b ^= swap | swap<<14
		swap = (b ^ b>>7) & 0x00aa00aa00aa00aa
		b ^= swap | swap<<7
	}
	return b
}

func (y symmetry) inverse() symmetry {
	if y&flipDiagonal != 0 {
		return flipDiagonal | y&flipFiles<<1 | y&flipRanks>>1
	}
	return y
}

// triangle is the squares a1-d1-d4. Some symmetry takes any square to one of them.
const triangle set = 0x080c0e0f

func intoTriangle(s square) (y symmetry) {
	y = symmetry(s>>2&1) | symmetry(s>>5&1)<<1
	if !triangle.Has(y.square(s)) {
		y |= flipDiagonal
	}
	return y
}

func isOnDiagonal(s square) bool { return s>>3 == s&7 }

// pawnShape is what decides how an ending's pawns may stand.
type pawnShape struct {
	pawns [2]uint8
	cubic bool
}

// pawnSlices numbers the ways that pawns may stand, up to mirror image.
type pawnSlices struct {
	// pawns lists each slice's pawns: White's, then Black's.
	pawns [][2]set
	// numbers is indexed by the pawns' squares, 6 bits each. It holds twice the slice's number,
	// and flipFiles if the slice has the mirror image.
	numbers []uint32
}

func newPawnSlices(shape pawnShape) *pawnSlices {
	count := shape.pawns[0] + shape.pawns[1]
	ps, numbers := &pawnSlices{numbers: make([]uint32, 1<<(6*count))}, map[[2]set]uint32{}
	barred := [2]set{bitboard.Rank1, bitboard.Rank8}
	if !shape.cubic {
		barred = [2]set{bitboard.Rank1 | bitboard.Rank8, bitboard.Rank1 | bitboard.Rank8}
	}
	for squares := range ps.numbers {
		var pawns [2]set
		for i := range count {
			pawns[min(i+1-min(i+1, shape.pawns[0]), 1)] |= bitboard.Of(square(squares >> (6 * i)))
		}
		if (pawns[0]|pawns[1]).Count() != int(count) || pawns[0]&barred[0]|pawns[1]&barred[1] != 0 {
			continue
		}
		if number, found := numbers[pawns]; found {
			ps.numbers[squares] = number
			continue
		}
		number := uint32(len(ps.pawns)) << 1
		numbers[[2]set{flipFiles.set(pawns[0]), flipFiles.set(pawns[1])}] = number | uint32(flipFiles)
		numbers[pawns], ps.numbers[squares], ps.pawns = number, number, append(ps.pawns, pawns)
	}
	return ps
}

// stepsLeft returns how many more times some pawns can move ahead.
func stepsLeft(pawns [2]set) (steps int) {
	for rest := pawns[0]; rest != 0; rest = rest.Rest() {
		steps += 7 - int(rest.First()>>3)
	}
	for rest := pawns[1]; rest != 0; rest = rest.Rest() {
		steps += int(rest.First() >> 3)
	}
	return steps
}

// planeSize is the entries of a plane: 64 times White's king's square, plus Black's.
const planeSize = 64 * 64

// index numbers the planes of an ending: by the slice of its pawns, the side to move, and then the
// pieces' squares, the last piece's being the most significant. Only a zeroing move leaves a slice.
// Without pawns there is one slice, and the last piece is kept in the triangle.
type index struct {
	ending Ending
	slices *pawnSlices
	pieces []man
	// inTriangle is set if the last piece is kept there.
	inTriangle bool
	// planes is the number in a slice with one side to move.
	planes int
}

func newIndex(e Ending, slices *pawnSlices) index {
	x := index{ending: e, slices: slices}
	for role := chess.Knight; role <= chess.Queen; role++ {
		for color := range chess.Color(2) {
			for range e.armies[color].men[role] {
				x.pieces = append(x.pieces, man{role: role, color: color})
			}
		}
	}
	x.planes = 1 << (6 * len(x.pieces))
	x.inTriangle = e.pawns() == 0 && e.men() > 0
	if x.inTriangle {
		x.planes = x.planes / 64 * triangle.Count()
	}
	return x
}

func (x *index) sliceSize() int { return 2 * x.planes * planeSize }
func (x *index) size() int      { return len(x.slices.pawns) * x.sliceSize() }

// locate returns the number of the plane that holds a placement, and the symmetry that takes the placement there.
func (x *index) locate(p *placement) (plane int, y symmetry) {
	men := p.men()
	pawns := men[:len(men)-len(x.pieces)]
	pieces := men[len(men)-len(x.pieces):]
	if x.inTriangle {
		y = intoTriangle(pieces[len(pieces)-1].square)
		return int(p.side)*x.planes + x.planeOf(pieces, y), y
	}
	squares := 0
	for i, m := range pawns {
		squares |= int(m.square) << (6 * i)
	}
	number := int(x.slices.numbers[squares])
	y = symmetry(number) & flipFiles
	return (number&^1+int(p.side))*x.planes + x.planeOf(pieces, y), y
}

// planeOf numbers the pieces' squares, after a symmetry that leaves them as they are stored.
func (x *index) planeOf(pieces []man, y symmetry) (plane int) {
	for i, m := range pieces {
		digit := int(y.square(m.square))
		if x.inTriangle && i == len(pieces)-1 {
			digit = (triangle & (bitboard.Of(square(digit)) - 1)).Count()
		}
		plane |= digit << (6 * i)
	}
	return plane
}

// placement is the reverse of locate. Its men may share squares.
func (x *index) placement(plane int) placement {
	p := placement{ending: x.ending, side: chess.Color(plane / x.planes & 1)}
	for color, pawns := range x.slices.pawns[plane/x.planes/2] {
		for ; pawns != 0; pawns = pawns.Rest() {
			p.insert(man{chess.Pawn, chess.Color(color), pawns.First()})
		}
	}
	for i, m := range x.pieces {
		m.square = square(plane%x.planes>>(6*i)) & 63
		if x.inTriangle && i == len(x.pieces)-1 {
			rest := triangle
			for range m.square {
				rest = rest.Rest()
			}
			m.square = rest.First()
		}
		p.insert(m)
	}
	return p
}

// images returns how many placements a stored one stands for.
func (x *index) images(p *placement) int64 {
	switch men := p.men(); {
	case x.inTriangle && isOnDiagonal(men[len(men)-1].square):
		return 4
	case x.inTriangle:
		return 8
	}
	plane, _ := x.locate(p)
	if pawns := x.slices.pawns[plane/x.planes/2]; pawns == [2]set{flipFiles.set(pawns[0]), flipFiles.set(pawns[1])} {
		return 1
	}
	return 2
}
