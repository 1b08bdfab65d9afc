package train

import (
	"slices"

	"github.com/cubist-engine/cubist/eval/internal/simd"
	"github.com/cubist-engine/cubist/internal/board/features"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/memory"
)

const (
	// maxWeight keeps a position's sums inside 16 bits, and the output weights finely graded.
	maxWeight = 1.5
	// weightDecay, times the rate, is the share of each weight that a step takes away.
	weightDecay = 0.03
)

// nnueModel is a network in floating point. Its neurons saturate at 1, and its
// result is a logarithm of odds.
//
// The weights are stored in tiles of simd.Columns neurons. A tile has the layout's rows,
// then the output weights, and then the factoriser's rows. The output buckets' biases
// follow the last tile. A whole batch goes through one tile at a time, which stays in
// the cache; and as each tile has one thread, the result does not depend on their number.
type nnueModel struct {
	adam
	layout       *features.Layout
	width, tiles int
	// tileRows is the rows in a tile, and biases where those start.
	tileRows, biases int
	scale            float64
	// factored lists the rows that share a factoriser's row with others, each with that row.
	factored [][2]int
	// merged is, for each tile, the layout's rows with the factoriser's added.
	merged [][]float32

	// For the batch in hand: each sample's changes, and by tile its sums and dot product.
	starts  []int
	changes []simd.RowChange
	sums    [][]simd.Pair
	dots    [][]float32
}

func newNNUEModel(layout *features.Layout, width int, scale float64) *nnueModel {
	m := &nnueModel{layout: layout, width: width, tiles: width / simd.Columns, tileRows: layout.Rows + 2*layout.OutputBuckets, scale: scale}
	users, factorRows := map[uint32]int{}, map[uint32]int{}
	for _, base := range layout.BaseRows {
		users[base]++
	}
	for row, base := range layout.BaseRows {
		if users[base] == 1 {
			continue
		}
		if factorRows[base] == 0 {
			factorRows[base] = m.tileRows
			m.tileRows++
		}
		m.factored = append(m.factored, [2]int{row, factorRows[base]})
	}
	m.biases = m.tileRows * width
	m.adam = newAdam(m.biases + layout.OutputBuckets)
	m.sums, m.dots = make([][]simd.Pair, m.tiles), make([][]float32, m.tiles)
	for tile := range m.tiles {
		merged := m.tile(m.weights, tile)
		if m.factored != nil {
			merged = memory.Contiguous[float32](layout.Rows * simd.Columns)
		}
		m.merged = append(m.merged, merged)
	}
	return m
}

func (m *nnueModel) tile(all []float32, tile int) []float32 {
	return all[tile*m.tileRows*simd.Columns:][:m.tileRows*simd.Columns]
}

func row(tile []float32, row int) *simd.Row { return (*simd.Row)(tile[row*simd.Columns:]) }

// outputs returns the rows of output weights for White's sums and for Black's.
func (m *nnueModel) outputs(tile []float32, s *sample) [2]*simd.Row {
	first := m.layout.Rows + 2*int(s.tags[outputBucketTag])
	return [2]*simd.Row{row(tile, first+int(s.side)), row(tile, first+int(s.side^1))}
}

// place turns a weight's place in whole rows, which is how files have them, into its place in the tiles.
func (m *nnueModel) place(i int) int {
	if i >= m.biases {
		return i
	}
	row, neuron := i/m.width, i%m.width
	return (neuron/simd.Columns*m.tileRows+row)*simd.Columns + neuron%simd.Columns
}

func (m *nnueModel) loaded() {
	for tile := range m.tiles {
		m.merge(tile)
	}
}

func (m *nnueModel) merge(tile int) {
	if m.factored == nil {
		return
	}
	weights, merged := m.tile(m.weights, tile), m.merged[tile]
	copy(merged, weights)
	for _, pair := range m.factored {
		simd.Add(row(merged, pair[0]), row(weights, pair[0]), row(weights, pair[1]))
	}
}

// A sample's tags are White's and Black's perspectives, and these.
const (
	outputBucketTag = 2 + iota
	// refreshTag is 1 if the changes are from no inputs at all, and not from the sample before.
	refreshTag
)

