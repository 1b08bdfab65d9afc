package chesstables

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search/tablebase/internal/driver"
)

var tableDir = flag.String("tables", "", "check the tables in this folder, not a few freshly built ones")

func parse(t testing.TB, cubic bool, names ...string) (endings []Ending) {
	t.Helper()
	for _, name := range names {
		e, err := ParseEnding(name, cubic)
		if err != nil {
			t.Fatal(err)
		}
		endings = append(endings, e)
	}
	return endings
}

func newSolver(t testing.TB, dir string, cubic bool) *Tables {
	t.Helper()
	ts, err := New(dir, cubic)
	if err != nil {
		t.Fatal(err)
	}
	return ts
}

func load(t testing.TB, dir string, cubic bool) *Tables {
	t.Helper()
	entries, _ := os.ReadDir(dir)
	var files []string
	for _, entry := range entries {
		if forCubic, forChess := GamesOf(entry.Name()); cubic && forCubic || !cubic && forChess {
			files = append(files, entry.Name())
		}
	}
	ts := newSolver(t, dir, cubic)
	if opened, err := driver.Load(ts, files); opened == 0 || err != nil {
		t.Fatalf("no tables in %s: %v", dir, err)
	}
	return ts
}

func buildInto(t testing.TB, dir string, cubic bool, threads int, names ...string) {
	t.Helper()
	var files []string
	for _, e := range parse(t, cubic, names...) {
		files = append(files, new(e.stored()).fileName())
	}
	if err := driver.Build(t.Context(), newSolver(t, dir, cubic), dir, files, driver.Work{Threads: threads}); err != nil {
		t.Fatal(err)
	}
}

func build(t testing.TB, cubic bool, names ...string) *Tables {
	t.Helper()
	dir := t.TempDir()
	buildInto(t, dir, cubic, 2, names...)
	return load(t, dir, cubic)
}

// The Cubic endings have captures en passant and into a stock, and two pawns to rotate to one face.
func tablesToCheck(t testing.TB, cubic bool) *Tables {
	t.Helper()
	switch {
	case *tableDir != "":
		return load(t, *tableDir, cubic)
	case cubic:
		return build(t, cubic, "KP+RvKP", "KPP+NNvK", "KP+QRBNvK")
	}
	return build(t, cubic, "KPvK")
}

func openCubic(t testing.TB, fen string) *chess.Board {
	t.Helper()
	board, _, err := chess.NewBoard(fen, chess.Rules{Cubic: true})
	if err != nil {
		t.Fatal(err)
	}
	return board
}

// randomBoard returns a legal position of an ending, for either colour, with any stocks of its class.
func randomBoard(random *rand.Rand, e Ending, cubic bool) *chess.Board {
	if e.cubic = cubic; random.IntN(2) == 0 {
		e = e.swapped()
	}
	for color := range e.armies {
		for a, role := &e.armies[color], chess.Knight; cubic && role <= chess.Queen; role++ {
			if a.stock[role] == a.men[chess.Pawn] {
				a.stock[role] += uint8(random.IntN(3))
			}
		}
	}
	for {
		p, squares := placement{ending: e, side: chess.Color(random.IntN(2))}, random.Perm(64)
		for color, a := range e.armies {
			for role, count := range a.men {
				for range count {
					p.insert(man{chess.Role(role), chess.Color(color), square(squares[2+p.count])})
				}
			}
		}
		if board, _, err := chess.NewBoard(p.fen(square(squares[0]), square(squares[1])), chess.Rules{Cubic: cubic}); err == nil {
			return board
		}
	}
}

func lookup(t testing.TB, ts *Tables, board game.Board) dtz.Value {
	t.Helper()
	v, err := ts.Lookup(board)
	if err != nil {
		t.Fatalf("%s: %v", board.FEN(), err)
	}
	return v
}

// mustBeBestMove checks a position's value against those after its moves, and so on through each
// position with a right to capture en passant.
func mustBeBestMove(t *testing.T, ts *Tables, board *chess.Board) {
	best, have := dtz.GameOver, lookup(t, ts, board)
	if _, reason := board.Ending(); reason == "stalemate" {
		best = dtz.Draw
	}
	parent, _ := ts.Probe(board)
	progresses := false
	for _, m := range new(game.List).Legal(board) {
		zeroes := board.Make(m.Move()).HalfmoveClock == 0
		if v := lookup(t, ts, board).Before(zeroes); v.Rank() > best.Rank() {
			best = v
		}
		child, known := ts.Probe(board)
		progresses = progresses || !known || child.WDL < 0 && child.Distance < parent.Distance
		if board.Position().EnPassant() != 0 {
			mustBeBestMove(t, ts, board)
		}
		board.Unmake()
	}
	if have != best || parent.Distance > game.MaxDistance || have.IsWin() && have.Plies()%2 == 1 && !progresses {
		t.Fatalf("%s: %d at distance %d, want %d", board.FEN(), have, parent.Distance, best)
	}
}

