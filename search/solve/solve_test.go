package solve_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search/solve"
	"github.com/cubist-engine/cubist/search/tablebase"
)

var (
	usual   = engine.Rules{Variant: "rubiks"}
	little  = solve.Options{MemoryMB: 16}
	drawFEN = "k1k1/4/4/4/K1K1 w - - 0 1"
)

func TestProofsAgreeWithRetrogradeAnalysis(t *testing.T) {
	for _, forced := range []bool{false, true} {
		rules, dir := engine.Rules{Variant: "rubiks", ForcedJumps: forced}, t.TempDir()
		start := testutil.Game(t, rules, "1k1k/4/1K2/K1K1 w - - 0 1")
		if err := tablebase.Build(t.Context(), dir, start, 5, tablebase.Work{}); err != nil {
			t.Fatal(err)
		}
		truth, err := tablebase.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		seen := map[tablebase.Result]int{}
		testutil.Check(t, func(rt *rapid.T) {
			g := start.Clone()
			for _, choice := range rapid.SliceOfN(rapid.IntRange(0, 99), 8, 30).Draw(rt, "moves") {
				if legal := g.LegalMoves(); len(legal) > 0 {
					_ = g.Make(legal[choice%len(legal)])
				}
			}
			fields := strings.Fields(g.FEN())
			fields[4] = strconv.Itoa(rapid.OneOf(rapid.Just(0), rapid.IntRange(80, 100), rapid.IntRange(0, 100)).Draw(rt, "clock"))
			g = testutil.Game(t, rules, strings.Join(fields, " "))
			want, moves, _ := truth.Probe(g)
			report, err := solve.Solve(t.Context(), g, little)
			got := map[engine.Result]tablebase.Result{engine.Draw: tablebase.Draw, engine.LossFor(g.Turn()): tablebase.Loss, engine.LossFor(1 - g.Turn()): tablebase.Win}[report.Result()]
			if seen[got]++; err != nil || got != want.Result {
				rt.Fatalf("%s: %+v (%v), want %v", g.FEN(), report, err, want)
			}
			for _, m := range moves {
				if m.Move == report.Move && m.Result != want.Result {
					rt.Fatalf("%s: %s is a %s", g.FEN(), g.SAN(m.Move), m.Result)
				}
			}
		})
		if min(seen[tablebase.Win], seen[tablebase.Draw], seen[tablebase.Loss]) == 0 {
			t.Errorf("results: %v", seen)
		}
	}
}

func TestAWinThatTheClockSpoilsIsADraw(t *testing.T) {
	for clock, want := range map[string]engine.Result{"0": engine.WhiteWins, "99": engine.Draw} {
		if report, err := solve.Solve(t.Context(), testutil.Game(t, usual, "k3/4/2K1/1K2/K3 w - - "+clock+" 1"), little); err != nil || report.Result() != want {
			t.Errorf("clock %s: %+v (%v)", clock, report, err)
		}
	}
}

// At the last clock that allows a win the solver must find the fastest, and one ply later prove the draw.
func TestTheVerdictChangesAtTheExactClock(t *testing.T) {
	for _, forced := range []bool{false, true} {
		rules, dir := engine.Rules{Variant: "rubiks", ForcedJumps: forced}, t.TempDir()
		g, random := testutil.Game(t, rules, drawFEN), rand.New(rand.NewPCG(1, 2))
		if err := tablebase.Build(t.Context(), dir, g, 4, tablebase.Work{}); err != nil {
			t.Fatal(err)
		}
		truth, err := tablebase.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		for decisive := 0; decisive < 25; {
			legal := g.LegalMoves()
			if len(legal) == 0 || len(g.Moves()) > 60 {
				g = testutil.Game(t, rules, drawFEN)
				continue
			}
			_ = g.Make(legal[random.IntN(len(legal))])
			at := func(clock int) *engine.Game {
				return testutil.Game(t, rules, fmt.Sprint(strings.Join(strings.Fields(g.FEN())[:4], " "), " ", clock, " 1"))
			}
			verdict, _, _ := truth.Probe(at(0))
			if verdict.Plies < 2 {
				continue
			}
			decisive++
			win := map[tablebase.Result]engine.Result{tablebase.Loss: engine.LossFor(g.Turn()), tablebase.Win: engine.LossFor(1 - g.Turn())}[verdict.Result]
			for late, want := range []engine.Result{win, engine.Draw} {
				position := at(100 - verdict.Plies + late)
				report, err := solve.Solve(t.Context(), position, little)
				best, moves, _ := truth.Probe(position)
				sound := slices.ContainsFunc(moves, func(m tablebase.MoveVerdict) bool { return m.Move == report.Move && m.Result == best.Result })
				if err != nil || report.Result() != want || !sound && best.Result != tablebase.Loss {
					t.Fatalf("%s: %+v (%v), want %s", position.FEN(), report, err, want)
				}
			}
		}
	}
}

