package train

import (
	"github.com/cubist-engine/cubist/eval/internal/features"
	"github.com/cubist-engine/cubist/eval/internal/simd"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// maxWeight keeps a position's sums inside 16 bits, and the output weights finely graded.
const maxWeight = 1.5

// nnueModel is a network that is being trained. Its neurons saturate at 1, and its
// result is a logarithm of odds.
//
// Adam moves weights in floating point, but the forward pass uses them rounded, through
// the kernel that plays. That is quantisation-aware training, and it halves the memory that a pass reads.
//
// The weights are stored in tiles of simd.Columns neurons. A tile has the layout's rows,
// then the output weights, and then the factoriser's rows. The output buckets' biases
// follow the last tile. A whole batch goes through one tile at a time, which stays in
// the cache; and as each tile's gradient has one thread, the result does not depend on their number.
type nnueModel struct {
	adam
	layout       *features.Layout
	width, tiles int
	// tileRows is the rows in a tile, and biases where those start.
	tileRows, biases int
	scale            float64
	// weightDecay, times the rate, is the share of each weight that a step takes away.
	weightDecay float32
	// anchor, unless nil, is the weights that the decay draws toward instead of zero.
	anchor []float32
	// factors gives each of the layout's rows the factoriser's row that it shares with others, or 0 if it has none.
	factors []int
	prior   prior

	rounded   roundedNetwork
	gradients []tileGradient
	// groups divides the batch in hand for the backward pass.
	groups []group
}

func newNNUEModel(layout *features.Layout, width int, scale float64) *nnueModel {
	m := &nnueModel{layout: layout, width: width, tiles: width / simd.Columns, tileRows: layout.Rows + 2*layout.OutputBuckets, scale: scale}
	m.addFactoriser()
	m.prior = m.newPrior()
	m.biases = m.tileRows * width
	m.adam = newAdam(m.biases + layout.OutputBuckets)
	m.rounded = newRoundedNetwork(layout, width)
	for range m.tiles {
		m.gradients = append(m.gradients, newTileGradient(layout))
	}
	return m
}

// addFactoriser adds a row for each input that has one in several king buckets.
func (m *nnueModel) addFactoriser() {
	m.factors = make([]int, m.layout.Rows)
	users, factorRows := map[uint32]int{}, map[uint32]int{}
	for _, base := range m.layout.BaseRows {
		users[base]++
	}
	for row, base := range m.layout.BaseRows {
		if users[base] == 1 {
			continue
		}
		if factorRows[base] == 0 {
			factorRows[base] = m.tileRows
			m.tileRows++
		}
		m.factors[row] = factorRows[base]
	}
}

func (m *nnueModel) tile(all []float32, tile int) []float32 {
	return all[tile*m.tileRows*simd.Columns:][:m.tileRows*simd.Columns]
}

func row(tile []float32, row int) *simd.Row { return (*simd.Row)(tile[row*simd.Columns:]) }

// inputRow returns one of the layout's rows of a tile, with the factoriser's added. It may put that sum in room.
func (m *nnueModel) inputRow(weights []float32, number int, room *simd.Row) *simd.Row {
	if m.factors[number] == 0 {
		return row(weights, number)
	}
	simd.Add(room, row(weights, number), row(weights, m.factors[number]))
	return room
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
		m.roundInputs(tile)
	}
	m.roundOutputs()
}

// A sample's tags are White's and Black's perspectives, and these.
const (
	outputBucketTag = 2 + iota
	// refreshTag is 1 if the changes are from no inputs at all, and not from the sample before.
	refreshTag
)

// outputRow returns which row of output weights a side's sums meet in a sample.
func (s *sample) outputRow(side int) int {
	return 2*int(s.tags[outputBucketTag]) + (side ^ int(s.side))
}

// newEncoder gives the inputs that have changed since the sample before. They are
// a few of those that are on, which is what makes learning from runs fast.
func (m *nnueModel) newEncoder() encoder {
	f, before := m.layout.New(), m.layout.New()
	changes := simd.NewChanges(m.layout.Planes)
	return func(board game.Board, words []uint16, startsRun bool) ([]uint16, tags) {
		f, before = before, f
		m.layout.Read(board, &f)
		t := tags{f.Perspectives[0], f.Perspectives[1], outputBucketTag: f.OutputBucket}
		if startsRun || f.Perspectives != before.Perspectives {
			clear(before.Planes)
			t[refreshTag] = 1
		}
		return append(words, simd.Differences(before.Planes, f.Planes, changes)...), t
	}
}
