package search_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/syzygy"
	"github.com/cubist-engine/cubist/search/tablebase"
)

var syzygyGames = flag.Int("syzygy-games", 40, "the won endings, and the drawn ones, to play with Syzygy")

func openSyzygy(t *testing.T, dir string) *syzygy.Tablebase {
	t.Helper()
	tb, err := syzygy.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = tb.Close() })
	return tb
}

func publicSyzygy(t *testing.T) *syzygy.Tablebase { return openSyzygy(t, testutil.Public(t, "syzygy")) }

func playOut(t *testing.T, e *search.Engine, g *engine.Game, depth int) engine.Outcome {
	t.Helper()
	for !g.Outcome().Over() {
		if err := g.Make(e.Search(t.Context(), g, search.Limits{Depth: depth}, nil).Best()); err != nil {
			t.Fatal(err)
		}
	}
	return g.Outcome()
}

func TestSyzygyWinsAreWonAndDrawsHeld(t *testing.T) {
	tb, random := publicSyzygy(t), rand.New(rand.NewPCG(1, 2))
	names, _ := filepath.Glob(filepath.Join(testutil.Public(t, "syzygy"), "?????.rtbw"))
	e := newEngine(t, search.Options{HashMB: 1, Syzygy: tb})
	for left := (map[syzygy.WDL]int{syzygy.Win: *syzygyGames, syzygy.Draw: *syzygyGames}); left[syzygy.Win]+left[syzygy.Draw] > 0; {
		g := testutil.RandomEnding(random, engine.Rules{Variant: "chess"}, strings.TrimSuffix(filepath.Base(names[random.IntN(len(names))]), ".rtbw"))
		result, err := tb.ProbeWDL(g)
		if err != nil {
			t.Fatal(err)
		}
		if left[result] == 0 || g.Outcome().Over() {
			continue
		}
		left[result]--
		want := map[syzygy.WDL]engine.Result{syzygy.Win: engine.LossFor(1 - g.Turn()), syzygy.Draw: engine.Draw}[result]
		if got := playOut(t, e, g, 1+random.IntN(5)); got.Result != want {
			t.Fatalf("%s is a %s, but: %s after %v", g.StartFEN(), result, got, g.UCIMoves())
		}
	}
}

// This win takes 53 plies.
const bishopAndKnight = "8/2K5/4B3/3N4/8/8/4k3/8 b - - "

func TestSyzygyWinsWithFewPliesToSpare(t *testing.T) {
	e := newEngine(t, search.Options{HashMB: 1, Syzygy: publicSyzygy(t)})
	for _, variant := range []string{"chess", "cubic"} {
		if got := playOut(t, e, testutil.Game(t, engine.Rules{Variant: variant}, bishopAndKnight+"46 60"), 1); got.Result != engine.WhiteWins {
			t.Errorf("%s: %s", variant, got)
		}
	}
}

func TestBothKindsOfTablebaseAtOnce(t *testing.T) {
	rules, dir := engine.Rules{Variant: "chess"}, t.TempDir()
	if err := tablebase.BuildEnding(t.Context(), dir, testutil.Game(t, rules, ""), "KRvK", tablebase.Work{}); err != nil {
		t.Fatal(err)
	}
	own, err := tablebase.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	e := newEngine(t, search.Options{HashMB: 1, Syzygy: publicSyzygy(t), Tablebase: own})
	// Only Cubist's own tables carry a line on beyond its depth.
	for fen, ownAnswer := range map[string]bool{"8/8/8/3k4/8/8/8/KR6 w - - 0 1": true, "8/8/8/3k4/8/8/8/KRb5 w - - 0 1": false, "7k/8/8/3r4/8/8/3Q4/K5n1 w - - 0 1": false} {
		g := testutil.Game(t, rules, fen)
		if r := e.Search(t.Context(), g, search.Limits{Depth: 3}, nil); verdictOf(r.Lines[0].Score) != "win" || len(r.Lines[0].Moves) > 20 != ownAnswer {
			t.Errorf("%s: %s at depth %d", fen, r.Lines[0].Score, r.Depth)
		}
		if got := playOut(t, e, g, 3); got.Result != engine.WhiteWins {
			t.Errorf("%s: %s", fen, got)
		}
	}
}

