package chesstables

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/parallel"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search/syzygy"
)

// The tables without pawns are the very files that Cubic Chess uses.
func TestEveryChessVerdictIsSyzygys(t *testing.T) {
	reference, err := syzygy.Open(testutil.Public(t, "syzygy"))
	if err != nil {
		t.Fatal(err)
	}
	ts, random := tablesToCheck(t, false), rand.New(rand.NewPCG(5, 6))
	var entries atomic.Int64
	var distances, rounded int
	for _, e := range sorted(ts.tables) {
		if e.men() == 0 || e.men() > 2 { // The public files have three and four, with the kings.
			continue
		}
		table := ts.tables[e]
		err := parallel.For(t.Context(), runtime.GOMAXPROCS(0), table.size()/planeSize, func() func(int) error {
			r := &planeReader{tables: ts}
			return func(plane int) error {
				if p := table.placement(plane); p.isPossible() {
					return compareVerdicts(r, reference, &p, &entries)
				}
				return nil
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		for range 2000 {
			board := randomBoard(random, e, false)
			v := lookup(t, ts, board)
			_, theirs, err := reference.ProbeDTZ(testutil.Game(t, engine.Rules{Variant: engine.Chess}, board.FEN()))
			// Syzygy may round a distance down by a ply, and gives a mate as 1.
			short := max(v.Plies(), v.WDL()*v.WDL()) - theirs*v.WDL()
			if err != nil || short < 0 || short > 1 {
				t.Fatalf("%s: %d plies, but Syzygy has %d (%v)", board.FEN(), v.Plies(), theirs, err)
			}
			distances, rounded = distances+1, rounded+short
		}
	}
	if t.Logf("%d verdicts agree; so do %d distances, %d of them but for rounding", entries.Load(), distances, rounded); entries.Load() < 400_000 {
		t.Error("too few entries")
	}
}

func compareVerdicts(r *planeReader, reference *syzygy.Tablebase, p *placement, entries *atomic.Int64) error {
	r.read(p)
	for whiteKing := range square(64) {
		entries.Add(int64(r.legal[whiteKing].Count()))
		for legal := r.legal[whiteKing]; legal != 0 && r.err == nil; legal = legal.Rest() {
			g, err := engine.NewGame(engine.Rules{Variant: engine.Chess}, p.fen(whiteKing, legal.First()))
			if err != nil {
				return err
			}
			want, err := reference.ProbeWDL(g)
			if have := valueOf(r.entries.row(whiteKing)[legal.First()]).WDL(); err != nil || have != int(want/syzygy.Win) {
				return fmt.Errorf("%s: %d, but Syzygy has a %s (%w)", g.FEN(), have, want, err)
			}
		}
	}
	return r.err
}
