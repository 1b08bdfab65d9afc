package main

import "bytes"

// This file is the NNUE's kernel in WebAssembly's vector instructions, which Go cannot write.
// It gives the same bits as Step.RunPortable in eval/internal/simd.

// kernelPlaceholder is what step_wasm.s in that package has in place of the kernel.
var kernelPlaceholder = join(i64Const(0x4e4e554573746570), i64Xor)

// The offsets of a Step's slices. Each has its address first, and its length 8 bytes on.
const (
	stepTo, stepFrom, stepWeights, stepOutput, stepOffsets, stepChanges = 0, 24, 48, 72, 96, 120

	sliceLength = 8
)

const (
	// A block is the 64 neurons that are held in registers at once, eight to a vector.
	vectorsPerBlock = 8
	vectorBytes     = 16
	// saturation is the sum at which a neuron saturates.
	saturation = 255
)

// The kernel's local variables.
const (
	stepParameter = iota
	dot           // the result
	step          // the Step's address
	first         // the block's offset in a row, in bytes
	change        // the address of a change
	changesEnd
	row     // the address of the block in some row
	sign    // 1 or -1 in each lane
	level   // some sums, held between 0 and saturation
	product // the block's part of the result, in four lanes
	zeros
	ceiling // saturation in each lane
	sums    // the first of the block's vectors
)

func kernel() function {
	locals := append([]byte{i64}, bytes.Repeat([]byte{i32}, sign-step)...)
	locals = append(locals, bytes.Repeat([]byte{v128}, sums+vectorsPerBlock-sign)...)
	return function{locals, join(
		get(stepParameter), i32WrapI64, set(step),
		i32Const(saturation), i16x8Splat, set(ceiling),
		field(stepChanges), twice(field(stepChanges+sliceLength)), i32Add, set(changesEnd),
		repeatWhileBelow(first, twice(field(stepTo+sliceLength)), vectorsPerBlock*vectorBytes, join(
			pointAtBlock(field(stepFrom)),
			eachVector(func(sum, offset int) code { return join(get(row), v128Load(offset), set(sum)) }),
			field(stepChanges), set(change),
			repeatWhileBelow(change, get(changesEnd), 2, applyChange()),
			pointAtBlock(field(stepTo)),
			eachVector(func(sum, offset int) code { return join(get(row), get(sum), v128Store(offset)) }),
			addSquares(),
		)),
		get(dot),
	)}
}

// applyChange adds an input's row of weights to the sums, or takes it away. It multiplies by the sign, since a branch would be mispredicted.
func applyChange() code {
	goesOff := join(get(change), u16Load(0), i32Const(1), i32And)
	twiceTheInput := join(get(change), u16Load(0), i32Const(-2), i32And)
	rowStart := join(field(stepOffsets), twice(twiceTheInput), i32Add, i32Load(0))
	return join(
		i32Const(1), twice(goesOff), i32Sub, i16x8Splat, set(sign),
		pointAtBlock(join(field(stepWeights), twice(rowStart), i32Add)),
		eachVector(func(sum, offset int) code {
			return join(get(sum), get(row), v128Load(offset), get(sign), i16x8Mul, i16x8Add, set(sum))
		}),
	)
}

// addSquares adds to the result the squares of the block's levels, times the output weights.
func addSquares() code {
	lane := func(i int) code { return join(get(product), i32x4Lane(i)) }
	return join(
		pointAtBlock(field(stepOutput)),
		get(zeros), set(product),
		eachVector(func(sum, offset int) code {
			return join(
				get(sum), get(zeros), i16x8Max, get(ceiling), i16x8Min, set(level),
				get(level), get(row), v128Load(offset), i16x8Mul, get(level), i32x4Dot, get(product), i32x4Add, set(product),
			)
		}),
		lane(0), lane(1), i32Add, lane(2), i32Add, lane(3), i32Add, i64ExtendI32, get(dot), i64Add, set(dot),
	)
}

func field(offset int) code { return join(get(step), i32Load(offset)) }

func twice(value code) code { return join(value, i32Const(1), i32ShiftLeft) }

func pointAtBlock(rowAddress code) code { return join(rowAddress, get(first), i32Add, set(row)) }

// eachVector writes some code out for each vector of a block, given its local variable and its offset.
func eachVector(write func(sum, offset int) code) (all code) {
	for i := range vectorsPerBlock {
		all = join(all, write(sums+i, i*vectorBytes))
	}
	return all
}

// repeatWhileBelow is a loop that adds a stride to a local variable after each round.
func repeatWhileBelow(counter int, limit code, stride int64, body code) code {
	return join(
		block, loop,
		get(counter), limit, i32AtLeast, branchIf(1),
		body,
		get(counter), i32Const(stride), i32Add, set(counter), branch(0),
		end, end,
	)
}