func TestSyzygyScores(t *testing.T) {
	tb := publicSyzygy(t)
	const fiveMen, rookPawn = "7k/8/8/3r4/8/8/3Q4/K5n1 w - - 0 1", "k7/8/8/8/8/P7/8/K1B5 w - - 0 1"
	for name, c := range map[string]struct {
		variant, fen string
		options      search.Options
		want         string
	}{
		"a loss":                {"chess", bishopAndKnight + "0 60", search.Options{}, "loss"},
		"saved by the clock":    {"chess", bishopAndKnight + "50 60", search.Options{}, "draw"},
		"without the rule":      {"chess", bishopAndKnight + "50 60", search.Options{SyzygyCursedWins: true}, "loss"},
		"the wrong bishop":      {"chess", rookPawn, search.Options{}, "draw"},
		"a mate is still found": {"chess", "7k/8/5K2/8/8/8/8/RR6 w - - 0 1", search.Options{}, "#2"},
		"a way in":              {"chess", fiveMen, search.Options{}, "win"},
		"with threads":          {"chess", fiveMen, search.Options{Threads: 3}, "win"},
		"in Cubic":              {"cubic", fiveMen, search.Options{}, "win"},
		"over the limit":        {"chess", bishopAndKnight + "0 60", search.Options{SyzygyProbeLimit: 3}, "no hits"},
		"too shallow":           {"chess", fiveMen, search.Options{SyzygyProbeDepth: 9}, "no hits"},
		"Cubic pawns":           {"cubic", "k7/8/8/8/8/P7/P7/K7 w - - 0 1", search.Options{}, "no hits"},
		"a castling right":      {"chess", "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1", search.Options{}, "no hits"},
	} {
		c.options.Syzygy, c.options.HashMB = tb, 1
		depth := 5
		if c.want == "no hits" {
			depth = 2
		}
		r := newEngine(t, c.options).Search(t.Context(), testutil.Game(t, engine.Rules{Variant: c.variant}, c.fen), search.Limits{Depth: depth}, nil)
		if got := verdictOf(r.Lines[0].Score); got != c.want && (c.want != "no hits" || r.TableHits > 0) {
			t.Errorf("%s: %s with %d hits, want %s", name, got, r.TableHits, c.want)
		}
	}
}

func verdictOf(score search.Score) string {
	switch _, isMate := score.Mate(); {
	case isMate:
	case max(score, -score) <= 5: // A cursed win is a draw too.
		return "draw"
	case score > 25000:
		return "win"
	case score < -25000:
		return "loss"
	}
	return score.String()
}

func TestSyzygyGivesEveryLineItsResult(t *testing.T) {
	tb, random := publicSyzygy(t), rand.New(rand.NewPCG(3, 4))
	e := newEngine(t, search.Options{HashMB: 1, Syzygy: tb, MultiPV: 100})
	for range 40 {
		g := testutil.RandomEnding(random, engine.Rules{Variant: "chess"}, "KRvKP")
		lines := e.Search(t.Context(), g, search.Limits{Depth: 3}, nil).Lines
		if len(lines) != len(g.LegalMoves()) || !slices.IsSortedFunc(lines, func(a, b search.Line) int { return int(b.Score - a.Score) }) {
			t.Fatalf("%s: %v", g.FEN(), lines)
		}
		for _, line := range lines {
			_ = g.Make(line.Moves[0])
			reply, err := tb.ProbeWDL(g)
			if g.Undo(); err != nil || int(-reply/2) != int(line.Score/25000) || reply == syzygy.Draw && line.Score != 0 {
				t.Fatalf("%s: %s scores %s, and leaves a %s; %v", g.FEN(), g.SAN(line.Moves[0]), line.Score, reply, err)
			}
		}
	}
}