func TestAHighClockDrawsAGameTooBigToSolve(t *testing.T) {
	g := testutil.Game(t, engine.Rules{Variant: engine.Rubiks, ForcedJumps: true}, "k1k1k1k1/1k1k1k1k/8/1K1K1K1K/K1K1K1K1 w - - 97 1")
	if report, err := solve.Solve(t.Context(), g, little); err != nil || report.Result() != engine.Draw || report.Move == engine.NoMove {
		t.Fatalf("%+v (%v)", report, err)
	}
}

func TestWithNoRoomThereIsNoProof(t *testing.T) {
	report, err := solve.Solve(t.Context(), testutil.Game(t, engine.Rules{Variant: engine.Rubiks, ForcedJumps: true}, ""), solve.Options{MemoryMB: 1})
	if err != nil || report.Result() != engine.Unfinished || !strings.Contains(report.Stopped, "1 MB") {
		t.Fatalf("%+v (%v)", report, err)
	}
}

func TestWorkGoesOnFromACheckpoint(t *testing.T) {
	options := little
	options.Checkpoint = filepath.Join(t.TempDir(), "work")
	g := testutil.Game(t, usual, drawFEN)
	ctx, cancel := context.WithCancel(t.Context())
	options.Progress = func(solve.Report) { cancel() }
	first, err := solve.Solve(ctx, g, options)
	if err != nil || first.Result() != engine.Unfinished {
		t.Fatalf("%+v (%v)", first, err)
	}
	options.Progress = nil
	if second, err := solve.Solve(t.Context(), g, options); err != nil || second.Result() != engine.Draw {
		t.Fatalf("%+v (%v)", second, err)
	}
	if _, err := solve.Solve(t.Context(), testutil.Game(t, usual, ""), options); err == nil || !strings.Contains(err.Error(), "another position") {
		t.Fatalf("error: %v", err)
	}
}

// The first release gave up on a win that was too slow for the clock, and saved both questions as asked.
func TestACheckpointThatGaveUpIsTakenFurther(t *testing.T) {
	options := little
	options.Checkpoint = filepath.Join(t.TempDir(), "work")
	saved, err := os.ReadFile("testdata/v1-too-slow.ckpt")
	if err == nil {
		err = os.WriteFile(options.Checkpoint, saved, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	if report, err := solve.Solve(t.Context(), testutil.Game(t, usual, "k3/4/2K1/1K2/K3 w - - 99 1"), options); err != nil || report.Result() != engine.Draw {
		t.Fatalf("%+v (%v)", report, err)
	}
}

func TestAVersion1CheckpointStillOpens(t *testing.T) {
	options := little
	options.Checkpoint = filepath.Join(t.TempDir(), "work")
	saved, err := os.ReadFile("testdata/v1.ckpt")
	if err == nil {
		err = os.WriteFile(options.Checkpoint, saved, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	if report, err := solve.Solve(t.Context(), testutil.Game(t, usual, drawFEN), options); err != nil || report.Result() != engine.Draw {
		t.Fatalf("%+v (%v)", report, err)
	}
}
