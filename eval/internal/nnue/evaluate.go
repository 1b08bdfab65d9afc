package nnue

import (
	"math"

	"github.com/cubist-engine/cubist/eval/internal/features"
	"github.com/cubist-engine/cubist/eval/internal/simd"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// stackSize is the number of plies that have an accumulator before they wrap around.
const stackSize = 64

// accumulator is each side's first layer for some position.
type accumulator struct {
	key          uint64
	perspectives [2]uint8
	planes       []bitboard.Set
	sums         [2][]int16
}

// perspective is one side, mirroring and king bucket.
type perspective struct {
	// offsets gives each input the start of its row of weights.
	offsets []uint32
	// planes and sums are the refresh cache: the last position refreshed in this
	// perspective. It differs from the next in far fewer inputs than an empty board does.
	planes []bitboard.Set
	sums   []int16
}

// Evaluator scores positions for one search thread.
//
// It does no work when a move is made. To score a position it starts from the
// parent's accumulator, if it has that, and otherwise from the last that it
// computed, and applies the inputs that differ. So any start gives the right answer.
type Evaluator struct {
	*Network
	// Portable keeps to the portable kernel, to compare it with the other.
	Portable bool
	// CorrectEndgame, if set, has the last word on the positions that the layout marks.
	CorrectEndgame func(board game.Board, score int) int
	// Pawn is the score that Normalise turns into 100.
	Pawn float64

	read    func(game.Board, *features.Features)
	outputs []int16
	// passes is the runs of the kernel for a position: one for each side, unless they are joined.
	passes uint8

	features           features.Features
	last               *accumulator
	stack              [stackSize]accumulator
	perspectives       []perspective
	steps              [2]simd.Step
	changes, refreshes []simd.Change
}

// NewEvaluator returns an evaluator for positions of the network's layout.
func (n *Network) NewEvaluator(layout *features.Layout) *Evaluator {
	passes := uint8(2)
	if n.Width%simd.Tile != 0 {
		n, layout = n.joined(layout)
		passes = 1
	}
	e := &Evaluator{
		Network: n, Pawn: 100, read: layout.Read, outputs: n.Weights[layout.Rows*n.Width:], passes: passes, features: layout.New(),
		changes: simd.NewChanges(layout.Planes), refreshes: simd.NewChanges(layout.Planes),
	}
	// One big block starts on a page, so no load straddles two cache lines.
	block := make([]int16, (2*stackSize+len(layout.Perspectives))*n.Width)
	take := func() (sums []int16) {
		sums, block = block[:n.Width], block[n.Width:]
		return sums
	}
	for i := range e.stack {
		e.stack[i] = accumulator{planes: layout.New().Planes, sums: [2][]int16{take(), take()}}
	}
	for _, offsets := range layout.Offsets(n.Width) {
		e.perspectives = append(e.perspectives, perspective{offsets: offsets, planes: layout.New().Planes, sums: take()})
	}
	e.last, e.steps[0].Weights, e.steps[1].Weights = &e.stack[0], n.Weights, n.Weights
	return e
}

// Evaluate returns the score for the side to move.
func (e *Evaluator) Evaluate(board game.Board) int {
	f := &e.features
	e.read(board, f)
	from, to := &e.stack[(f.Ply-1)&(stackSize-1)], &e.stack[f.Ply&(stackSize-1)]
	if from.key != f.ParentKey {
		from = e.last
	}
	changes := simd.Differences(from.planes, f.Planes, e.changes)
	for side := range e.passes {
		step := &e.steps[side&1]
		step.From = from.sums[side&1]
		step.To = to.sums[side&1]
		step.Changes = changes
		step.Offsets = e.perspectives[f.Perspectives[side&1]].offsets
		step.Output = e.outputs[(2*int(f.OutputBucket)+int(side^f.Side))*e.Width:]
	}
	var dot int64
	if e.passes == 2 && f.Perspectives == from.perspectives && !e.Portable {
		dot = simd.RunBoth(&e.steps[0], &e.steps[1])
	} else {
		dot = e.runEach(from)
	}
	to.key, to.perspectives, e.last = f.Key, f.Perspectives, to
	to.planes, f.Planes = f.Planes, to.planes
	score := int(dot*e.Unit>>UnitShift) + int(e.Bias[f.OutputBucket])
	if f.Endgame && e.CorrectEndgame != nil {
		return e.CorrectEndgame(board, score)
	}
	return score
}

// Normalise implements game.Normaliser.
func (e *Evaluator) Normalise(score int) int { return int(math.Round(float64(score) * 100 / e.Pawn)) }

// runEach runs the steps one at a time. That of a side whose perspective has changed starts from the refresh cache.
func (e *Evaluator) runEach(from *accumulator) (dot int64) {
	f := &e.features
	for side := range e.passes {
		step, p := &e.steps[side&1], &e.perspectives[f.Perspectives[side&1]]
		if f.Perspectives[side&1] == from.perspectives[side&1] {
			dot += e.run(step)
			continue
		}
		step.From, step.Changes = p.sums, simd.Differences(p.planes, f.Planes, e.refreshes)
		dot += e.run(step)
		copy(p.sums, step.To)
		copy(p.planes, f.Planes)
	}
	return dot
}

func (e *Evaluator) run(step *simd.Step) int64 {
	if e.Portable {
		return step.RunPortable()
	}
	return step.Run()
}
