package train

import (
	"math"
	"testing"

	"github.com/cubist-engine/cubist/eval/internal/evalfile"
)

// distance returns how far a network's weights are from another's, as a share of their size.
func distance(network, from *evalfile.File) float64 {
	var apart, size float64
	for i, weight := range from.Network.Weights {
		apart = math.Hypot(apart, float64(network.Network.Weights[i])-float64(weight))
		size = math.Hypot(size, float64(weight))
	}
	return apart / size
}

func TestWeightDecayHoldsAnAnchoredFitNearItsStart(t *testing.T) {
	const builtIn = "../builtin/cubic.network"
	start := load(t, builtIn)
	moved := func(anchored bool, decay float64) float64 {
		report, out := fitNetwork(t, Settings{From: builtIn, Anchored: anchored, Epochs: 2, Rate: 0.003, WeightDecay: decay, Seed: 1}, 2)
		if report.Losses[2].Training >= report.Losses[1].Training {
			t.Errorf("it learns nothing: %v", report.Losses)
		}
		return distance(load(t, out), start)
	}
	if free, held, decayed := moved(true, 0.001), moved(true, 1), moved(false, 1); held >= free || held >= decayed {
		t.Errorf("the weights move by %v with an anchor, %v with a weak one, and %v with none", held, free, decayed)
	}
}
