package rubikstables

import (
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/dtz"
)

// Tables holds the solved endings of one grid. It is a driver.Solver.
type Tables struct {
	dir        string
	Grid       checkers.Grid
	symmetry   symmetry
	placements [MaxPieces + 1]*placements
	// tables is indexed by the side to move, its pieces and the opponent's.
	tables [2][MaxPieces][MaxPieces]*table
	// Cardinality is the greatest number of pieces in any table.
	Cardinality int
}

// New returns the solver of a grid for a folder, with no table open yet.
func New(dir string, grid checkers.Grid) *Tables {
	return &Tables{dir: dir, Grid: grid, symmetry: findSymmetry(&grid)}
}

func (ts *Tables) addAll(endings []Ending) (tables []*table) {
	for _, e := range endings {
		tables = append(tables, ts.add(e))
	}
	return tables
}

// add makes an ending's table, with no values yet.
func (ts *Tables) add(e Ending) *table {
	if ts.placements[e.pieces()] == nil {
		ts.placements[e.pieces()] = newPlacements(&ts.Grid, &ts.symmetry, e.pieces())
	}
	t := newTable(e, &ts.symmetry, ts.placements[e.pieces()])
	ts.tables[e.Side][e.Own][e.Foe], ts.Cardinality = t, max(ts.Cardinality, e.pieces())
	if ts.symmetry.colours {
		ts.tables[1][e.Own][e.Foe] = t
	}
	return t
}

func (ts *Tables) tableOf(s checkers.State) *table {
	own, foe := s.Own.Count(), s.Foe.Count()
	if own >= MaxPieces || foe >= MaxPieces {
		return nil
	}
	return ts.tables[s.Side&1][own][foe]
}

// Value returns a state's value, if it is known. One in a damaged block is not.
func (ts *Tables) Value(s checkers.State) (v dtz.Value, known bool) {
	if s.Own == 0 {
		return dtz.LossIn(0), true
	}
	t := ts.tableOf(s)
	if t == nil {
		return dtz.Draw, false
	}
	if t.file != nil {
		entry, err := t.file.At(t.index(s))
		return dtz.Value(entry), err == nil
	}
	return t.values[t.index(s)], true
}

// all returns the tables by the mover's pieces and then the other side's, White's first.
func (ts *Tables) all() (tables []*table) {
	for side := range uint8(2) {
		for _, row := range &ts.tables[side] {
			for _, t := range row {
				if t != nil && t.Side == side {
					tables = append(tables, t)
				}
			}
		}
	}
	return tables
}

// group returns the endings that lead to each other without a capture, and so
// are solved together.
func (ts *Tables) group(more, fewer int) []Ending {
	group := []Ending{{more, fewer, 0}}
	if more != fewer {
		group = append(group, Ending{fewer, more, 0})
	}
	if !ts.symmetry.colours {
		for _, e := range group {
			group = append(group, Ending{e.Own, e.Foe, 1})
		}
	}
	return group
}

// Positions returns how many positions an ending has, with no symmetry removed.
func (ts *Tables) Positions(e Ending) float64 {
	return float64(binomial[ts.Grid.Playable.Count()][e.pieces()]) * float64(binomial[e.pieces()][e.Own]) * float64(int(1)<<e.pieces())
}

// entries estimates a table's size without making it.
func (ts *Tables) entries(e Ending) float64 {
	const mirroredFraction = 0.52 // a half, and the placements that are their own image
	if ts.symmetry.mirrored[0] != nil {
		return ts.Positions(e) * mirroredFraction
	}
	return ts.Positions(e)
}
