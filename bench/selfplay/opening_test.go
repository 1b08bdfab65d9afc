package selfplay

import (
	"math/rand/v2"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search"
)

func TestAnOpeningMakesItsCapturesAndRotatesNothing(t *testing.T) {
	played := 0
	for seed := range uint64(20) {
		g, record := testutil.Game(t, engine.Rules{Variant: "cubic"}, ""), &traindata.Game{}
		if !playOpening(g, record, rand.New(rand.NewPCG(seed, 0)), 0, 14) {
			continue
		}
		played++
		board, _ := g.Snapshot(0)
		men, pawns := 0, 0
		for _, letter := range board.Diagram().Cells {
			if letter != '.' {
				men++
			}
			if letter == 'p' || letter == 'P' {
				pawns++
			}
		}
		if stocked := len(board.Diagram().Stocks[0] + board.Diagram().Stocks[1]); men != 32-14 || men-pawns+stocked != 16 || len(record.Moves) != g.Plies() {
			t.Errorf("%s after %d plies", g.FEN(), len(record.Moves))
		}
	}
	if played < 10 {
		t.Errorf("only %d openings left a game", played)
	}
}

// BenchmarkGenerate is for profiling the games.
func BenchmarkGenerate(b *testing.B) {
	d, err := newGenerator(recipeMix{traindata.Recipe{Rules: engine.Rules{Variant: "chess"}, Nodes: 1000, RandomPlies: 8}}, search.Options{})
	if err != nil {
		b.Fatal(err)
	}
	defer d.Close()
	positions := 0
	for number := 0; b.Loop(); number++ {
		batch, err := d.Play(b.Context(), number)
		if err != nil {
			b.Fatal(err)
		}
		positions += batch.Positions()
	}
	b.ReportMetric(float64(positions)/b.Elapsed().Seconds(), "positions/s")
}