// newEncoder gives the inputs that have changed since the sample before. They are
// a few of those that are on, which is what makes learning from whole games fast.
func (m *nnueModel) newEncoder() encoder {
	f, before := m.layout.New(), m.layout.New()
	changes := simd.NewChanges(m.layout.Planes)
	return func(board game.Board, words []uint16, first bool) (_ []uint16, t tags) {
		f, before = before, f
		m.layout.Read(board, &f)
		if t = (tags{f.Perspectives[0], f.Perspectives[1], outputBucketTag: f.OutputBucket}); first || f.Perspectives != before.Perspectives {
			clear(before.Planes)
			t[refreshTag] = 1
		}
		return append(words, simd.Differences(before.Planes, f.Planes, changes)...), t
	}
}

// findRows turns the batch's inputs into rows once, for every tile and both passes.
func (m *nnueModel) findRows(b *batch) {
	m.starts = append(m.starts[:0], 0)
	for i := range b.samples {
		m.starts = append(m.starts, m.starts[i]+len(b.samples[i].words))
	}
	m.changes = resize(m.changes, m.starts[len(b.samples)])
	b.parallel(len(b.samples), func(from, to int) {
		signs := [2]float32{1, -1}
		for i := from; i < to; i++ {
			s, changes := &b.samples[i], m.changes[m.starts[i]:]
			white, black := m.layout.Perspectives[s.tags[0]], m.layout.Perspectives[s.tags[1]]
			for j, change := range s.words {
				changes[j] = simd.RowChange{Rows: [2]uint16{uint16(white[change/2]), uint16(black[change/2])}, Sign: signs[change&1]}
			}
		}
	})
}

func (m *nnueModel) forward(b *batch) {
	m.findRows(b)
	b.parallel(m.tiles, func(from, to int) {
		for tile := from; tile < to; tile++ {
			m.forwardTile(b.samples, tile)
		}
	})
	for i := range b.samples {
		b.logits[i] = m.weights[m.biases+int(b.samples[i].tags[outputBucketTag])]
		for _, dots := range m.dots {
			b.logits[i] += dots[i]
		}
	}
}

func (m *nnueModel) forwardTile(samples []sample, tile int) {
	m.sums[tile], m.dots[tile] = resize(m.sums[tile], len(samples)), resize(m.dots[tile], len(samples))
	weights, pass, empty := m.tile(m.weights, tile), simd.Pass{Weights: m.merged[tile]}, new(simd.Pair)
	for i := range samples {
		if pass.From = pass.Sums; samples[i].tags[refreshTag] != 0 {
			pass.From = empty
		}
		pass.Sums, pass.Changes, pass.Output = &m.sums[tile][i], m.changes[m.starts[i]:m.starts[i+1]], m.outputs(weights, &samples[i])
		m.dots[tile][i] = pass.Forward()
	}
}

func (m *nnueModel) backward(b *batch) {
	b.parallel(m.tiles, func(from, to int) {
		for tile := from; tile < to; tile++ {
			m.backwardTile(b, tile)
		}
	})
	for i := range b.samples {
		m.gradient[m.biases+int(b.samples[i].tags[outputBucketTag])] += b.slopes[i]
	}
	m.update(m.biases, len(m.weights), weightDecay, maxWeight)
}

func (m *nnueModel) backwardTile(b *batch, tile int) {
	weights, gradient := m.tile(m.weights, tile), m.tile(m.gradient, tile)
	pass := simd.Pass{Gradient: gradient, Slopes: new(simd.Pair)}
	for i := range slices.Backward(b.samples) {
		s := &b.samples[i]
		pass.Sums, pass.Changes, pass.Slope = &m.sums[tile][i], m.changes[m.starts[i]:m.starts[i+1]], b.slopes[i]
		pass.Output, pass.OutputGradient = m.outputs(weights, s), m.outputs(gradient, s)
		if pass.Backward(); s.tags[refreshTag] != 0 {
			*pass.Slopes = simd.Pair{}
		}
	}
	for _, pair := range m.factored {
		simd.Add(row(gradient, pair[1]), row(gradient, pair[1]), row(gradient, pair[0]))
	}
	m.update(tile*len(weights), (tile+1)*len(weights), weightDecay, maxWeight)
	m.merge(tile)
}
