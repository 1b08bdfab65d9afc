package simd

import "unsafe"

// Path names the form of Step.Run that is in use. Go's compiler and assembler have none
// of WebAssembly's vector instructions, so this one packs four sums in a 64-bit word.
func Path() string { return "SWAR" }

// block is 32 neurons, in words of four. A loop in Go's WebAssembly costs more than
// the work on a word, so the work on a block is written out.
type block [8]uint64

const (
	blockNeurons = 32
	ones         = 0x0001_0001_0001_0001
	signs        = 0x8000 * ones
)

func blockAt(values []int16, neuron uintptr) *block {
	return (*block)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(values)), 2*neuron))
}

// Run is RunPortable at the machine's best speed, for sums that fit 16 bits.
//
// With its sign bit flipped, a lane is its value plus 0x8000, and never negative. Such words
// add as plain numbers. Once the surplus is taken off, every carry between lanes is undone.
func (s *Step) Run() (dot int64) {
	var surplus uint64
	for _, change := range s.Changes {
		surplus += signs - uint64(change&1)*(2*signs&(1<<64-1))
	}
	for first := uintptr(0); first < uintptr(len(s.To)); first += blockNeurons {
		r := blockAt(s.From, first)
		a := r[0] ^ signs - surplus
		b := r[1] ^ signs - surplus
		c := r[2] ^ signs - surplus
		d := r[3] ^ signs - surplus
		e := r[4] ^ signs - surplus
		f := r[5] ^ signs - surplus
		g := r[6] ^ signs - surplus
		h := r[7] ^ signs - surplus
		for _, change := range s.Changes {
			r = blockAt(s.Weights, uintptr(s.Offsets[change/2])+first)
			if change&1 == 0 {
				a += (r[0] ^ signs)
				b += (r[1] ^ signs)
				c += (r[2] ^ signs)
				d += (r[3] ^ signs)
				e += (r[4] ^ signs)
				f += (r[5] ^ signs)
				g += (r[6] ^ signs)
				h += (r[7] ^ signs)
			} else {
				a = a - (r[0] ^ signs)
				b = b - (r[1] ^ signs)
				c = c - (r[2] ^ signs)
				d = d - (r[3] ^ signs)
				e = e - (r[4] ^ signs)
				f = f - (r[5] ^ signs)
				g = g - (r[6] ^ signs)
				h = h - (r[7] ^ signs)
			}
		}
		r = blockAt(s.To, first)
		r[0] = a ^ signs
		r[1] = b ^ signs
		r[2] = c ^ signs
		r[3] = d ^ signs
		r[4] = e ^ signs
		r[5] = f ^ signs
		r[6] = g ^ signs
		r[7] = h ^ signs
		w := (*[8][4]int16)(unsafe.Pointer(blockAt(s.Output, first)))
		dot += squares(levels(a), &w[0]) + squares(levels(b), &w[1]) + squares(levels(c), &w[2]) + squares(levels(d), &w[3]) +
			squares(levels(e), &w[4]) + squares(levels(f), &w[5]) + squares(levels(g), &w[6]) + squares(levels(h), &w[7])
	}
	return dot
}

// levels holds four sums, whose sign bits are flipped, between 0 and One.
func levels(sums uint64) uint64 {
	const high = 0x7F00 * ones
	over := (sums&high + high) >> 15 & ones
	return (sums | over*One) & (sums >> 15 & ones * One)
}

func squares(levels uint64, weights *[4]int16) int64 {
	a := int64(levels & One)
	b := int64(levels >> 16 & One)
	c := int64(levels >> 32 & One)
	d := int64(levels >> 48)
	return a*a*int64(weights[0]) + b*b*int64(weights[1]) + c*c*int64(weights[2]) + d*d*int64(weights[3])
}
