package region

import (
	"iter"
	"math/bits"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/checkers"
)

// set is a set of squares in a geometry's numbering.
type set = uint32

func count(s set) int  { return bits.OnesCount32(s) }
func first(s set) int  { return bits.TrailingZeros32(s) & 31 }
func lowest(s set) set { return s & -s }

// below returns the place that a square has, or would have, among those of a set.
func below(s, square set) int { return count(s & (square - 1)) }

// subsets yields every subset of a set.
func subsets(s set) iter.Seq[set] {
	return func(yield func(set) bool) {
		for subset := s; yield(subset) && subset != 0; {
			subset = (subset - 1) & s
		}
	}
}

// geometry is a grid as one side sees it, with its home at the bottom. The squares are numbered
// file by file, so a step passes few of them, and seldom changes the order of the pieces.
type geometry struct {
	squares     int
	forcedJumps bool
	// homeRanks is the defender's two ranks. home is its first, and farHome the attacker's.
	homeRanks, home, farHome set
	// farRanks is those beyond the defender's third.
	farRanks set
	// down and up are the squares a step away, toward the defender's home and toward the attacker's.
	down, up [32]set
	// leaps is the squares two steps away.
	leaps [32]set
}

// The game's squares are looked up a third at a time.
const thirdBits, thirdValues = 12, 1 << 12

// view turns the game's squares into a geometry's.
type view struct {
	geometry
	thirds [3][thirdValues]set
	square [32]checkers.Square
}

func newView(grid *checkers.Grid, side uint8) *view {
	v := &view{geometry: geometry{forcedJumps: grid.ForcedJumps}}
	var at [checkers.MaxSize + 4][checkers.MaxSize + 4]set // with a margin of two
	for x := range grid.Files {
		for y := range grid.Ranks {
			if rank := [2]int{y, grid.Ranks - 1 - y}[side]; (x+rank)%2 == 0 {
				at[x+2][y+2], v.square[v.squares] = 1<<v.squares, checkers.At(x, rank)
				v.squares++
			}
		}
	}
	for x := 2; x < grid.Files+2; x++ {
		v.home, v.farHome, v.homeRanks = v.home|at[x][2], v.farHome|at[x][grid.Ranks+1], v.homeRanks|at[x][2]|at[x][3]
		for y := 2; y < grid.Ranks+2; y++ {
			if s := first(at[x][y]); at[x][y] != 0 {
				if y-2 >= 3 {
					v.farRanks |= at[x][y]
				}
				v.down[s], v.up[s] = at[x-1][y-1]|at[x+1][y-1], at[x-1][y+1]|at[x+1][y+1]
				v.leaps[s] = at[x-2][y-2] | at[x+2][y-2] | at[x-2][y+2] | at[x+2][y+2]
			}
		}
	}
	for number, square := range v.square[:v.squares] {
		for part := range thirdValues {
			v.thirds[square/thirdBits][part] |= set(part>>(square%thirdBits)&1) << number
		}
	}
	return v
}

func (v *view) from(s checkers.Set) set {
	return v.thirds[0][s%thirdValues] | v.thirds[1][s/thirdValues%thirdValues] | v.thirds[2][s/thirdValues/thirdValues%thirdValues]
}

func (v *view) to(s set) (squares checkers.Set) {
	for ; s != 0; s &= s - 1 {
		squares |= bitboard.Of(v.square[first(s)])
	}
	return squares
}

// between returns the square that a leap passes over.
func (g *geometry) between(a, b int) set { return (g.down[a] | g.up[a]) & (g.down[b] | g.up[b]) }

// chain is some jumps from a square. path has that, and every square landed on.
type chain struct{ end, over, path set }

// eachChain visits every chain from a square that lands on none of some, whatever there is to jump.
// One may be visited once for each order of its jumps.
func (g *geometry) eachChain(from, occupied set, visit func(chain)) {
	g.extendChain(chain{end: from, path: from}, occupied, visit)
}

func (g *geometry) extendChain(c chain, occupied set, visit func(chain)) {
	for ends := g.leaps[first(c.end)] &^ occupied; ends != 0; ends &= ends - 1 {
		if over := g.between(first(c.end), first(ends)); over&c.over == 0 {
			longer := chain{lowest(ends), c.over | over, c.path | lowest(ends)}
			visit(longer)
			g.extendChain(longer, occupied, visit)
		}
	}
}

// furtherLeaps returns the squares, other than some occupied ones, to which the rule for jumps could force a chain on, over some enemies.
func (g *geometry) furtherLeaps(c chain, enemies, occupied set) (further set) {
	for ends := g.leaps[first(c.end)] &^ occupied; g.forcedJumps && ends != 0; ends &= ends - 1 {
		if g.between(first(c.end), first(ends))&enemies&^c.over != 0 {
			further |= lowest(ends)
		}
	}
	return further
}
