package solve_test

import (
	"cmp"
	"context"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/solve"
	"github.com/cubist-engine/cubist/search/solve/internal/prover"
	"github.com/cubist-engine/cubist/search/tablebase"
)

var smallBoard = engine.Rules{Variant: "rubiks", Board: "4x5"}

func TestNoRegionHoldsForASideThatLoses(t *testing.T) {
	g := testutil.Game(t, engine.Rules{Variant: "rubiks", Board: "4x5", ForcedJumps: true}, "")
	report, err := solve.Solve(t.Context(), g, solve.Options{MemoryMB: 32, Region: "4,2,1,1"})
	if err != nil || report.Answers != [2]solve.Answer{solve.Unknown, solve.CannotWin} || len(report.Regions.SafeMoves) != 1 || g.SAN(report.Move) != "b2-c3" {
		t.Fatalf("%+v (%v)", report, err)
	}
	// That is the only move that wins.
	if others := report.Regions.NonWinningMoves; len(others) != len(g.LegalMoves())-1 || slices.Contains(others, report.Move) {
		t.Errorf("%v are said not to win", others)
	}
}

func TestSidesThatSeeTheBoardDifferentlyEachGetTheirOwnSets(t *testing.T) {
	dir := t.TempDir()
	report, err := solve.Solve(t.Context(), testutil.Game(t, usual, "1k1k1/5/5/5/5/K1K2 w"), solve.Options{MemoryMB: 32, Region: "2,1,0,0", Proof: dir})
	if err != nil || report.Result() != engine.Draw || len(report.Regions.Results) != 2 || report.Regions.Results[1].Defender != engine.Black {
		t.Fatalf("%+v (%v)", report.Regions, err)
	}
	if verified, err := solve.Verify(t.Context(), dir, solve.Options{}); err != nil || verified[0].Result() != engine.Draw {
		t.Errorf("%+v (%v)", verified, err)
	}
}

func TestTheVerifierBelievesNothingInTheRecord(t *testing.T) {
	dir, grid := t.TempDir(), checkers.NewGrid(4, 5, false)
	if _, err := solve.Solve(t.Context(), testutil.Game(t, smallBoard, ""), solve.Options{MemoryMB: 32, Region: "2,1,0,0", Proof: dir}); err != nil {
		t.Fatal(err)
	}
	path := prover.ProofPath(dir, &grid)
	honest, _, _ := prover.LoadProof(path)
	for want, forge := range map[string]func(*prover.Proof){
		"is not inside the sets":         func(p *prover.Proof) { p.FEN = "m1m1/1m1m/4/1M1M/M1M1 w" },
		"is not the set that was proved": func(p *prover.Proof) { p.Proved[0].Slices[1].Held++ },
		"record of region":               func(p *prover.Proof) { p.Proved[0].Slices = nil },
		"out of range":                   func(p *prover.Proof) { p.Proved[0].Defender = 7 },
		"is not on 4x5":                  func(p *prover.Proof) { p.FEN = "" },
	} {
		proof, _, _ := prover.LoadProof(path)
		forge(proof)
		_ = proof.Save(path)
		if _, err := solve.Verify(t.Context(), dir, solve.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q: %v", want, err)
		}
		_ = honest.Save(path)
	}
	// Until the verifier has passed every slice, nothing plays by them.
	honest.Proved[0].Verified--
	_ = honest.Save(path)
	if _, err := tablebase.Open(dir); err == nil {
		t.Error("an unverified proof was opened")
	}
}

func TestTheSearchForAWinEndsWhereAProofHolds(t *testing.T) {
	set, err := tablebase.Open(filepath.Join("internal", "prover", "testdata", "v2"))
	if err != nil {
		t.Fatal(err)
	}
	// The first round of the graph comes before any region, and settles the first question.
	var first *solve.Report
	known := set.Known(testutil.Game(t, smallBoard, ""))
	options := solve.Options{MemoryMB: 8, Known: known, Checkpoint: filepath.Join(t.TempDir(), "work"), Progress: func(r solve.Report) { first = cmp.Or(first, &r) }}
	report, err := solve.Solve(t.Context(), testutil.Game(t, smallBoard, ""), options)
	if err != nil || report.Result() != engine.Draw || first.Answers[engine.White] != solve.CannotWin || first.Regions != nil {
		t.Errorf("%+v, then %+v (%v)", first, report, err)
	}
	options.Known = solve.Known{}
	if _, err := solve.Solve(t.Context(), testutil.Game(t, smallBoard, ""), options); err == nil || !strings.Contains(err.Error(), "needs the proof") {
		t.Errorf("it went on without the proof: %v", err)
	}
	// A checkpoint made without a proof goes on with one, and the other first moves are still found to lose.
	for _, move := range []string{"b2c3", "d2c3"} {
		g := testutil.Game(t, smallBoard, "", move)
		stopped, stop := context.WithCancel(t.Context())
		options := solve.Options{MemoryMB: 8, Checkpoint: filepath.Join(t.TempDir(), "work"), Progress: func(solve.Report) { stop() }}
		_, firstErr := solve.Solve(stopped, g, options)
		options.Known, options.Progress = known, nil
		if report, err := solve.Solve(t.Context(), g, options); firstErr != nil || err != nil || report.Result() != engine.BlackWins {
			t.Errorf("%s: %+v (%v, %v)", move, report, firstErr, err)
		}
	}
}

func TestWithAProofTheShallowestSearchNeverLosesAndStillWins(t *testing.T) {
	set, err := tablebase.Open(filepath.Join("internal", "prover", "testdata", "v2"))
	if err != nil {
		t.Fatal(err)
	}
	player := func(options search.Options, depth int) func(*engine.Game) engine.Move {
		options.HashMB = 1
		e, _ := search.New(options)
		t.Cleanup(e.Close)
		return func(g *engine.Game) engine.Move {
			return e.Search(t.Context(), g, search.Limits{Depth: depth}, nil).Best()
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	anyMove := func(g *engine.Game) engine.Move { return g.LegalMoves()[random.IntN(len(g.LegalMoves()))] }
	score := func(first, second func(*engine.Game) engine.Move) (wins, losses int) {
		for i := range 12 {
			g, side := testutil.Game(t, smallBoard, ""), engine.Color(i%2)
			for !g.Outcome().Over() {
				mover := second
				if g.Turn() == side {
					mover = first
				} else if random.IntN(12) == 0 {
					mover = anyMove
				}
				_ = g.Make(mover(g))
			}
			if result := g.Outcome().Result; result == engine.LossFor(side) {
				losses++
			} else if result != engine.Draw {
				wins++
			}
		}
		return wins, losses
	}
	strong := player(search.Options{}, 9)
	_, without := score(player(search.Options{}, 1), strong)
	_, with := score(player(search.Options{Tablebase: set}, 1), strong)
	wins, losses := score(player(search.Options{Tablebase: set}, 9), anyMove)
	if without == 0 || with+losses > 0 || wins < 9 {
		t.Errorf("at depth 1 it lost %d games without the proof and %d with it; against random moves it won %d and lost %d", without, with, wins, losses)
	}
}