func TestSyzygyWithoutDTZKeepsTheResult(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"KPvK.rtbw", "KQvK.rtbw", "KRvK.rtbw"} {
		data, err := os.ReadFile(filepath.Join(testutil.Public(t, "syzygy"), name))
		if err != nil || os.WriteFile(filepath.Join(dir, name), data, 0o600) != nil {
			t.Fatal(name, err)
		}
	}
	tb, random := openSyzygy(t, dir), rand.New(rand.NewPCG(5, 6))
	e := newEngine(t, search.Options{HashMB: 1, Syzygy: tb})
	for range 300 {
		g := testutil.RandomEnding(random, engine.Rules{Variant: "chess"}, "KPvK")
		before, _ := tb.ProbeWDL(g)
		line := e.Search(t.Context(), g, search.Limits{Depth: 1}, nil).Lines[0]
		_ = g.Make(line.Moves[0])
		if after, err := tb.ProbeWDL(g); err != nil || after != -before || int(line.Score/25000) != int(before/2) {
			t.Fatalf("%s is a %s, but scores %s, and %v leaves a %s; %v", g.StartFEN(), before, line.Score, g.UCIMoves(), after, err)
		}
	}
}

func TestTablesNeitherHideNorLengthenAMate(t *testing.T) {
	rules, dir := engine.Rules{Variant: "chess"}, t.TempDir()
	for _, ending := range []string{"KRvK", "KQvK"} {
		if err := tablebase.BuildEnding(t.Context(), dir, testutil.Game(t, rules, ""), ending, tablebase.Work{}); err != nil {
			t.Fatal(err)
		}
	}
	own, err := tablebase.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	plain := newEngine(t, search.Options{HashMB: 1})
	withTables := []*search.Engine{newEngine(t, search.Options{HashMB: 1, Syzygy: publicSyzygy(t)}), newEngine(t, search.Options{HashMB: 1, Tablebase: own})}
	games := []*engine.Game{testutil.Game(t, rules, "k6r/8/1K5Q/1R6/8/8/8/8 w"), testutil.Game(t, rules, "k7/8/2K5/8/8/8/8/7R w")}
	random, mates := rand.New(rand.NewPCG(7, 8)), 0
	for i := range 2000 {
		games = append(games, testutil.RandomEnding(random, rules, []string{"KQRvKR", "KRRvKN", "KQvK", "KQvKN", "KQQvKP"}[i%5]))
	}
	for _, g := range games {
		plain.Clear()
		want := plain.Search(t.Context(), g, search.Limits{Depth: 6}, nil).Lines[0].Score
		if moves, isMate := want.Mate(); !isMate || moves < 1 || moves > 3 {
			continue
		}
		mates++
		for i, e := range withTables {
			e.Clear()
			// Pruning makes it luck whether a mate is found at just its own depth, with tables or without.
			if got := e.Search(t.Context(), g, search.Limits{Depth: 12}, nil).Lines[0].Score; got < want {
				t.Errorf("%s is %s, but with tables %d it is %s", g.FEN(), want, i, got)
			}
		}
	}
	if mates < 50 {
		t.Errorf("only %d positions had a mate", mates)
	}
}

func TestSyzygyClaimsNothingOnTheRoundingBoundary(t *testing.T) {
	e := newEngine(t, search.Options{HashMB: 1, Syzygy: publicSyzygy(t)})
	lineAt := func(clock string) search.Line {
		return e.Search(t.Context(), testutil.Game(t, engine.Rules{Variant: "chess"}, "8/1N6/8/8/8/k7/B5K1/8 w - - "+clock+" 80"), search.Limits{Depth: 3}, nil).Lines[0]
	}
	won, unsure, cursed := lineAt("46"), lineAt("48"), lineAt("50")
	if !won.ByTables || !won.Score.IsProved() || won.TablePlies != 52 {
		t.Errorf("with plies to spare: %+v", won)
	}
	if unsure.ByTables || unsure.Score.IsProved() || unsure.Moves[0] != won.Moves[0] {
		t.Errorf("with none: %+v", unsure)
	}
	if !cursed.ByTables || cursed.Score <= 0 || cursed.Score > 10 {
		t.Errorf("with too few: %+v", cursed)
	}
}
