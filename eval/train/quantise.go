package train

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/cubist-engine/cubist/eval/internal/evalfile"
	"github.com/cubist-engine/cubist/eval/internal/nnue"
	"github.com/cubist-engine/cubist/eval/internal/simd"
)

const (
	// A new neuron's weights are spread this far around zero.
	firstInputSpread, firstOutputSpread = 0.04, 0.1
	// firstInputMean starts most neurons above zero, where they have a slope.
	firstInputMean = 0.004
)

// startNNUE returns a network that is random, or that scores as another does. That
// one may be narrower, and may have a layout that this one extends.
func (c *Config) startNNUE(data *dataset, from *evalfile.File) (*nnueModel, error) {
	name, width := c.Layout, c.Width
	layout, err := evalfile.Layout(data.rules, name)
	if err != nil {
		return nil, err
	}
	if err := nnue.CheckWidth(layout, width); err != nil {
		return nil, err
	}
	m := newNNUEModel(layout, width, data.scales[data.rules])
	m.weightDecay = float32(c.WeightDecay)
	switch {
	case from == nil:
		m.randomise(c.Seed, firstOutputSpread)
	case from.Network.Width > width:
		return nil, fmt.Errorf("the network to start from is %d wide, and cannot be narrowed to %d", from.Network.Width, width)
	case name != from.Network.Layout && !slices.Contains(layout.Extends, from.Network.Layout):
		return nil, fmt.Errorf("the network to start from has the layout %s, which cannot be turned into %s", from.Network.Layout, name)
	default:
		m.randomise(c.Seed, 0)
		m.dequantise(from)
		m.factorise()
	}
	if c.Anchored {
		m.anchor = slices.Clone(m.weights)
	}
	m.loaded()
	return m, nil
}

func (m *nnueModel) weight(row, neuron int) *float32 { return &m.weights[m.place(row*m.width+neuron)] }

// baseRow returns a number that is the same for the rows of one input in every king bucket.
func (m *nnueModel) baseRow(row int) int {
	if m.layout.BaseRows == nil {
		return row
	}
	return int(m.layout.BaseRows[row])
}

// randomise starts the king buckets alike, and the output buckets too.
func (m *nnueModel) randomise(seed uint64, outputSpread float32) {
	for row := range m.layout.Rows {
		random := rand.New(rand.NewPCG(seed, uint64(m.baseRow(row))+1))
		for neuron := range m.width {
			*m.weight(row, neuron) = firstInputMean + firstInputSpread*(2*random.Float32()-1)
		}
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for neuron := range m.width {
		// What helps one side hurts the other.
		weight := outputSpread * (2*random.Float32() - 1)
		for row := m.layout.Rows; row < m.layout.Rows+2*m.layout.OutputBuckets; row += 2 {
			*m.weight(row, neuron), *m.weight(row+1, neuron) = weight, -weight
		}
	}
}

// centipawnsPerOutput returns what a neuron at One adds to the score for each unit of its output weight.
func centipawnsPerOutput(unit int64) float64 {
	return float64(unit) * simd.One * simd.One / (1 << nnue.UnitShift)
}

// dequantise gives the first neurons a file's weights.
func (m *nnueModel) dequantise(from *evalfile.File) {
	n, old := from.Network, from.Inputs()
	take := func(row, oldRow int, unit float64) {
		for neuron, weight := range n.Weights[oldRow*n.Width:][:n.Width] {
			*m.weight(row, neuron) = float32(float64(weight) * unit)
		}
	}
	for row := range m.layout.Rows {
		switch {
		case old.Name == m.layout.Name:
			take(row, row, 1.0/simd.One)
		case m.baseRow(row) < old.Rows:
			take(row, m.baseRow(row), 1.0/simd.One)
		default:
			take(row, 0, 0) // a new input
		}
	}
	for bucket := range m.layout.OutputBuckets {
		oldBucket := bucket * old.OutputBuckets / m.layout.OutputBuckets
		for side := range 2 {
			take(m.layout.Rows+2*bucket+side, old.Rows+2*oldBucket+side, centipawnsPerOutput(n.Unit)/m.scale)
		}
		m.weights[m.biases+bucket] = float32(float64(n.Bias[oldBucket]) / m.scale)
	}
}

// factorise moves what the king buckets have in common into the factoriser. Weight decay then
// draws a bucket with few positions toward the others, and not toward nothing.
func (m *nnueModel) factorise() {
	buckets := map[int][]int{}
	for row, factor := range m.factors {
		if factor != 0 {
			buckets[factor] = append(buckets[factor], row)
		}
	}
	for factor, rows := range buckets {
		for neuron := range m.width {
			var sum float32
			for _, row := range rows {
				sum += *m.weight(row, neuron)
			}
			mean := sum / float32(len(rows))
			*m.weight(factor, neuron) = mean
			for _, row := range rows {
				*m.weight(row, neuron) -= mean
			}
		}
	}
}

// outputUnit returns the Network.Unit that gives the greatest output weight the whole range.
func (m *nnueModel) outputUnit() int64 {
	var greatest float32
	for tile := range m.tiles {
		for _, weight := range m.tile(m.weights, tile)[m.layout.Rows*simd.Columns:][:2*m.layout.OutputBuckets*simd.Columns] {
			greatest = max(greatest, weight, -weight)
		}
	}
	return max(1, int64(math.Round(float64(greatest)*m.scale/simd.MaxOutput*(1<<nnue.UnitShift)/(simd.One*simd.One))))
}

func (m *nnueModel) quantiseOutput(weight float32, unit int64) int16 {
	steps := math.Round(float64(weight) * m.scale / centipawnsPerOutput(unit))
	return int16(min(max(steps, -simd.MaxOutput), simd.MaxOutput))
}

// file quantises the network. An averaged fit knows its checkpoint by these exact weights, so the
// rounding must stay as it is. It is not that of simd.Quantise, which differs in a rare tie.
func (m *nnueModel) file() *evalfile.File {
	n := &nnue.Network{Layout: m.layout.Name, Width: m.width, Unit: m.outputUnit()}
	var room simd.Row
	for number := range m.layout.Rows {
		for tile := range m.tiles {
			for _, weight := range m.inputRow(m.tile(m.weights, tile), number, &room) {
				n.Weights = append(n.Weights, int16(math.Round(float64(weight)*simd.One)))
			}
		}
	}
	for i := m.layout.Rows * m.width; i < nnue.Size(m.layout, m.width); i++ {
		n.Weights = append(n.Weights, m.quantiseOutput(m.weights[m.place(i)], n.Unit))
	}
	for _, bias := range m.weights[m.biases:] {
		n.Bias = append(n.Bias, int16(math.Round(float64(bias)*m.scale)))
	}
	return &evalfile.File{Network: n}
}
