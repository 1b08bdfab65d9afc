package chesstables

import (
	"math/rand/v2"
	"testing"

	"github.com/cubist-engine/cubist/engine/chess"
)

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		build(b, true, "KP+QRvKP+QN")
	}
}

// A search probes a few neighbouring positions again and again, and so finds their blocks in the
// cache. Positions drawn from all the endings of a large folder do not.
func BenchmarkProbe(b *testing.B) {
	ts, random := tablesToCheck(b, true), rand.New(rand.NewPCG(1, 2))
	endings := sorted(ts.tables)
	for name, count := range map[string]int{"cached": 1 << 8, "scattered": 1 << 16} {
		boards := make([]*chess.Board, count)
		for i := range boards {
			boards[i] = randomBoard(random, endings[random.IntN(len(endings))], true)
		}
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				ts.Probe(boards[i&(count-1)])
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "probes/s")
		})
	}
}
