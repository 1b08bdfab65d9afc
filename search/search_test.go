package search_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search"
)

var chess = engine.Rules{Variant: "chess"}

func newEngine(t testing.TB, options search.Options) *search.Engine {
	t.Helper()
	e, err := search.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.Close)
	return e
}

func TestEveryMateIsFoundAtItsExactDistance(t *testing.T) {
	e := newEngine(t, search.Options{})
	for _, w := range append(testutil.Wins(t, "cubic-mates.epd"), testutil.Wins(t, "rubiks-wins.epd")...) {
		g := testutil.Game(t, engine.Rules{}, w.FEN)
		for _, limit := range []int{w.Moves, w.Moves + 2} {
			r := e.Search(t.Context(), g, search.Limits{Mate: limit}, nil)
			if moves, _ := r.Lines[0].Score.Mate(); moves != w.Moves || !slices.Contains(w.Best, strings.TrimRight(g.SAN(r.Best()), "+#")) {
				t.Errorf("%s, mate %d: %s %s, want #%d by %v", w.FEN, limit, g.SAN(r.Best()), r.Lines[0].Score, w.Moves, w.Best)
			}
		}
	}
}

func TestMateSearchEndsWhenThereIsNoMate(t *testing.T) {
	r := newEngine(t, search.Options{}).Search(t.Context(), testutil.Game(t, chess, ""), search.Limits{Mate: 2}, nil)
	if _, isMate := r.Lines[0].Score.Mate(); isMate || r.Best() == engine.NoMove {
		t.Fatalf("%+v", r)
	}
}

func TestAForcedMoveGetsAShortSearch(t *testing.T) {
	g := testutil.Game(t, chess, "r6k/5Npp/8/8/2Q5/8/6PP/7K b - - 0 1")
	r := newEngine(t, search.Options{}).Search(t.Context(), g, search.Limits{Clock: &search.Clock{Remaining: time.Hour}, Nodes: 1e6}, nil)
	if r.Depth < 6 || r.Nodes > 50000 {
		t.Errorf("depth %d in %d nodes", r.Depth, r.Nodes)
	}
}

func TestEveryReportedLineIsLegal(t *testing.T) {
	e := newEngine(t, search.Options{HashMB: 1, Threads: 2, MultiPV: 3})
	testutil.Check(t, func(rt *rapid.T) {
		g := testutil.RandomGame(rt)
		var reports []search.Result
		final := e.Search(t.Context(), g, search.Limits{Nodes: rapid.Uint64Range(1, 20000).Draw(rt, "nodes")}, func(r search.Result) { reports = append(reports, r) })
		if (final.Best() == engine.NoMove) != (len(g.LegalMoves()) == 0) || reports[len(reports)-1].Best() != final.Best() {
			rt.Fatalf("%s: best move %s", g.FEN(), g.UCI(final.Best()))
		}
		for _, r := range append(reports, final) {
			for _, line := range r.Lines {
				if legal := g.UCILine(line.Moves); len(legal) != len(line.Moves) {
					rt.Fatalf("%s: a line is legal only as far as %v", g.FEN(), legal)
				}
			}
		}
	})
}

func TestTheSearchDoesNotAllocate(t *testing.T) {
	for _, v := range engine.Variants() {
		e, g := newEngine(t, search.Options{}), testutil.Game(t, engine.Rules{Variant: v.Name}, "")
		allocations := func(nodes uint64) float64 {
			return testing.AllocsPerRun(3, func() { e.Search(context.Background(), g, search.Limits{Nodes: nodes}, nil) })
		}
		const runtimeNoise = 4
		if few, many := allocations(100), allocations(100000); many > few+runtimeNoise {
			t.Errorf("%s: %v allocations for 100 nodes, and %v for 100,000", v.Name, few, many)
		}
	}
}

func TestTwoEnginesInOneProcessRepeatEachOther(t *testing.T) {
	var (
		results [2]search.Result
		group   sync.WaitGroup
	)
	for i := range results {
		e, g := newEngine(t, search.Options{}), testutil.Game(t, engine.Rules{}, "", "e4", "d5", "exd5", "Qxd5")
		// What one has searched before makes no difference once it is cleared.
		e.Search(t.Context(), g, search.Limits{Depth: 1 + 6*i}, nil)
		e.Clear()
		group.Go(func() { results[i] = e.Search(t.Context(), g, search.Limits{Depth: 9}, nil) })
	}
	group.Wait()
	if a, b := results[0], results[1]; a.Nodes != b.Nodes || !slices.Equal(a.Lines[0].Moves, b.Lines[0].Moves) {
		t.Fatalf("%+v\n%+v", a, b)
	}
}

