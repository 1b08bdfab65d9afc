// Package checkers is the bitboard core of Rubik's Checkers Challenge, shared by
// its rules, its evaluation and its tablebases.
//
// Only dark squares are numbered: (9*rank+file)/2. That leaves an unused number
// between every two ranks, so a diagonal step is a shift by 4 or 5 that can never
// wrap around the edge.
package checkers

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Set is a set of dark squares.
type Set = bitboard.Set

// Square is the number of a dark square, below Squares.
type Square = uint8

// The limits of a grid.
const (
	MinSize = 4
	MaxSize = 8
	Squares = 36
)

// At returns the dark square on a file and rank, both counted from 0.
func At(file, rank int) Square { return Square((9*rank + file) / 2) }

// Place returns a square's file and rank.
func Place(s Square) (file, rank int) { return game.DarkSquare(s) }

// Grid is a size of board together with a rule for jumps.
type Grid struct {
	Files, Ranks int
	ForcedJumps  bool
	// Playable is every dark square, and Home each side's first rank.
	Playable Set
	Home     [2]Set
	// Inner is the squares off the edge. Only a piece on one of them can be jumped.
	Inner Set
}

// NewGrid returns a grid whose sides are from MinSize to MaxSize.
func NewGrid(files, ranks int, forcedJumps bool) Grid {
	g := Grid{Files: files, Ranks: ranks, ForcedJumps: forcedJumps}
	for rank := range ranks {
		g.Playable |= g.Rank(rank)
	}
	g.Inner = Exposed(g.Playable, g.Playable)
	g.Home = [2]Set{g.Rank(0), g.Rank(ranks - 1)}
	return g
}

// DefaultSize is the size of the published game's board.
const DefaultSize = "8x5"

// ParseGrid reads a size such as 8x6, files first. Empty is the usual size.
func ParseGrid(size string, forcedJumps bool) (Grid, error) {
	text := strings.NewReplacer("X", "x", "×", "x").Replace(cmp.Or(size, DefaultSize))
	inRange := func(digit byte) bool { return digit >= '0'+MinSize && digit <= '0'+MaxSize }
	if len(text) != 3 || text[1] != 'x' || !inRange(text[0]) || !inRange(text[2]) {
		return Grid{}, fmt.Errorf("board %s is not a size from 4x4 to 8x8", game.Quote(size))
	}
	return NewGrid(int(text[0]-'0'), int(text[2]-'0'), forcedJumps), nil
}

// Size returns the size as ParseGrid reads it.
func (g *Grid) Size() string { return fmt.Sprintf("%dx%d", g.Files, g.Ranks) }

// FileName returns what the names of the grid's tables and proofs start with: for example, 8x5 or 5x6-forced.
func (g *Grid) FileName() string {
	if g.ForcedJumps {
		return g.Size() + "-forced"
	}
	return g.Size()
}

// String names the grid for people.
func (g *Grid) String() string {
	if g.ForcedJumps {
		return g.Size() + " with forced jumps"
	}
	return g.Size() + " with optional jumps"
}

// Rank returns the dark squares of a rank.
func (g *Grid) Rank(rank int) (squares Set) {
	for file := rank % 2; file < g.Files; file += 2 {
		squares |= bitboard.Of(At(file, rank))
	}
	return squares
}

// Start returns the position with two ranks of kings a side, White to move.
func (g *Grid) Start() State {
	own, foe := g.Rank(0)|g.Rank(1), g.Rank(g.Ranks-1)|g.Rank(g.Ranks-2)
	return State{Own: own, Foe: foe, Kings: own | foe}
}

// Up returns the squares one diagonal step from a set's, towards the
// last rank. They may be off the grid.
func Up(squares Set) Set { return squares<<4 | squares<<5 }

// Down is the reverse of Up.
func Down(squares Set) Set { return squares>>4 | squares>>5 }

// Homeward returns the squares one step nearer a side's home rank.
func Homeward(side uint8, squares Set) Set {
	if side == 0 {
		return Down(squares)
	}
	return Up(squares)
}

// Leaps returns where a jump from a set over one of another would land.
func Leaps(from, over Set) Set {
	return (from<<4&over)<<4 | (from<<5&over)<<5 | (from>>4&over)>>4 | (from>>5&over)>>5
}

// Exposed returns the squares that lie between one of a set and an empty one:
// whatever stands there can be jumped.
func Exposed(jumpers, empty Set) Set {
	return jumpers<<4&(empty>>4) | jumpers<<5&(empty>>5) | jumpers>>4&(empty<<4) | jumpers>>5&(empty<<5)
}

// ExchangeColours returns the same position with White and Black changing places, if the grid looks alike from both ends.
func (g *Grid) ExchangeColours(s State) (_ State, ok bool) {
	turned := func(squares Set) (image Set) {
		for ; squares != 0; squares = squares.Rest() {
			file, rank := Place(squares.First())
			if g.Ranks%2 == 0 {
				file = g.Files - 1 - file
			}
			image |= bitboard.Of(At(file, g.Ranks-1-rank))
		}
		return image
	}
	return State{turned(s.Own), turned(s.Foe), turned(s.Kings), s.Side ^ 1}, g.Ranks%2 == 1 || g.Files%2 == 0
}
