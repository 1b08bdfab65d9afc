package referee

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search/tablebase"
)

// checkFirstMove plays one move, after which the side to move would crash, and checks how the game ends.
func checkFirstMove(t *testing.T, tables Tablebases, variant, fen, move, want string) {
	t.Helper()
	job := pair(Conditions{Rules: engine.Rules{Variant: variant}, Tablebases: tables}, Opening{FEN: fen})
	first := claim(engine.Unfinished, "", move)
	p := &replayer{replies: first.Replies, fault: player.ErrCrashed}
	r, err := Play(job, [2]Player{p, p})
	if err != nil || !strings.HasPrefix(r.Reason, want) || strings.Contains(want, "tablebase") != (r.Termination == Adjudicated) {
		t.Fatalf("%s, %s: %+v (%v), want %s", fen, move, r, err, want)
	}
	if _, err := r.Recheck(job); err != nil {
		t.Errorf("%s, %s: a second referee says %v", fen, move, err)
	}
}

func TestSyzygyEndsAGameUnderTheFiftyMoveRule(t *testing.T) {
	tables, err := OpenTablebases(engine.Rules{Variant: "chess"}, "", filepath.Dir(testutil.Public(t, "syzygy/KRvK.rtbw")))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][4]string{
		{"chess", "7k/8/8/8/8/8/r7/RK6 w - - 90 80", "a1a2", "White wins by tablebase"},
		{"chess", "7k/8/8/8/8/8/r7/R3K3 b - - 0 80", "a2a1", "Black wins by tablebase"},
		{"chess", "k7/8/8/8/8/8/P7/K7 w - - 0 80", "a2a3", "Draw by tablebase"},
		{"chess", "8/8/8/4k3/8/8/8/RK6 w - - 10 80", "a1a2", "White wins by tablebase"},
		{"chess", "8/8/8/4k3/8/8/8/RK6 w - - 90 80", "a1a2", "Black crashed"},
		{"chess", "7k/6pp/8/8/8/8/P7/RK6 w - - 0 80", "a2a3", "Black crashed"},
		{"cubic", "7k/8/8/8/8/8/r7/RK6[] w - - 0 80", "a1a2", "White wins by tablebase"},
		{"cubic", "7k/8/8/8/8/8/P7/K7[] w - - 0 80", "a2a4", "Black crashed"},
	} {
		checkFirstMove(t, tables, c[0], c[1], c[2], c[3])
	}
}

func TestCubistsTablebasesEndAGame(t *testing.T) {
	rules, dir := engine.Rules{Variant: "rubiks"}, t.TempDir()
	if err := tablebase.Build(t.Context(), dir, testutil.Game(t, rules, ""), 2, tablebase.Work{}); err != nil {
		t.Fatal(err)
	}
	tables, err := OpenTablebases(rules, dir, "")
	if err != nil {
		t.Fatal(err)
	}
	checkFirstMove(t, tables, "rubiks", "8/8/2k5/1M6/8 w - - 0 1", "b2c1", "Draw by tablebase")
	// The man steps next to the king, which will jump it.
	checkFirstMove(t, tables, "rubiks", "8/1K6/8/3m4/8 b - - 0 1", "d2c3", "White wins by tablebase")
	checkFirstMove(t, tables, "rubiks", "k1k5/8/8/8/K7 w - - 0 1", "a1b2", "Black crashed")
	if _, err := OpenTablebases(engine.Rules{Variant: "chess"}, dir, ""); err == nil {
		t.Error("tables of another game were taken")
	}
}
