// The race detector empties the decoder's pools at random.

//go:build !race

package chesstables

import (
	"math/rand/v2"
	"testing"

	"github.com/cubist-engine/cubist/engine/chess"
)

func TestAProbeDoesNotAllocate(t *testing.T) {
	ts, random := build(t, true, "KPvKP", "KP+RvK"), rand.New(rand.NewPCG(3, 4))
	boards := []*chess.Board{openCubic(t, "7k/8/8/3pP3/8/8/8/K7[] w - d6"), openCubic(t, "7k/8/8/8/8/8/8/KQ6 b"), openCubic(t, chess.StartFEN)}
	for range 2000 {
		boards = append(boards, randomBoard(random, sorted(ts.tables)[random.IntN(len(ts.tables))], true))
	}
	// Each round reads blocks that no other has. The first lets the decoders make their buffers.
	for round, part := range [][]*chess.Board{boards[1000:], boards[:1000]} {
		i := 0
		if allocations := testing.AllocsPerRun(len(part)/100-1, func() {
			for range 100 {
				ts.Probe(part[i])
				i++
			}
		}); round > 0 && allocations > 0 {
			t.Errorf("%v allocations in 100 probes", allocations)
		}
	}
}
