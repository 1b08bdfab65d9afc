package prover_test

import (
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search/solve/internal/prover"
	"github.com/cubist-engine/cubist/search/tablebase"
)

func TestTheWholeGameAsARegionHoldsWhatTheTablesDoNotLose(t *testing.T) {
	for _, forced := range []bool{false, true} {
		g, dir := testutil.Game(t, engine.Rules{Variant: engine.Rubiks, Board: "4x5", ForcedJumps: forced}, ""), t.TempDir()
		if err := tablebase.Build(t.Context(), dir, g, 6, tablebase.Work{Threads: 2}); err != nil {
			t.Fatal(err)
		}
		set, err := tablebase.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		grid, tables := checkers.NewGrid(4, 5, forced), set.Known(g)
		claim := prover.Claim{Defender: 1, Defenders: 3, Attackers: 3, Region: prover.Region{Away: 8, Men: 8, Loss: 8, Deficit: 8}}
		sets := prover.ProveForTest(t, grid, claim, prover.Work{Threads: 2})
		notLost, savedByTheClock := 0, 0
		prover.EachInRegion(&grid, claim, func(s checkers.State) {
			switch value, known := tables.Probe(s); {
			case !known || value.IsWin() && sets.Contains(s) || value.IsLoss() && !sets.Contains(s):
				t.Fatalf("%v: %+v is %v in the tables", &grid, s, value)
			case sets.Contains(s):
				notLost++
			case !value.IsWin():
				savedByTheClock++
			}
		})
		if savedByTheClock > notLost/50 {
			t.Errorf("%v: %d draws are not held, and %d positions are", &grid, savedByTheClock, notLost)
		}
	}
}