func TestDrawsAreSeen(t *testing.T) {
	for name, c := range map[string]struct{ fen, moves string }{
		"perpetual check":     {"6k1/6p1/8/7Q/8/8/rq4PP/1r3N1K w - - 0 1", ""},
		"the fifty-move rule": {"8/8/8/4k3/8/8/8/1Q2K3 w - - 98 90", ""},
		"a third repetition":  {"4k3/8/8/8/8/8/8/Q3K3 w - - 0 1", "Qa2 Kd8 Qa1 Ke8 Qa2 Kd8 Qa1"},
	} {
		g := testutil.Game(t, chess, c.fen, strings.Fields(c.moves)...)
		if r := newEngine(t, search.Options{}).Search(t.Context(), g, search.Limits{Depth: 10}, nil); r.Lines[0].Score != 0 {
			t.Errorf("%s: %s %s", name, r.Lines[0].Score, g.NumberedLine(r.Lines[0].Moves))
		}
	}
}

func TestQuiescenceSeesAMatingRotation(t *testing.T) {
	// Taking the queen allows e8(R) mate, one ply past the horizon.
	g := testutil.Game(t, engine.Rules{}, "r3P1k1/5ppp/8/8/8/8/Q5PP/5R1K[R] b - - 0 1")
	if r := newEngine(t, search.Options{}).Search(t.Context(), g, search.Limits{Depth: 1}, nil); g.SAN(r.Best()) == "Rxa2" {
		t.Fatalf("%s %s", g.SAN(r.Best()), r.Lines[0].Score)
	}
}

func TestMultiPVAndSearchMoves(t *testing.T) {
	g := testutil.Game(t, chess, "")
	wanted := g.LegalMoves()[:3]
	r := newEngine(t, search.Options{MultiPV: 5}).Search(t.Context(), g, search.Limits{Depth: 7, Moves: wanted}, nil)
	var firsts []engine.Move
	for i, line := range r.Lines {
		if firsts = append(firsts, line.Moves[0]); i > 0 && line.Score > r.Lines[i-1].Score {
			t.Errorf("line %d is out of order", i+1)
		}
	}
	slices.Sort(firsts)
	if slices.Sort(wanted); !slices.Equal(firsts, wanted) {
		t.Errorf("first moves %v, want %v", firsts, wanted)
	}
}

func TestAMoveComesEvenWithNoTime(t *testing.T) {
	g := testutil.Game(t, engine.Rules{}, "Q1QQ2nk/5Qpp/1Q5Q/4Q3/QQ4Q1/3Q4/Q4Q2/K1Q4Q[] w - - 0 1")
	e := newEngine(t, search.Options{})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, r := range []search.Result{
		e.Search(t.Context(), g, search.Limits{Clock: &search.Clock{Remaining: -time.Second}}, nil),
		e.Search(t.Context(), g, search.Limits{MoveTime: 1}, nil),
		e.Search(cancelled, g, search.Limits{Infinite: true}, nil),
	} {
		if !slices.Contains(g.LegalMoves(), r.Best()) {
			t.Errorf("%+v", r)
		}
	}
}

func TestBadOptionsLeaveTheEngineWorking(t *testing.T) {
	e := newEngine(t, search.Options{})
	for _, bad := range []search.Options{
		{HashMB: search.MaxHashMB}, {Threads: -1}, {MultiPV: 257},
		{Tuning: map[string]int{"Nonsense": 1}}, {Tuning: map[string]int{"RazorDepth": 1000}},
	} {
		if err := e.Configure(bad); err == nil {
			t.Errorf("%+v was accepted", bad)
		}
		if r := e.Search(t.Context(), testutil.Game(t, chess, ""), search.Limits{Depth: 3}, nil); r.Depth != 3 {
			t.Errorf("after %+v: %+v", bad, r)
		}
	}
}
