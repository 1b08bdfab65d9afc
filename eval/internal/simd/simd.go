// Package simd is the arithmetic of the NNUE: the kernels that play, and those that
// train. Each has a portable form here, and forms in assembly that give the same
// bits and are chosen at run time.
//
// The assembly checks no bounds. Every width must be a multiple of Tile, and every
// row that a list names must lie inside the weights.
package simd

// Tile is the number of neurons that the kernels hold in registers at once.
const Tile = 128

// One is the sum at which a neuron saturates, and MaxOutput the greatest output
// weight. Their product fits 16 bits, and the dot product of two tiles 32.
const (
	One       = 255
	MaxOutput = 127
)

// Change is twice an input, plus one if the input goes off.
type Change = uint16

// Step is one perspective's update and evaluation.
type Step struct {
	// To gets the sums of From with the rows of Changes added or taken away. The two may be one.
	To, From []int16
	Weights  []int16
	Output   []int16
	// Offsets gives each input the start of its row of Weights.
	Offsets []uint32
	Changes []Change
}

// RunPortable makes the step, and returns the squares of the new sums, each first
// held between 0 and One, times the output weights.
func (s *Step) RunPortable() (dot int64) {
	sums := s.To
	copy(sums, s.From)
	for _, change := range s.Changes {
		row := s.Weights[s.Offsets[change/2]:][:len(sums)]
		if change&1 == 0 {
			for i, weight := range row {
				sums[i] += weight
			}
		} else {
			for i, weight := range row {
				sums[i] -= weight
			}
		}
	}
	for i, weight := range s.Output[:len(sums)] {
		level := int32(min(max(sums[i], 0), One))
		dot += int64(level * level * int32(weight))
	}
	return dot
}
