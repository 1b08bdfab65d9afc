package solve

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/search/solve/internal/prover"
	"github.com/cubist-engine/cubist/search/solve/internal/verifier"
)

func provedSets(t *testing.T, grid *checkers.Grid, defender uint8, r prover.Region) *prover.Sets {
	t.Helper()
	sets, err := prover.NewSets(grid, prover.Claim{Defender: defender, Defenders: 4, Attackers: 4, Region: r})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sets.Free)
	if err := sets.Prove(t.Context(), prover.Work{Threads: 2}); err != nil {
		t.Fatal(err)
	}
	return sets
}

func TestASupplementIsClosedAndHoldsNothingThatIsLost(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for defender, forced := range []bool{false, true} {
		grid, defender := checkers.NewGrid(4, 5, forced), uint8(defender)
		sets := provedSets(t, &grid, defender, prover.Region{Away: 1, Men: 1, Loss: 3})
		wholeGame := provedSets(t, &grid, defender, prover.Region{Away: 4, Men: 4, Loss: 3, Deficit: 3})
		var starts []checkers.State
		for state := grid.Start(); len(starts) < 150; {
			if turns := grid.Legal(state, new(checkers.Turns)); len(turns) == 0 || random.IntN(12) == 0 {
				state = grid.Start()
			} else if state = state.After(turns[random.IntN(len(turns))]); state.Side != defender && state.Own != 0 && !sets.Contains(state) {
				starts = append(starts, state)
			}
		}
		if err := supplement(t.Context(), &grid, sets, starts, 1<<26, func(float64) {}); err != nil {
			t.Fatal(err)
		}
		check := verifier.Sets{Grid: &grid, Defender: defender, Contains: sets.Contains}
		listed := sets.Supplement()
		if _, err := check.Check(t.Context(), verifier.List(listed), 2, func(int64) {}); err != nil {
			t.Errorf("%v: %v", &grid, err)
		}
		if lost := slices.IndexFunc(listed, func(s checkers.State) bool { return !wholeGame.Contains(s) }); lost >= 0 {
			t.Errorf("%v: %s is lost", &grid, grid.FEN(listed[lost]))
		}
		notLost := slices.DeleteFunc(slices.Clone(starts), func(s checkers.State) bool { return !wholeGame.Contains(s) })
		missed := slices.DeleteFunc(slices.Clone(notLost), sets.Contains)
		if len(notLost) == len(starts) || 2*len(missed) >= len(notLost) {
			t.Errorf("%v: %d of %d starts are not lost, and %d of those were missed", &grid, len(notLost), len(starts), len(missed))
		}
	}
}

func TestASupplementNeedsRoom(t *testing.T) {
	grid := checkers.NewGrid(4, 5, false)
	sets, start := provedSets(t, &grid, 0, prover.Region{Away: 2}), grid.Start().AfterNullMove()
	for _, positions := range []int{5, 5000} {
		if err := supplement(t.Context(), &grid, sets, []checkers.State{start}, positions*bytesPerPosition, func(float64) {}); err != nil || sets.Contains(start) != (positions > 5) {
			t.Errorf("with room for %d, it is held: %v (%v)", positions, sets.Contains(start), err)
		}
	}
}
