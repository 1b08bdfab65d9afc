// Package features is the contract between a game and the NNUE: a position as
// planes of 64 inputs, and each input's row of weights.
//
// A stored network means nothing under other inputs or rows. To change them, add
// a layout with a new name.
package features

import (
	"math/bits"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Features is a position as inputs. Input number 64*plane+bit is on if that bit is set.
type Features struct {
	// Planes are White's and Black's in turn.
	Planes []bitboard.Set
	// Key is the position's, and ParentKey that of the one that led to it.
	Key, ParentKey uint64
	// Ply is the number of moves that the board has made.
	Ply int
	// Perspectives holds White's and Black's places in Layout.Perspectives.
	Perspectives       [2]uint8
	Side, OutputBucket uint8
	// Endgame is set where the variant's own knowledge may have to correct a network.
	Endgame bool
}

// Layout is one way in which a game's positions become inputs.
type Layout struct {
	// Name is stored in a network's file.
	Name                        string
	Planes, Rows, OutputBuckets int
	// Perspectives gives each input its row as one side sees it. There is one for
	// each side, mirroring and king bucket, 256 at most. White's are even.
	Perspectives [][]uint32
	// BaseRows, if there are king buckets, gives each row the first bucket's row for its input.
	// The trainer uses it as a factoriser: the rows of all buckets also learn through one that they share.
	BaseRows []uint32
	// Neighbours, if the layout has any, pairs the rows whose inputs differ only by one step on the board.
	// The trainer draws the weights of each pair together. It is a function so that play need not make the list.
	Neighbours func(*Layout) [][2]int
	// Extends names the older layouts whose rows are the first of this one's. A network
	// of theirs can be the start of a network of this one.
	Extends []string
	// Read fills in features whose Planes have the layout's length.
	Read func(game.Board, *Features)
}

// New returns empty features for the layout.
func (l *Layout) New() Features { return Features{Planes: make([]bitboard.Set, l.Planes)} }

// SetPerspectives makes a row for each input, and some perspectives. Each sees its
// own side's planes first, and place says where it sees each bit of a side's plane.
func (l *Layout) SetPerspectives(count int, place func(perspective, plane int, bit uint8) uint8) {
	l.Rows, l.Perspectives = 64*l.Planes, make([][]uint32, count)
	for p := range l.Perspectives {
		l.Perspectives[p] = make([]uint32, l.Rows)
		for input := range l.Rows {
			plane := input / 64
			l.Perspectives[p][input] = uint32(64*(plane^p&1)) + uint32(place(p, plane/2, uint8(input%64)))
		}
	}
}

// WithKingBuckets returns a layout that has the rows of its first planes once for each
// bucket. Perspective p of this one, in bucket b, is p+b*len(l.Perspectives) there.
func (l *Layout) WithKingBuckets(name string, buckets, planes int) *Layout {
	wide := &Layout{Name: name, Planes: l.Planes, Rows: l.Rows + (buckets-1)*64*planes, OutputBuckets: l.OutputBuckets, Extends: append([]string{l.Name}, l.Extends...)}
	wide.BaseRows = make([]uint32, wide.Rows)
	for bucket := range buckets {
		for _, base := range l.Perspectives {
			rows := make([]uint32, len(base))
			for input, row := range base {
				rows[input] = row
				if bucket > 0 && int(row) < 64*planes {
					rows[input] += uint32(l.Rows + (bucket-1)*64*planes)
				}
				wide.BaseRows[rows[input]] = row
			}
			wide.Perspectives = append(wide.Perspectives, rows)
		}
	}
	return wide
}

// Flag returns a plane with one bit set if a set has any square.
func Flag(bit int, squares bitboard.Set) bitboard.Set {
	return bitboard.Set(bitboard.Some(squares)) << (bit & 63)
}

// OneHot returns a plane with one bit set, of those from first on, for a count up to a limit.
func OneHot(first, count, limit int) bitboard.Set { return 1 << ((first + min(count, limit)) & 63) }

// Thermometer returns a plane with as many bits set as a count, from first on, up to a limit.
func Thermometer(first, count, limit int) bitboard.Set {
	return (1<<(min(count, limit)&63) - 1) << (first & 63)
}

// Flags is a plane that is built up a bit at a time.
type Flags uint64

// Push moves the bits up, and sets the lowest if a set has any square. That is two additions.
func (f Flags) Push(squares bitboard.Set) Flags {
	_, some := bits.Add64(uint64(squares), 1<<64-1, 0)
	sum, _ := bits.Add64(uint64(f), uint64(f), some)
	return Flags(sum)
}

// Offsets returns, for each perspective, where each input's row starts among weights that have rows of some width.
func (l *Layout) Offsets(width int) (all [][]uint32) {
	for _, rows := range l.Perspectives {
		offsets := make([]uint32, len(rows))
		for input, row := range rows {
			offsets[input] = row * uint32(width)
		}
		all = append(all, offsets)
	}
	return all
}
