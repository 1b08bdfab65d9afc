package train

import (
	"math"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/internal/evalfile"
)

func TestThePriorSharesAWeightWithItsNeighboursAndShrinksTheOthers(t *testing.T) {
	const (
		knights, bishops, mobility = 2 * 64, 4 * 64, 18 * 64
		a1, b1, a2, b2, h1         = 0, 1, 8, 9, 7
		decay                      = 1e-5
		shared, sharedInBucket     = priorSteps * decay * smoothing, priorSteps * decay * bucketSmoothing
	)
	layout, err := evalfile.Layout(engine.Rules{Variant: "chess"}, "chess-3")
	if err != nil {
		t.Fatal(err)
	}
	m := newNNUEModel(layout, 128, 100)
	for _, number := range []int{m.factors[knights+a1], bishops + a1, mobility} {
		*m.weight(number, 0) = 1
	}
	m.prior.apply(m.tile(m.weights, 0), decay)
	for name, c := range map[string]struct {
		row  int
		want float64
	}{
		"the knight":               {m.factors[knights+a1], 1 - 2*shared},
		"a knight beside it":       {m.factors[knights+b1], shared},
		"a knight above it":        {m.factors[knights+a2], shared},
		"a knight far away":        {m.factors[knights+h1], 0},
		"a bishop of its colour":   {bishops + b2, sharedInBucket},
		"a bishop of the other":    {bishops + b1, 0},
		"an input with no square":  {mobility, 1 - priorSteps*decay*(1-neighbouredDecay)},
		"the next input with none": {mobility + 1, 0},
	} {
		if got := float64(*m.weight(c.row, 0)); math.Abs(got-c.want) > 1e-6 {
			t.Errorf("%s has %g, want %g", name, got, c.want)
		}
	}
}
