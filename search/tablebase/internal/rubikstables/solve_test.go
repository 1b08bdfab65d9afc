package rubikstables

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/search/tablebase/internal/driver"
)

// solved returns the endings of up to 9 pieces in which one side has at most some.
func solved(t *testing.T, grid checkers.Grid, fewer int) *Tables {
	t.Helper()
	ts := New(t.TempDir(), grid)
	for _, group := range ts.buildOrder(9, 8) {
		if group[0].Foe > fewer {
			continue
		}
		var tables []*table
		for _, e := range group {
			tables = append(tables, ts.add(e))
		}
		if err := ts.solve(t.Context(), tables, 3, func(int64) {}); err != nil {
			t.Fatal(err)
		}
	}
	return ts
}

func TestVerifyFindsOneWrongEntry(t *testing.T) {
	ts := solved(t, checkers.NewGrid(4, 4, false), 1)
	values := ts.tables[0][1][7].values
	values[len(values)-1]++
	if _, err := ts.Verify(t.Context(), driver.Work{Threads: 2}); err == nil || !strings.Contains(err.Error(), "4x4-1v7.ctb") {
		t.Errorf("error %v", err)
	}
}

// The build and Verify are both bit-parallel. This checks one state at a time, including endings
// in which the opponent has more pieces than a row has lanes.
func TestEachEntryIsItsBestTurn(t *testing.T) {
	for _, grid := range []checkers.Grid{checkers.NewGrid(4, 5, false), checkers.NewGrid(5, 4, true)} {
		ts, random := solved(t, grid, 2), rand.New(rand.NewPCG(1, 2))
		var turns checkers.Turns
		for _, table := range ts.all() {
			for range 3000 {
				index, best := random.IntN(len(table.values)), dtz.GameOver
				s := table.state(index)
				for _, turn := range grid.Legal(s, &turns) {
					after, _ := ts.Value(s.After(turn))
					if v := after.Before(s.Captures(turn)); v.Rank() > best.Rank() {
						best = v
					}
				}
				if table.values[index] != best {
					t.Fatalf("%v, %+v: %d, want %d", grid, s, table.values[index], best)
				}
			}
		}
		if _, err := ts.Verify(t.Context(), driver.Work{Threads: 2}); err != nil {
			t.Error(err)
		}
	}
}
