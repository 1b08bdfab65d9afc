package syzygy_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search/syzygy"
)

var (
	tables  = flag.String("tables", "", "probe the tables on this path, not the public ones")
	answers = flag.String("answers", "", "check this `file` of known answers, not the public one")

	chess = engine.Rules{Variant: "chess"}
)

func open(t testing.TB, path string) *syzygy.Tablebase {
	t.Helper()
	tb, err := syzygy.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = tb.Close() })
	return tb
}

func publicFile(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(testutil.Public(t, "syzygy"), name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func write(t testing.TB, dir, name string, data []byte) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// folder returns a new folder with copies of some public files.
func folder(t testing.TB, names ...string) string {
	dir := t.TempDir()
	for _, name := range names {
		write(t, dir, name, publicFile(t, name))
	}
	return dir
}

func TestKnownAnswersFromManyGoroutines(t *testing.T) {
	if *tables == "" {
		*tables, *answers = testutil.Public(t, "syzygy"), testutil.Public(t, "syzygy-endings.epd")
	}
	tb := open(t, *tables)
	var probes sync.WaitGroup
	for _, line := range testutil.Lines(t, *answers) {
		fen, rest, _ := strings.Cut(line, " wdl_table ")
		var stored, wdl, dtz int
		if _, err := fmt.Sscanf(rest, "%d; wdl %d; dtz %d;", &stored, &wdl, &dtz); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		g := testutil.Game(t, chess, fen)
		probes.Go(func() {
			quick, _ := tb.ProbeWDL(g)
			if result, plies, err := tb.ProbeDTZ(g); err != nil || int(result) != wdl || quick != result || plies != dtz {
				t.Errorf("%s: %s, %s, DTZ %d, %v", line, quick, result, plies, err)
			}
		})
	}
	probes.Wait()
	if warnings := tb.Warnings(); warnings != nil {
		t.Error(warnings)
	}
}

// A wrong index, map or rounding rule would make a position disagree with its own moves.
func TestEveryEndingAgreesWithItsBestMove(t *testing.T) {
	dir, random := testutil.Public(t, "syzygy"), rand.New(rand.NewPCG(1, 2))
	tb := open(t, dir)
	names, _ := filepath.Glob(filepath.Join(dir, "*.rtbw"))
	if tb.String() != "35 WDL and 35 DTZ files of up to 4 men" || len(names) != 35 {
		t.Fatal(tb, names)
	}
	for i := range 40 * len(names) {
		g := testutil.RandomEnding(random, chess, strings.TrimSuffix(filepath.Base(names[i%len(names)]), ".rtbw"))
		result, dtz, err := tb.ProbeDTZ(g)
		best, bestDTZ := syzygy.Loss-1, 0
		for _, m := range g.LegalMoves() {
			_ = g.Make(m)
			reply, plies, _ := tb.ProbeDTZ(g)
			if plies = -plies - int(reply/2); strings.Fields(g.FEN())[4] == "0" || g.Outcome().Over() {
				plies = int(-reply / 2)
			}
			if g.Undo(); -reply > best || -reply == best && plies < bestDTZ {
				best, bestDTZ = -reply, plies
			}
		}
		if err != nil || result != best || max(dtz-bestDTZ, bestDTZ-dtz) > 1 {
			t.Fatalf("%s: %s in %d, but its best move gives %s in %d; %v", g.FEN(), result, dtz, best, bestDTZ, err)
		}
	}
}

func TestSpecialPositions(t *testing.T) {
	tb := open(t, testutil.Public(t, "syzygy"))
	for _, c := range []struct{ variant, fen, want string }{
		{"chess", "8/8/8/8/pP6/8/8/K6k b - b3 0 1", "draw 0"},
		{"chess", "7K/8/8/8/pP6/8/8/7k b - b3 0 1", "win 1"},
		{"chess", "1k6/8/4K3/1pP5/8/8/8/8 w - b6 0 1", "win 3"},
		{"chess", "k7/1Q6/1K6/8/8/8/8/8 b - - 0 1", "loss -1"},
		{"chess", "k7/2Q5/1K6/8/8/8/8/8 b - - 0 1", "draw 0"},
		{"chess", "k7/2Q5/1K6/8/8/8/8/8 w - - 0 1", "win 1"},
		{"chess", "k7/8/1K6/8/8/8/8/8 w - - 0 1", "draw 0"},
		{"cubic", "8/2K5/4B3/3N4/8/8/4k3/8[Qq] b - - 0 1", "loss -53"},
		{"cubic", "8/2K5/4P3/8/8/8/4k3/8[] b - - 0 1", "pawns promote"},
		{"chess", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "castling right"},
		{"chess", "4k3/3rb3/8/8/8/8/8/4K2Q w - - 0 1", "no usable KRBvKQ.rtbw"},
		{"chess", "", "more than 7 men"},
		{"rubiks", "", "for chess"},
	} {
		result, dtz, err := tb.ProbeDTZ(testutil.Game(t, engine.Rules{Variant: c.variant}, c.fen))
		if got := fmt.Sprint(result, " ", dtz); err == nil && got != c.want ||
			err != nil && (!errors.Is(err, syzygy.ErrNotCovered) || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s: %s, %v; want %s", c.fen, got, err, c.want)
		}
	}
}

const rookEnding = "8/8/8/3k4/8/8/8/KR6 w - - 0 1"

func TestADamagedFileIsNamedAndALaterCopyIsUsed(t *testing.T) {
	whole, good := publicFile(t, "KRvK.rtbz"), folder(t, "KRvK.rtbw", "KRvK.rtbz")
	for want, data := range map[string][]byte{
		"0 bytes long":                 nil,
		"8271 bytes long":              whole[:len(whole)-1],
		"shorter than its header says": whole[:len(whole)-64],
		"does not begin as a .rtbz":    publicFile(t, "KRvK.rtbw"),
		"checksum is wrong":            slices.Concat(whole[:5000], []byte{whole[5000] ^ 1}, whole[5001:]),
		"not that of KRvK":             publicFile(t, "KQvK.rtbz"),
	} {
		bad := t.TempDir()
		write(t, bad, "KRvK.rtbz", data)
		tb := open(t, strings.Join([]string{bad, "", good}, string(os.PathListSeparator)))
		if w := fmt.Sprint(tb.Warnings()); !strings.Contains(w, filepath.Join(bad, "KRvK.rtbz")) || !strings.Contains(w, want) || tb.Warnings() != nil {
			t.Errorf("%s: %s", want, w)
		}
		if result, _, err := tb.ProbeDTZ(testutil.Game(t, chess, rookEnding)); result != syzygy.Win {
			t.Errorf("%s: %s, %v", want, result, err)
		}
	}
}

func TestAPathWithoutTablesIsRefused(t *testing.T) {
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "missing"), ""} {
		if _, err := syzygy.Open(path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%q: %v", path, err)
		}
	}
}