// The build and Verify share a generator of moves, and see only classes of stock. This uses the
// game's own rules, and whole stocks.
func TestEachEntryIsItsBestMove(t *testing.T) {
	for _, cubic := range []bool{true, false} {
		ts, random := tablesToCheck(t, cubic), rand.New(rand.NewPCG(1, 2))
		for _, e := range sorted(ts.tables) {
			for range 3000 {
				mustBeBestMove(t, ts, randomBoard(random, e, cubic))
			}
		}
		if !cubic || *tableDir != "" {
			continue
		}
		if _, err := ts.Verify(t.Context(), driver.Work{Threads: 2}); err != nil {
			t.Error(err)
		}
		// Here b4 may be the only way to save the pawn, and is no way at all.
		before := placementOf(openCubic(t, "7k/8/8/8/2p5/8/1P6/7K[R] w").Position())
		for kings := range planeSize {
			if board, _, err := chess.NewBoard(before.fen(square(kings/64), square(kings%64)), chess.Rules{Cubic: true}); err == nil && board.Position().Occupied().Count() == 4 {
				mustBeBestMove(t, ts, board)
			}
		}
		// White draws against Black's stock only by taking the pawn as it passes.
		for fen, want := range map[string]int{"7k/8/8/3pP3/8/8/8/K7[r] w - d6": 0, "7k/8/8/3pP3/8/8/8/K7[r] w - -": -1} {
			if v := lookup(t, ts, openCubic(t, fen)); v.WDL() != want {
				t.Errorf("%s: %d", fen, v)
			}
		}
	}
}

// A position and its class have the same moves, which lead to the same classes. By induction they
// have the same tree of play, and so the same value.
func TestAStockPlaysAsItsClassDoes(t *testing.T) {
	successors := func(board *chess.Board) (all []string) {
		for _, m := range new(game.List).Legal(board) {
			clock := board.Make(m.Move()).HalfmoveClock
			p := placementOf(board.Position())
			all = append(all, fmt.Sprint(board.UCI(m.Move()), clock, p.fen(board.Position().King(chess.White), board.Position().King(chess.Black))))
			board.Unmake()
		}
		slices.Sort(all)
		return all
	}
	// White has from no pawns to three, and can capture each role or lose a pawn.
	for _, men := range []string{"7k/8/8/8/8/8/1r6/K7", "7k/8/8/8/8/1q1n4/2P5/4K3", "7k/8/8/8/8/1r1b4/2P5/7K", "7k/8/8/8/8/1r6/P1P5/7K", "7k/8/8/8/8/1p6/P1P5/7K", "7k/6PP/8/8/8/8/2P5/7K"} {
		for number := range 5 * 5 * 5 * 5 {
			stock := (&counts{0, 0, uint8(number % 5), uint8(number / 5 % 5), uint8(number / 25 % 5), uint8(number / 125)}).String()
			for _, side := range []string{"w", "b"} {
				whole, _, err := chess.NewBoard(fmt.Sprintf("%s[%s%s] %s", men, stock, strings.ToLower(stock), side), chess.Rules{Cubic: true})
				if err != nil {
					continue // The other side is in check.
				}
				p := placementOf(whole.Position())
				class := openCubic(t, p.fen(whole.Position().King(chess.White), whole.Position().King(chess.Black)))
				if have, want := successors(class), successors(whole); !slices.Equal(have, want) {
					t.Fatalf("%s leads to %q, but its class to %q", whole.FEN(), want, have)
				}
			}
		}
	}
}

func TestEveryClassOfStockHasATable(t *testing.T) {
	// Without pawns: 1 + 4 + 10 + 10. With one: 16 stocks, alone or with one of 4 pieces on either side.
	// With two: 81 stocks on one side, or an unordered pair of 16.
	for cubic, want := range map[bool]int{true: 25 + 16*9 + 81 + 16*17/2, false: 25 + 9 + 2} {
		if endings, err := Endings(cubic, 4); len(endings) != want {
			t.Errorf("cubic %v: %d endings (%v), want %d", cubic, len(endings), err, want)
		}
	}
}

