package simd

import "math"

// The conversions to float32 in this file keep the compiler from fusing a
// multiplication with an addition, which would round differently.

// Columns is the number of neurons that the trainer works on at a time. Their
// weights for every input then fit the processor's second-level cache.
const Columns = 64

// Row holds a number for each of those neurons.
type Row [Columns]float32

// Pair is a row for White and then one for Black.
type Pair [2 * Columns]float32

// RowChange is an input that goes on, with a Sign of 1, or off, with -1. Rows has White's and Black's.
type RowChange struct {
	Rows [2]uint16
	Sign float32
}

// Pass is one position's part of a forward or a backward pass through a game.
type Pass struct {
	// Sums is the position's first layer, and Changes how its inputs differ from the position before.
	Sums    *Pair
	Changes []RowChange
	Output  [2]*Row

	// From and Weights are for Forward. From is the sums of the position before.
	From    *Pair
	Weights []float32

	// The rest is for Backward. Slope is the loss's by the result of Forward, and Slopes
	// the loss's by the sums, added up over this position and those after it.
	Slope          float32
	Slopes         *Pair
	Gradient       []float32
	OutputGradient [2]*Row
}

// lanes is the number of partial sums that a dot product keeps.
const lanes = 16

// forwardPortable sets the sums. It returns their squares, each first held between 0 and 1,
// times the output weights.
func forwardPortable(p *Pass) float32 {
	*p.Sums = *p.From
	var parts [lanes]float32
	for side, output := range p.Output {
		sums := p.Sums[side*Columns:][:Columns]
		for _, change := range p.Changes {
			for i, weight := range p.Weights[int(change.Rows[side])*Columns:][:Columns] {
				sums[i] += change.Sign * weight
			}
		}
		for i, sum := range sums {
			level := min(max(sum, 0), 1)
			parts[i%lanes] += float32(level * level * output[i])
		}
	}
	for half := lanes / 2; half > 0; half /= 2 {
		for i := range half {
			parts[i] += parts[i+half]
		}
	}
	return parts[0]
}

// backwardPortable adds to the slopes and the gradients. An input that goes on is
// in the sums of every later position, until it goes off; so a game is taken from its end.
func backwardPortable(p *Pass) {
	for side, output := range p.Output {
		slopes := p.Slopes[side*Columns:][:Columns]
		for i, sum := range p.Sums[side*Columns:][:Columns] {
			level := min(max(sum, 0), 1)
			scaled := float32(level * p.Slope)
			if p.OutputGradient[side][i] += float32(scaled * level); sum < 1 {
				slopes[i] += float32((scaled + scaled) * output[i])
			}
		}
		for _, change := range p.Changes {
			row := p.Gradient[int(change.Rows[side])*Columns:][:Columns]
			for i, slope := range slopes {
				row[i] += change.Sign * slope
			}
		}
	}
}

func addPortable(to, a, b *Row) {
	for i := range to {
		to[i] = a[i] + b[i]
	}
}

// Adam is one step of that optimiser, with weight decay, over slices of one length.
type Adam struct {
	Weights, Gradient, Mean, Square []float32
	// Rate is corrected for bias. MeanRate and SquareRate are 1 less the two decays.
	Rate, MeanRate, SquareRate, Epsilon float32
	// Each weight is then multiplied by Keep, and held within Limit of zero.
	Keep, Limit float32
}

// runPortable makes the step from an index on, and clears the gradient. Where that is
// zero the moments are left alone, which suits the rows of rare inputs.
func (a *Adam) runPortable(from int) {
	for i := from; i < len(a.Weights); i++ {
		weight := a.Weights[i]
		if slope := a.Gradient[i]; slope != 0 {
			a.Mean[i] += float32(a.MeanRate * (slope - a.Mean[i]))
			a.Square[i] += float32(a.SquareRate * (float32(slope*slope) - a.Square[i]))
			weight -= a.Rate * a.Mean[i] / (float32(math.Sqrt(float64(a.Square[i]))) + a.Epsilon)
		}
		a.Weights[i], a.Gradient[i] = min(max(weight*a.Keep, -a.Limit), a.Limit), 0
	}
}
