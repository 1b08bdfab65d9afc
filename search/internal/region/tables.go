package region

// tables is truth tables of one size, one after another. Variable i is true where the
// attacker's piece number i is a man. A table of fewer than 64 bits has a word to itself,
// whose other bits are zero.
type tables []uint64

// wordVariables is the number of variables inside a word. The others choose the word.
const wordVariables = 6

var variables = [8]uint64{
	0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000,
}

// tableWords returns the words in a table of some variables, and tableMask the bits that it uses of each.
func tableWords(n int) int   { return 1 << max(n-wordVariables, 0) }
func tableMask(n int) uint64 { return 1<<(1<<min(n, wordVariables)) - 1 }

// isAll reports whether every word is the same one.
func (t tables) isAll(value uint64) bool {
	for _, word := range t {
		if word != value {
			return false
		}
	}
	return true
}

// swap exchanges variables i and i+1.
func (t tables) swap(i int) {
	switch {
	case i < wordVariables-1:
		mask, shift := variables[i&7]&^variables[(i+1)&7], 1<<i&63
		for j, word := range t {
			x := (word ^ word>>shift) & mask
			t[j] = word ^ x ^ x<<shift
		}
	case i == wordVariables-1:
		for j := 1; j < len(t); j += 2 {
			x := uint64(uint32(t[j-1]>>32 ^ t[j]))
			t[j-1], t[j] = t[j-1]^x<<32, t[j]^x
		}
	default:
		for j := 2; j < len(t); j += 4 {
			t[j-1], t[j] = t[j], t[j-1]
		}
	}
}

// move gives a variable another number, and keeps the order of the rest.
func (t tables) move(from, to int) {
	for ; from < to; from++ {
		t.swap(from)
	}
	for ; from > to; from-- {
		t.swap(from - 1)
	}
}

// keep clears the tables wherever a variable does not have a value.
func (t tables) keep(i int, isMan bool) {
	if i >= wordVariables {
		stride := 1 << (i - wordVariables)
		for j := range t {
			if (j&stride != 0) != isMan {
				t[j] = 0
			}
		}
		return
	}
	mask := variables[i&7]
	if !isMan {
		mask = ^mask
	}
	for j := range t {
		t[j] &= mask
	}
}

// unflip turns tables for after a piece has been flipped into those for before, when it was a man or a king.
func (t tables) unflip(i int, wasMan bool) {
	mask, shift := variables[i&7], 1<<i&63
	switch {
	case i >= wordVariables:
		stride := 1 << (i - wordVariables)
		for j := range t {
			if (j&stride != 0) == wasMan {
				t[j], t[j^stride] = t[j^stride], 0
			}
		}
	case wasMan:
		for j, word := range t {
			t[j] = word << shift & mask
		}
	default:
		for j, word := range t {
			t[j] = word & mask >> shift
		}
	}
}