func TestALargeTableIsCheckedWhenFirstProbed(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "KRRRvK.rtbw", publicFile(t, "KRRvK.rtbw"))
	tb := open(t, dir)
	before := tb.Warnings()
	_, err := tb.ProbeWDL(testutil.Game(t, chess, "8/8/8/7k/8/8/8/KRRR4 w - - 0 1"))
	if after := tb.Warnings(); before != nil || len(after) != 1 || !errors.Is(err, after[0]) || !strings.Contains(err.Error(), "KRRRvK.rtbw") {
		t.Errorf("%v, then %v: %v", before, after, err)
	}
}

func TestAFileThatChangesWhileMappedIsLeftOut(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file be cut short")
	}
	whole := publicFile(t, "KRvK.rtbz")
	for _, data := range [][]byte{nil, whole[:4096], whole[:len(whole)-20], publicFile(t, "KRvKB.rtbz")} {
		dir, g := folder(t, "KRvK.rtbw", "KRvK.rtbz"), testutil.Game(t, chess, rookEnding)
		tb := open(t, dir)
		write(t, dir, "KRvK.rtbz", data)
		if _, dtz, err := tb.ProbeDTZ(g); err == nil || !strings.Contains(err.Error(), "KRvK.rtbz") || len(tb.Warnings()) != 1 {
			t.Errorf("%d bytes: DTZ %d, %v", len(data), dtz, err)
		}
		if result, err := tb.ProbeWDL(g); result != syzygy.Win {
			t.Errorf("%d bytes: %s, %v", len(data), result, err)
		}
	}
}

func TestAClosedTablebaseFindsNothing(t *testing.T) {
	tb := open(t, folder(t, "KRvK.rtbw"))
	if err := tb.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := tb.ProbeWDL(testutil.Game(t, chess, rookEnding)); !errors.Is(err, os.ErrClosed) {
		t.Error(err)
	}
}
