package train

import (
	"github.com/cubist-engine/cubist/eval/internal/features"
	"github.com/cubist-engine/cubist/eval/internal/simd"
	"github.com/cubist-engine/cubist/internal/sys/memory"
)

// roundedNetwork is a network's weights as they play, and the first layer that they give the batch in hand.
type roundedNetwork struct {
	// slabs hold simd.Tile neurons each, which is what the playing kernel takes. The last may be partly unused.
	slabs []slab
	// offsets gives each input, in each perspective, the start of its row of a slab's weights.
	offsets [][]uint32
	// logitPerDot turns the kernel's result into a logarithm of odds.
	logitPerDot float32
}

const tilesPerSlab = simd.Tile / simd.Columns

type slab struct {
	// inputs has the layout's rows, and outputs two rows for each output bucket.
	inputs, outputs []int16
	// sums has White's and Black's first layer for each sample, and dots what those add to its result.
	sums [][2][simd.Tile]int16
	dots []int64
}

func newRoundedNetwork(layout *features.Layout, width int) (r roundedNetwork) {
	for range (width + simd.Tile - 1) / simd.Tile {
		r.slabs = append(r.slabs, slab{
			inputs:  memory.Contiguous[int16](layout.Rows * simd.Tile),
			outputs: make([]int16, 2*layout.OutputBuckets*simd.Tile),
		})
	}
	r.offsets = layout.Offsets(simd.Tile)
	return r
}

// slabOf returns the slab that holds a tile's neurons, and the first of its columns that are the tile's.
func (r *roundedNetwork) slabOf(tile int) (s *slab, firstColumn int) {
	return &r.slabs[tile/tilesPerSlab], tile % tilesPerSlab * simd.Columns
}

// roundInputs brings a tile's rounded input weights up to date.
func (m *nnueModel) roundInputs(tile int) {
	weights := m.tile(m.weights, tile)
	s, firstColumn := m.rounded.slabOf(tile)
	var room simd.Row
	for number := range m.layout.Rows {
		simd.Quantise((*simd.IntRow)(s.inputs[number*simd.Tile+firstColumn:]), m.inputRow(weights, number, &room))
	}
}

// roundOutputs does the same for the output weights, which share one unit across the tiles.
func (m *nnueModel) roundOutputs() {
	unit := m.outputUnit()
	m.rounded.logitPerDot = float32(centipawnsPerOutput(unit) / m.scale / (simd.One * simd.One))
	for tile := range m.tiles {
		s, firstColumn := m.rounded.slabOf(tile)
		for output := range 2 * m.layout.OutputBuckets {
			for column, weight := range row(m.tile(m.weights, tile), m.layout.Rows+output) {
				s.outputs[output*simd.Tile+firstColumn+column] = m.quantiseOutput(weight, unit)
			}
		}
	}
}

// forward divides the work by slab, and by samples too when there are more threads than slabs.
func (m *nnueModel) forward(b *batch) {
	slabs := m.rounded.slabs
	for i := range slabs {
		slabs[i].sums, slabs[i].dots = resize(slabs[i].sums, len(b.samples)), resize(slabs[i].dots, len(b.samples))
	}
	parts := b.threads
	b.parallel(len(slabs)*parts, func(from, to int) {
		for job := from; job < to; job++ {
			part := job % parts
			m.forwardSlab(&slabs[job/parts], b, b.nextRun(part*len(b.samples)/parts), b.nextRun((part+1)*len(b.samples)/parts))
		}
	})
	for i := range b.samples {
		var dot int64
		for j := range slabs {
			dot += slabs[j].dots[i]
		}
		b.logits[i] = m.weights[m.biases+int(b.samples[i].tags[outputBucketTag])] + float32(float32(dot)*m.rounded.logitPerDot)
	}
}

// forwardSlab takes the samples of some whole runs through a slab.
func (m *nnueModel) forwardSlab(s *slab, b *batch, from, to int) {
	empty := make([]int16, simd.Tile)
	steps := [2]simd.Step{{Weights: s.inputs}, {Weights: s.inputs}}
	for i := from; i < to; i++ {
		sample := &b.samples[i]
		for side := range steps {
			step := &steps[side]
			step.From, step.To = step.To, s.sums[i][side][:]
			if sample.tags[refreshTag] != 0 {
				step.From, step.Offsets = empty, m.rounded.offsets[sample.tags[side]]
			}
			step.Changes, step.Output = sample.words, s.outputs[sample.outputRow(side)*simd.Tile:]
		}
		s.dots[i] = simd.RunBoth(&steps[0], &steps[1])
	}
}
