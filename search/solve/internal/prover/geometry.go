package prover

import (
	"iter"
	"math/bits"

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
	*checkers.Numbering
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

// newGeometry returns a grid as a side sees it.
func newGeometry(grid *checkers.Grid, side uint8) geometry {
	// at has each square as a set, by file and by rank from the side's home. Its margin lets a leap off the board find an empty set.
	const margin = 2
	var at [checkers.MaxSize + 2*margin][checkers.MaxSize + 2*margin]set
	var squares []checkers.Square
	for file := range grid.Files {
		for fromHome := range grid.Ranks {
			rank := [2]int{fromHome, grid.Ranks - 1 - fromHome}[side]
			if isDark := (file+rank)%2 == 0; isDark {
				at[file+margin][fromHome+margin] = 1 << len(squares)
				squares = append(squares, checkers.At(file, rank))
			}
		}
	}
	g := geometry{Numbering: checkers.NewNumbering(squares), squares: len(squares), forcedJumps: grid.ForcedJumps}
	for x := margin; x < grid.Files+margin; x++ {
		ranks := at[x][margin:][:grid.Ranks]
		g.home |= ranks[0]
		g.homeRanks |= ranks[0] | ranks[1]
		g.farHome |= ranks[grid.Ranks-1]
		for fromHome, square := range ranks {
			if square == 0 {
				continue
			}
			if fromHome >= firstFarRank {
				g.farRanks |= square
			}
			s, y := first(square), fromHome+margin
			g.down[s] = at[x-1][y-1] | at[x+1][y-1]
			g.up[s] = at[x-1][y+1] | at[x+1][y+1]
			g.leaps[s] = at[x-2][y-2] | at[x+2][y-2] | at[x-2][y+2] | at[x+2][y+2]
		}
	}
	return g
}

// firstFarRank counts from 0 at the defender's home.
const firstFarRank = 3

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
