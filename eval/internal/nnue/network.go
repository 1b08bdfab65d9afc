// Package nnue is the efficiently updatable neural network: one hidden layer that
// each side computes from its own perspective, through a squared clipped ReLU to
// the output. It knows no game.
package nnue

import (
	"errors"
	"fmt"

	"github.com/cubist-engine/cubist/eval/internal/features"
	"github.com/cubist-engine/cubist/eval/internal/simd"
)

// MaxWidth is the widest hidden layer.
const MaxWidth = 4096

// UnitShift is the number of binary places in Network.Unit.
const UnitShift = 32

// Network is a trained network, quantised. It does not change, so threads share it.
type Network struct {
	// Layout is the name of its inputs.
	Layout string `json:"layout"`
	Width  int    `json:"width"`
	// The score is the dot product times Unit, plus the output bucket's Bias, in centipawns.
	Unit int64   `json:"unit"`
	Bias []int16 `json:"bias"`
	// Weights has Width for each of the layout's rows. Two rows of output weights
	// follow for each output bucket: the side to move's, and the other side's.
	Weights []int16 `json:"-"`
}

// Size returns the number of weights of a network.
func Size(layout *features.Layout, width int) int {
	return (layout.Rows + 2*layout.OutputBuckets) * width
}

// WidthStep returns the number that a network's width is a multiple of.
func WidthStep(layout *features.Layout) int {
	if len(layout.Perspectives) == 2 {
		return simd.Tile / 2 // both sides can share a tile
	}
	return simd.Tile
}

// CheckWidth refuses a width that the kernels cannot work with.
func CheckWidth(layout *features.Layout, width int) error {
	if step := WidthStep(layout); width < step || width > MaxWidth || width%step != 0 {
		return fmt.Errorf("a network's width in this game is a multiple of %d up to %d, not %d", step, MaxWidth, width)
	}
	return nil
}

// Check refuses a network whose arithmetic would overflow. Its size must be right.
func (n *Network) Check(layout *features.Layout) error {
	if len(n.Bias) != layout.OutputBuckets {
		return fmt.Errorf("it has %d output buckets, and its layout %d", len(n.Bias), layout.OutputBuckets)
	}
	for _, weight := range n.Weights[layout.Rows*n.Width:] {
		if weight < -simd.MaxOutput || weight > simd.MaxOutput {
			return errors.New("an output weight is out of range")
		}
	}
	const maxUnit = 1 << 26 // the dot product has at most 36 bits
	if n.Unit < 0 || n.Unit > maxUnit {
		return errors.New("its unit is out of range")
	}
	return nil
}

// joined returns a network of twice the width whose first side does the work of both
// sides of this one, and its layout. The given layout must have one perspective a side.
func (n *Network) joined(layout *features.Layout) (*Network, *features.Layout) {
	wide, plain := *n, *layout
	wide.Width, wide.Weights = 2*n.Width, make([]int16, 0, 2*len(n.Weights))
	join := func(white, black int) {
		wide.Weights = append(append(wide.Weights, n.Weights[white*n.Width:][:n.Width]...), n.Weights[black*n.Width:][:n.Width]...)
	}
	plain.SetPerspectives(1, func(_, _ int, bit uint8) uint8 { return bit })
	for input := range plain.Rows {
		join(int(layout.Perspectives[0][input]), int(layout.Perspectives[1][input]))
	}
	for output := range 2 * layout.OutputBuckets {
		join(layout.Rows+output, layout.Rows+(output^1))
	}
	return &wide, &plain
}
