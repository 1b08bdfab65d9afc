package solve_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search/solve"
	"github.com/cubist-engine/cubist/search/solve/internal/prover"
	"github.com/cubist-engine/cubist/search/tablebase"
)

var supplemented = filepath.Join("internal", "prover", "testdata", "supplement")

func TestAStoredSupplementIsVerifiedAndPlayedBy(t *testing.T) {
	if verified, err := solve.Verify(t.Context(), supplemented, solve.Options{}); err != nil || verified[0].Result() != engine.Draw || verified[0].Regions.Results[0].Supplement.Held != 40 {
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
				board, _ := g.Snapshot(0)
				if moves = set.SafeMoves(board); moves == nil {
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
	proof, _, _ := prover.LoadProof(path)
	honest := proof.Proved[0].Supplement
	verify := func(fens []string) error {
		proof.Proved[0].Supplement = fens
		_ = proof.Save(path)
		_, err := solve.Verify(t.Context(), dir, solve.Options{})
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
	claim := prover.Claim{Defenders: 4, Attackers: 4, Region: prover.Region{Away: 2}}
	if err := (&prover.Proof{Board: "4x5", FEN: g.FEN(), Failed: []prover.Claim{claim}}).Save(filepath.Join(dir, "4x5.proof")); err != nil {
		t.Fatal(err)
	}
	if report, err := solve.Solve(t.Context(), g, solve.Options{MemoryMB: 32, Region: "2,0,0,0", Proof: dir}); err != nil || report.Result() != engine.Draw {
		t.Errorf("%+v (%v)", report, err)
	}
}

func TestAProofWithoutASupplementGetsOneWhenItIsRunAgain(t *testing.T) {
	dir, g := t.TempDir(), testutil.Game(t, smallBoard, "")
	if err := os.CopyFS(dir, os.DirFS(supplemented)); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, "4x5.proof")
	proof, _, _ := prover.LoadProof(path)
	proof.Proved[0].Supplement = nil
	_ = proof.Save(path)
	for range 2 {
		report, err := solve.Solve(t.Context(), g, solve.Options{MemoryMB: 32, Region: "2,0,0,0", Proof: dir})
		if verified, verifyErr := solve.Verify(t.Context(), dir, solve.Options{}); err != nil || verifyErr != nil || report.Result() != engine.Draw ||
			verified[0].Regions.Results[0].Supplement != report.Regions.Results[0].Supplement {
			t.Fatalf("%+v (%v), verified as %+v (%v)", report.Regions, err, verified, verifyErr)
		}
	}
}
