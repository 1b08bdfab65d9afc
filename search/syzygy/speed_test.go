package syzygy

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/testutil"
)

// BenchmarkTableOfPeers probes random positions of all the 4-man endings. Its peer, fathom-rate, is a few lines of C
// around Fathom. That takes the tables' folder, reads FENs, and probes them once to warm up. Then it prints the seconds
// that probe_wdl takes for them all, those of probe_dtz, and the sums of each function's results.
func BenchmarkTableOfPeers(b *testing.B) {
	peer, err := exec.LookPath("fathom-rate")
	if err != nil {
		b.Skip(err)
	}
	s, random := openPublic(b), rand.New(rand.NewPCG(1, 2))
	dir := testutil.Public(b, "syzygy")
	names, _ := filepath.Glob(filepath.Join(dir, "?????.rtbw"))
	boards := make([]*chess.Board, 30_000)
	var fens strings.Builder
	for i := range boards {
		boards[i] = randomBoard(random, filepath.Base(names[i%len(names)])[:5])
		fmt.Fprintln(&fens, boards[i].FEN())
	}
	for i := range boards {
		boards[i] = boards[i].Fork(0).(*chess.Board) // These copies lie together in memory, as the peer's positions do.
	}
	work := boards[0].Fork(MaxPieces).(*chess.Board)
	probes := [2]func() int{
		func() int { result, _ := s.resolveWDL(work); return int(result) },
		func() int { _, dtz, _ := s.resolveDTZ(work); return dtz },
	}
	var ratios [2][]float64
	for range 7 {
		cmd := exec.Command(peer, dir)
		cmd.Stdin = strings.NewReader(fens.String())
		out, err := cmd.Output()
		var (
			seconds [2]float64
			sums    [2]int
		)
		if _, scanErr := fmt.Sscan(string(out), &seconds[0], &seconds[1], &sums[0], &sums[1]); err != nil || scanErr != nil {
			b.Fatal(err, scanErr)
		}
		for kind, probe := range slices.Backward(probes[:]) {
			started, sum := time.Now(), 0
			for _, board := range boards {
				work.CopyFrom(board)
				sum += probe()
			}
			ratios[kind] = append(ratios[kind], seconds[kind]/time.Since(started).Seconds())
			if sum != sums[kind] {
				b.Fatalf("the results add up to %d, and Fathom's to %d", sum, sums[kind])
			}
		}
	}
	for kind, name := range []string{"WDL", "DTZ"} {
		testutil.Row("Syzygy probes of 4 men, "+name, "Fathom", fmt.Sprintf("%.2f", testutil.Median(ratios[kind])))
	}
}
