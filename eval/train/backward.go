package train

import (
	"math"

	"github.com/cubist-engine/cubist/eval/internal/features"
	"github.com/cubist-engine/cubist/eval/internal/simd"
	"github.com/cubist-engine/cubist/internal/sys/memory"
)

// The gradient of the input weights is added up in 16 bits, a group of samples at a time,
// and each group's total is then added to the gradient in floating point.

// groupSize is about how many samples a group has. More would leave each fewer of the 16 bits,
// and with fewer the totals would have to be taken out more often.
const groupSize = 512

// group is some whole runs of a batch.
type group struct {
	from, to int
	// gain turns the slopes of its samples into fixed point.
	gain float32
}

// tileGradient is the room that one tile's backward pass needs.
type tileGradient struct {
	inputs []simd.IntRow
	// outputs is the output weights, each divided by the greatest of its neuron, so that a
	// neuron whose weights are small does not have its slopes rounded away.
	outputs  []simd.Row
	greatest simd.Row
}

func newTileGradient(layout *features.Layout) tileGradient {
	return tileGradient{inputs: memory.Contiguous[simd.IntRow](layout.Rows), outputs: make([]simd.Row, 2*layout.OutputBuckets)}
}

// findGroups gives each group the greatest gain that cannot overflow. At worst a weight is on for both
// sides of every sample, with its neuron nearly saturated, and each of those terms is rounded up by 1.
func (m *nnueModel) findGroups(b *batch) {
	m.groups = m.groups[:0]
	for from := 0; from < len(b.samples); {
		to := b.nextRun(from + groupSize)
		var total float64
		for _, slope := range b.slopes[from:to] {
			total += math.Abs(float64(slope))
		}
		const negligible = 1e-20
		if total > negligible {
			room := math.MaxInt16 - 2*(to-from)
			m.groups = append(m.groups, group{from, to, float32(float64(room) / (2 * simd.One * total))})
		}
		from = to
	}
}

func (m *nnueModel) backward(b *batch) {
	m.findGroups(b)
	b.parallel(m.tiles, func(from, to int) {
		for tile := from; tile < to; tile++ {
			m.findGradient(b, tile)
			size := m.tileRows * simd.Columns
			m.update(tile*size, (tile+1)*size, m.decayTowardZero()*m.prior.commonDecay(), maxWeight)
			if b.number%priorSteps == 0 {
				m.pull(tile)
			}
			m.roundInputs(tile)
		}
	})
	for i := range b.samples {
		m.gradient[m.biases+int(b.samples[i].tags[outputBucketTag])] += b.slopes[i]
	}
	m.update(m.biases, len(m.weights), m.decayTowardZero(), maxWeight)
	m.roundOutputs()
}

// findGradient works out the gradient of a tile's weights.
func (m *nnueModel) findGradient(b *batch, tile int) {
	fixed, gradient := &m.gradients[tile], m.tile(m.gradient, tile)
	fixed.scaleOutputs(m.tile(m.weights, tile)[m.layout.Rows*simd.Columns:])
	for _, g := range m.groups {
		m.backwardGroup(b, g, tile)
		// The slope of a squared level is twice the level, which the kernel has in steps of 1/One.
		var units simd.Row
		for i, greatest := range fixed.greatest {
			units[i] = 2 * greatest / (simd.One * g.gain)
		}
		simd.Drain(gradient, fixed.inputs, &units)
	}
	for number, factor := range m.factors {
		if factor != 0 {
			simd.Add(row(gradient, factor), row(gradient, factor), row(gradient, number))
		}
	}
}

func (t *tileGradient) scaleOutputs(weights []float32) {
	for column := range t.greatest {
		var greatest float32
		for output := range t.outputs {
			weight := row(weights, output)[column]
			greatest = max(greatest, weight, -weight)
		}
		t.greatest[column] = greatest
		for output := range t.outputs {
			t.outputs[output][column] = 0
			if greatest > 0 {
				t.outputs[output][column] = row(weights, output)[column] / greatest
			}
		}
	}
}

func (m *nnueModel) backwardGroup(b *batch, g group, tile int) {
	fixed := &m.gradients[tile]
	outputGradient := m.tile(m.gradient, tile)[m.layout.Rows*simd.Columns:]
	s, firstColumn := m.rounded.slabOf(tile)
	pass := simd.Pass{Gradient: fixed.inputs}
	for i := g.to - 1; i >= g.from; i-- {
		sample := &b.samples[i]
		for side := range pass.Sums {
			output := sample.outputRow(side)
			pass.Sums[side] = (*simd.IntRow)(s.sums[i][side][firstColumn:])
			pass.Rows[side] = m.layout.Perspectives[sample.tags[side]]
			pass.Output[side], pass.OutputGradient[side] = &fixed.outputs[output], row(outputGradient, output)
		}
		pass.Changes = sample.words
		pass.Slope = b.slopes[i] * g.gain
		pass.OutputSlope = b.slopes[i] * (1.0 / (simd.One * simd.One))
		pass.Backward()
		if sample.tags[refreshTag] != 0 {
			pass.Slopes = [2]simd.Row{}
		}
	}
}
