package solve

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search/internal/region"
	"github.com/cubist-engine/cubist/search/internal/regioncheck"
	"github.com/cubist-engine/cubist/search/tablebase"
)

var supplemented = filepath.Join("..", "internal", "region", "testdata", "supplement")

func provedSets(t *testing.T, grid *checkers.Grid, defender uint8, r region.Region) *region.Sets {
	t.Helper()
	sets, err := region.NewSets(grid, region.Claim{Defender: defender, Defenders: 4, Attackers: 4, Region: r})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sets.Free)
	if finished, err := sets.Prove(t.Context(), region.Work{Threads: 2}); !finished {
		t.Fatal(err)
	}
	return sets
}

func TestASupplementIsClosedAndHoldsNothingThatIsLost(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for defender, forced := range []bool{false, true} {
		grid, defender := checkers.NewGrid(4, 5, forced), uint8(defender)
		sets := provedSets(t, &grid, defender, region.Region{Away: 1, Men: 1, Loss: 3})
		wholeGame := provedSets(t, &grid, defender, region.Region{Away: 4, Men: 4, Loss: 3, Deficit: 3})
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
		check := regioncheck.Sets{Grid: &grid, Defender: defender, Contains: sets.Contains}
		listed := sets.Supplement()
		if _, err := check.Check(t.Context(), regioncheck.List(listed), 2, func(int64) {}); err != nil {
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
	sets, start := provedSets(t, &grid, 0, region.Region{Away: 2}), grid.Start().AfterNullMove()
	for _, positions := range []int{5, 5000} {
		if err := supplement(t.Context(), &grid, sets, []checkers.State{start}, positions*bytesPerPosition, func(float64) {}); err != nil || sets.Contains(start) != (positions > 5) {
			t.Errorf("with room for %d, it is held: %v (%v)", positions, sets.Contains(start), err)
		}
	}
}

func TestAStoredSupplementIsVerifiedAndPlayedBy(t *testing.T) {
	if verified, err := Verify(t.Context(), supplemented, Options{}); err != nil || verified[0].Result() != engine.Draw || verified[0].Regions.Results[0].Supplement.Held != 40 {
		t.Fatalf("%+v (%v)", verified, err)
	}
	set, err := tablebase.Open(supplemented)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 40 {
		for g := testutil.Game(t, smallBoard, ""); !g.Outcome().Over(); {
			moves := g.LegalMoves()
			if g.Turn() == engine.Color(i%2) {
				if moves = set.SafeMoves(g); moves == nil {
					t.Fatalf("no move holds in %s", g.FEN())
				}
			}
			_ = g.Make(moves[random.IntN(len(moves))])
		}
	}
}

func TestAWrongSupplementFailsTheVerifier(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(supplemented)); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, "4x5.proof")
	proof, _, _ := region.LoadProof(path)
	honest := proof.Proved[0].Supplement
	verify := func(fens []string) error {
		proof.Proved[0].Supplement = fens
		_ = proof.Save(path)
		_, err := Verify(t.Context(), dir, Options{})
		return err
	}
	for fen, want := range map[string]string{
		"k1k1/1k1k/2K1/3K/K1K1 b":  "the supplement leads to",
		"k1k1/1k1k/4/1K1K/K1K1 w":  "with the attacker to move",
		"k1k1k/1k1k1/5/5/K1K1K b":  "is not on 4x5",
		"k1k1/1k1k/4/1K1K/K1K1x b": `position "k1k1/1k1k/4/1K1K/K1K1x b"`,
	} {
		if err := verify(append(slices.Clone(honest), fen)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", fen, err)
		}
	}
	needed := 0
	for i := range honest {
		if verify(slices.Delete(slices.Clone(honest), i, i+1)) != nil {
			needed++
		}
	}
	// A position that was added early may have got another answer since.
	if needed < len(honest)*3/4 {
		t.Errorf("only %d of %d positions are missed", needed, len(honest))
	}
}

func TestARegionThatIsAskedForIsTriedThoughItFailedBefore(t *testing.T) {
	dir, g := t.TempDir(), testutil.Game(t, smallBoard, "")
	claim := region.Claim{Defenders: 4, Attackers: 4, Region: region.Region{Away: 2}}
	if err := (&region.Proof{Board: "4x5", FEN: g.FEN(), Failed: []region.Claim{claim}}).Save(filepath.Join(dir, "4x5.proof")); err != nil {
		t.Fatal(err)
	}
	if report, err := Solve(t.Context(), g, Options{MemoryMB: 32, Region: "2,0,0,0", Proof: dir}); err != nil || report.Result() != engine.Draw {
		t.Errorf("%+v (%v)", report, err)
	}
}

func TestAProofWithoutASupplementGetsOneWhenItIsRunAgain(t *testing.T) {
	dir, g := t.TempDir(), testutil.Game(t, smallBoard, "")
	if err := os.CopyFS(dir, os.DirFS(supplemented)); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, "4x5.proof")
	proof, _, _ := region.LoadProof(path)
	proof.Proved[0].Supplement = nil
	_ = proof.Save(path)
	for range 2 {
		report, err := Solve(t.Context(), g, Options{MemoryMB: 32, Region: "2,0,0,0", Proof: dir})
		if verified, verifyErr := Verify(t.Context(), dir, Options{}); err != nil || verifyErr != nil || report.Result() != engine.Draw ||
			verified[0].Regions.Results[0].Supplement != report.Regions.Results[0].Supplement {
			t.Fatalf("%+v (%v), verified as %+v (%v)", report.Regions, err, verified, verifyErr)
		}
	}
}
