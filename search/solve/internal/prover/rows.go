package prover

import "math/bits"

// lanes is how many rows are interleaved, word by word, so that one vector has a word of each.
const lanes = 8

// rows is a row of bits for each of some faces of the defender. A row has a bit for each position of the attacker.
type rows struct {
	words           []uint64
	faces, rowWords int
}

// plane is up to eight interleaved rows. Word w of row r is at w*stride + r.
type plane struct {
	words  []uint64
	stride int
}

// noBits is constant.
var noBits [lanes]uint64

func (r *rows) planes() int { return (r.faces + lanes - 1) / lanes }

// plane returns the rows from number lanes*p on. Rows without words are all empty, however many and long.
func (r *rows) plane(p int) plane {
	if r.words == nil {
		return plane{noBits[:], 0}
	}
	stride := min(r.faces-lanes*p, lanes)
	return plane{r.words[lanes*p*r.rowWords:][:stride*r.rowWords], stride}
}

// wordOf returns where a word of a row is.
func (r *rows) wordOf(face, word int) int {
	before := face &^ (lanes - 1)
	return before*r.rowWords + word*min(r.faces-before, lanes) + face%lanes
}

// reset makes room for some empty rows, and for more to fill the last plane's vectors unless it has only one.
func (r *rows) reset(faces, rowWords int) {
	r.faces, r.rowWords = faces, rowWords
	if faces%lanes > 1 {
		r.faces = lanes * r.planes()
	}
	if size := r.faces * rowWords; size > cap(r.words) {
		r.words = make([]uint64, size)
	} else {
		r.words = r.words[:size]
		clear(r.words)
	}
}

// remove clears the bits that other rows have, and reports whether any was set.
func (r *rows) remove(other *rows) bool {
	var removed uint64
	for p := range r.planes() {
		from, gone := r.plane(p), other.plane(p)
		if from.stride == gone.stride {
			removed |= removeWords(from.words, gone.words)
			continue
		}
		for w := range r.rowWords {
			removed |= removeWords(from.words[w*from.stride:][:from.stride], gone.words[w*gone.stride:])
		}
	}
	return removed != 0
}

func removeWords(from, gone []uint64) (removed uint64) {
	gone = gone[:len(from)]
	for i, word := range from {
		removed, from[i] = removed|word&gone[i], word&^gone[i]
	}
	return removed
}

// faceChange says which row a move leads to from another.
type faceChange struct{ before, after uint8 }

// laneMap says, for each lane that has its bit in used, which lane of another plane it leads to.
type laneMap struct {
	after [lanes]uint8
	used  uint8
}

// These say which bits of the rows after a move are to be carried back.
const (
	setBits   uint64 = 0
	clearBits uint64 = 1<<64 - 1
)

// gather sets the bit of each position from which a move leads to one of the set bits, or of the clear bits, of other rows.
func (r *rows) gather(after *rows, which uint64, move *move, changes []faceChange) {
	for len(changes) > 0 && len(move.fragments) > 0 {
		// Those for one plane come together. Each pass takes those that lead to one plane.
		same := 1
		for same < len(changes) && changes[same].before/lanes == changes[0].before/lanes {
			same++
		}
		for left := uint(1)<<same - 1; left != 0; {
			change, m := changes[bits.TrailingZeros(left)], laneMap{}
			for i, c := range changes[:same] {
				if c.after/lanes == change.after/lanes {
					m.after[c.before%lanes], m.used, left = c.after%lanes, m.used|1<<(c.before%lanes), left&^(1<<i)
				}
			}
			if to, from := r.plane(int(change.before/lanes)), after.plane(int(change.after/lanes)); move.vectors {
				gatherVectors(&to.words[0], &from.words[0], to.stride, from.stride, which, move, &m)
			} else {
				gatherPortably(to, from, which, move, m)
			}
		}
		changes = changes[same:]
	}
}

func gatherPortably(before, after plane, which uint64, move *move, m laneMap) {
	for used := m.used; used != 0; used &= used - 1 {
		to := bits.TrailingZeros8(used)
		from := int(m.after[to])
		for _, f := range move.fragments {
			s := &move.shapes[f.shape]
			to += int(f.before) * before.stride
			from += int(f.after) * after.stride
			before.words[to] |= bits.RotateLeft64(after.words[from]^which, -int(s.starts[0])) & s.mask
		}
	}
}
