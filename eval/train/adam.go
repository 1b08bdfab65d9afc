package train

import (
	"math"

	"github.com/cubist-engine/cubist/eval/internal/simd"
	"github.com/cubist-engine/cubist/internal/sys/memory"
)

const (
	// The decay of Adam's mean, and of its mean square, and the guard for its division.
	meanDecay, squareDecay, epsilon = 0.9, 0.999, 1e-8
	// lastRateShare is what is left of the learning rate at the end.
	lastRateShare = 0.01
)

// adam is some parameters with their gradient and the optimiser's state.
type adam struct {
	weights, gradient, mean, square []float32
	// rate is the learning rate of this step, and unbiased the same after Adam's correction.
	rate, unbiased float32
}

func newAdam(size int) adam {
	array := func() []float32 { return memory.Contiguous[float32](size) }
	return adam{weights: array(), gradient: array(), mean: array(), square: array()}
}

func (a *adam) state() *adam { return a }

// schedule sets the rate for a step, which falls along a cosine as the fit goes from 0 to 1.
func (a *adam) schedule(firstRate, progress, step float64) {
	rate := firstRate * (lastRateShare + (1-lastRateShare)*(1+math.Cos(math.Pi*progress))/2)
	a.rate = float32(rate)
	a.unbiased = float32(rate * math.Sqrt(1-math.Pow(squareDecay, step)) / (1 - math.Pow(meanDecay, step)))
}

// update moves a range of the weights against their gradient, and clears that.
func (a *adam) update(from, to int, weightDecay, limit float32) {
	step := simd.Adam{
		Weights: a.weights[from:to], Gradient: a.gradient[from:to], Mean: a.mean[from:to], Square: a.square[from:to],
		Rate: a.unbiased, MeanRate: 1 - meanDecay, SquareRate: 1 - squareDecay, Epsilon: epsilon,
		Keep: 1 - a.rate*weightDecay, Limit: limit,
	}
	step.Run()
}
