package syzygy_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search/syzygy"
)

func withFourMen(t *testing.T, dir string) *syzygy.Tablebase {
	return open(t, dir+string(os.PathListSeparator)+testutil.Public(t, "syzygy"))
}

// bestDTZ works out a position's distance from those after its moves, in an ending without pawns.
func bestDTZ(tb *syzygy.Tablebase, g *engine.Game) (dtz int) {
	const draw = 1000 // Wins rank above it, the faster the higher, and losses below it.
	bestRank := 0
	for _, m := range g.LegalMoves() {
		_ = g.Make(m)
		_, reply, _ := tb.ProbeDTZ(g)
		sign := max(min(-reply, 1), -1)
		plies := -reply + sign
		if g.HalfmoveClock() == 0 || g.Outcome().Over() {
			plies = sign
		}
		g.Undo()
		if rank := draw + sign*draw - plies; rank > bestRank {
			bestRank, dtz = rank, plies
		}
	}
	return dtz
}

func TestFiveMenAgreeWithTheirBestMoves(t *testing.T) {
	tb, random := withFourMen(t, testutil.Public(t, "syzygy5")), rand.New(rand.NewPCG(1, 2))
	seen := map[syzygy.WDL]int{}
	for i := 0; seen[syzygy.CursedWin] < 5 || seen[syzygy.BlessedLoss] < 2; i++ {
		g := testutil.RandomEnding(random, chess, []string{"KNNNvK", "KBNvKN"}[min(i%50, 1)])
		result, dtz, err := tb.ProbeDTZ(g)
		isCursed := result == syzygy.CursedWin || result == syzygy.BlessedLoss
		if err != nil || isCursed != (max(dtz, -dtz) > 100) || i > 1e6 {
			t.Fatalf("%s: %s in %d; %v", g.FEN(), result, dtz, err)
		}
		if seen[result]++; seen[result] > 200 {
			continue
		}
		if best := bestDTZ(tb, g); best*dtz < 0 || (best == 0) != (dtz == 0) || max(dtz-best, best-dtz) > 1 {
			t.Fatalf("%s: %s in %d, but its best move gives %d", g.FEN(), result, dtz, best)
		}
	}
	if warnings := tb.Warnings(); len(seen) != 5 || warnings != nil {
		t.Error(seen, warnings)
	}
}

func TestOneChangedBitRulesALargeFileOut(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(testutil.Public(t, "syzygy5"), "KBNvKN.rtbw"))
	if err != nil {
		t.Fatal(err)
	}
	data[len(data)/2] ^= 1
	dir := t.TempDir()
	write(t, dir, "KBNvKN.rtbw", data)
	tb := withFourMen(t, dir)
	_, err = tb.ProbeWDL(testutil.Game(t, chess, "7n/8/8/3k4/8/8/8/KBN5 w - - 0 1"))
	if warnings := fmt.Sprint(tb.Warnings()); err == nil || !strings.Contains(warnings, "KBNvKN.rtbw is not used: its checksum is wrong") {
		t.Errorf("%v; %s", err, warnings)
	}
}