func TestAStalemateWithACaptureEnPassantMustMakeIt(t *testing.T) {
	for _, c := range []struct{ entry, after, want dtz.Value }{
		{stalemate, dtz.WinIn(9), dtz.LossIn(1)}, {dtz.Draw, dtz.WinIn(9), dtz.Draw}, {dtz.GameOver, stalemate, dtz.Draw},
		{dtz.LossIn(4), dtz.WinIn(9), dtz.LossIn(4)}, {dtz.WinIn(5), dtz.LossIn(8), dtz.WinIn(1)},
	} {
		if have := withCapture(c.entry, c.after); have != c.want {
			t.Errorf("%+v: %d", c, have)
		}
	}
}

func TestASymmetryMovesASetAsItMovesItsSquares(t *testing.T) {
	for y := range symmetry(8) {
		for s := range square(64) {
			if y.set(bitboard.Of(s)) != bitboard.Of(y.square(s)) || y.inverse().square(y.square(s)) != s {
				t.Fatalf("symmetry %d, square %d", y, s)
			}
		}
	}
}

func TestVerifyFindsOneWrongEntry(t *testing.T) {
	ts := build(t, false, "KRvK")
	rook := ts.tables[parse(t, false, "KRvK")[0]]
	content := make([]byte, rook.size())
	for offset := 0; offset < len(content); offset += planeSize {
		if err := rook.file.Read(content[offset:][:planeSize], offset); err != nil {
			t.Fatal(err)
		}
	}
	content[64*20+63] += 2 // The rook is on a1, and the kings on e3 and h8.
	dir := build(t, false, "KvK").dir
	wrong := format.New(filepath.Join(dir, "KRvK.ctb"), len(content), ts.cache)
	if wrong.Put(0, content); wrong.Write() != nil {
		t.Fatal("it cannot be written")
	}
	if _, err := load(t, dir, false).Verify(t.Context(), driver.Work{Threads: 1}); err == nil || !strings.Contains(err.Error(), "KRvK.ctb: the entry of") {
		t.Errorf("error %v", err)
	}
}

func TestTheBytesDependOnNeitherThreadsNorEarlierRuns(t *testing.T) {
	whole, resumed := build(t, true, "KP+QRvK", "KP+NvK").dir, t.TempDir()
	for threads, names := range [][]string{{"KRvK"}, {"KP+NvK"}, {}, {"KP+QRvK"}} {
		buildInto(t, resumed, true, threads, names...)
	}
	files, _ := os.ReadDir(whole)
	for _, file := range files {
		want, err1 := os.ReadFile(filepath.Join(whole, file.Name()))
		have, err2 := os.ReadFile(filepath.Join(resumed, file.Name()))
		if err := cmp.Or(err1, err2); err != nil || !bytes.Equal(have, want) || len(files) != 6 {
			t.Errorf("%s, one of %d, differs (%v)", file.Name(), len(files), err)
		}
	}
}

func TestAnEndingsNameIsReadOrRefusedWithItsReason(t *testing.T) {
	for name, want := range map[string]string{
		"krpvkr": "KRPvKR", "KPR+NQQvKP+n": "KRP+QNvKP+N", "KQ+RvK": "KQvK", "KP+vK": "KPvK", "KvKPP+RRRB": "KvKPP+RRB",
		"": "write each side as K", "RPvKR": "write each", "KKvK": "write each", "KP+PvK": "write each", "KvKvK": "write each", "KRPvKRP": "at most 5 men",
	} {
		e, err := ParseEnding(name, true)
		if err == nil && e.String() != want || err != nil && (want[0] == 'K' || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: %s (%v), want %s", name, &e, err, want)
		}
	}
	if _, err := ParseEnding("KP+QvK", false); err == nil || !strings.Contains(err.Error(), "only Cubic Chess") {
		t.Errorf("error %v", err)
	}
}

func FuzzParseEnding(f *testing.F) {
	f.Add("KPP+QQRvKP+n", true)
	f.Add("krpvkr", false)
	f.Fuzz(func(t *testing.T, name string, cubic bool) {
		e, err := ParseEnding(name, cubic)
		if err != nil {
			return
		}
		if again, ok := parseFileName(new(e.stored()).fileName()); !ok || again != e.stored() || e.men() > maxMen {
			t.Errorf("%s is read back as %s", &e, &again)
		}
	})
}
