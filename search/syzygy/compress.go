package syzygy

import (
	"encoding/binary"
	"errors"
	"math"
)

var (
	errShort = errors.New("it is shorter than its header says")
	errCode  = errors.New("its compression header is not valid")
	errData  = errors.New("its compressed data is not valid")
)

// cursor reads a file's sections in turn. Once one is past the end, it is short, and numbers read as zero.
type cursor struct {
	data  []byte
	at    uint64
	short bool
}

func (c *cursor) take(size uint64) []byte {
	c.short = c.short || c.at+size > uint64(len(c.data))
	if c.short {
		return nil
	}
	c.at += size
	return c.data[c.at-size : c.at]
}

func (c *cursor) number(size uint64) (n uint64) {
	for i, b := range c.take(size) {
		n |= uint64(b) << (8 * i)
	}
	return n
}

func (c *cursor) align(multiple uint64) { c.take(-c.at % multiple) }

const (
	constantFlag = 128
	// leafMark is the right half of a symbol that is one value.
	leafMark = 4095
	// maxBlockValues is as many as a block's length can say, and so the most in one symbol.
	maxBlockValues = 1 << 16
	maxCodeBits    = 56
	maxLogSize     = 30
	sparseEntry    = 6
)

// codeLength is the codewords of one length.
type codeLength struct {
	// lowest is the first of them, in the high bits.
	lowest      uint64
	firstSymbol uint16
	bits        uint8
}

// skipBits is how many bits of a block are looked up at once, to pass over the values before an entry.
const skipBits = 11

// skipTable describes the whole codewords that each run of skipBits begins with. The lengths stand
// apart, in few cache lines, because each lookup must wait for the length before it.
type skipTable struct {
	bits [1 << skipBits]uint8
	// last is the offset of their last value. Where there is no whole codeword it is the highest, which no entry lies beyond.
	last [1 << skipBits]uint16
}

// values is the compressed entries of one subtable. Its byte slices are parts of the mapped file.
type values struct {
	flags, constant       uint8
	logBlock, logSpan     uint64
	blockCount, extra     uint64
	lengths               []codeLength // the shortest first
	shortest              [256]uint8   // the first length that a codeword with this top byte can have
	symbolSize            []int32      // the number of values in each symbol
	skips                 *skipTable
	pairs, sparse, counts []byte
	blocks                []byte // on to the file's end, since decoding reads ahead
}

func (v *values) isConstant() bool { return v.flags&constantFlag != 0 }

func (v *values) readCode(c *cursor) error {
	v.flags = uint8(c.number(1))
	if v.isConstant() {
		v.constant = uint8(c.number(1))
		return nil
	}
	v.logBlock = c.number(1)
	v.logSpan = c.number(1)
	v.extra = c.number(1)
	v.blockCount = c.number(4)
	longest, shortest := c.number(1), c.number(1)
	if c.short {
		return errShort
	}
	if shortest < 1 || longest < shortest || longest > maxCodeBits || v.logSpan < 1 || max(v.logBlock, v.logSpan) > maxLogSize {
		return errCode
	}
	for bits := shortest; bits <= longest; bits++ {
		v.lengths = append(v.lengths, codeLength{firstSymbol: uint16(c.number(2)), bits: uint8(bits)})
	}
	v.assignCodewords()
	symbols := c.number(2)
	v.pairs = c.take(3 * symbols)
	c.align(2)
	if c.short {
		return errShort
	}
	v.symbolSize = make([]int32, symbols)
	for s := range v.symbolSize {
		if v.measure(s) == 0 {
			return errCode
		}
	}
	v.findSkips()
	return nil
}

func (v *values) assignCodewords() {
	codeword := uint64(0)
	for i := len(v.lengths) - 2; i >= 0; i-- {
		l := &v.lengths[i]
		codeword = (codeword + uint64(l.firstSymbol-v.lengths[i+1].firstSymbol)) / 2
		l.lowest = codeword << (64 - l.bits)
	}
	for top := range v.shortest {
		for v.lengths[v.shortest[top]].lowest>>56 > uint64(top) {
			v.shortest[top]++
		}
	}
}

func (v *values) pair(symbol int) (left, right int) {
	b := v.pairs[3*symbol:][:3]
	both := int(b[0]) | int(b[1])<<8 | int(b[2])<<16
	return both & leafMark, both >> 12
}

// measure returns the number of values in a symbol, or 0 if it contains itself or is otherwise impossible.
func (v *values) measure(symbol int) int32 {
	if symbol >= len(v.symbolSize) {
		return 0
	}
	size := &v.symbolSize[symbol]
	if *size == 0 {
		*size = -1
		if left, right := v.pair(symbol); right == leafMark {
			*size = 1
		} else if a, b := v.measure(left), v.measure(right); a > 0 && b > 0 && a+b <= maxBlockValues {
			*size = a + b
		}
	}
	return max(*size, 0)
}

// decode returns the symbol whose codeword is at the top of some bits, and that codeword's length.
func (v *values) decode(ahead uint64) (symbol int, length uint64) {
	i := v.shortest[ahead>>56]
	for ahead < v.lengths[i].lowest {
		i++
	}
	l := &v.lengths[i]
	return int(l.firstSymbol) + int((ahead-l.lowest)>>((64-l.bits)&63)), uint64(l.bits)
}

func (v *values) findSkips() {
	v.skips = &skipTable{}
	for top := range v.skips.bits {
		used, count := uint64(0), 0
		for count < maxBlockValues {
			symbol, length := v.decode(uint64(top) << (64 - skipBits) << used)
			if used+length > skipBits || symbol >= len(v.symbolSize) {
				break
			}
			used, count = used+length, count+int(v.symbolSize[symbol])
		}
		v.skips.bits[top], v.skips.last[top] = uint8(used), math.MaxUint16
		if used > 0 {
			v.skips.last[top] = uint16(min(count, maxBlockValues) - 1)
		}
	}
}

// at returns an entry. On damaged data it returns errData, or panics with an index out of range.
func (v *values) at(index uint64) (int, error) {
	if v.isConstant() {
		return int(v.constant), nil
	}
	block, offset := v.locate(index)
	stream, skips := v.blocks[block<<v.logBlock:], v.skips
	read := func(bit uint64) uint64 { return binary.BigEndian.Uint64(stream[bit/8:]) << (bit % 8) }
	for bit, end := uint64(0), uint64(8)<<v.logBlock; bit < end; {
		ahead, skipsLeft := read(bit), maxCodeBits/skipBits
		for ; skipsLeft > 0; skipsLeft-- {
			top := ahead >> (64 - skipBits)
			length, last := uint64(skips.bits[top]), int(skips.last[top])
			if offset <= last {
				break
			}
			ahead <<= length & 63
			offset, bit = offset-last-1, bit+length
		}
		if skipsLeft == 0 {
			continue
		}
		symbol, length := v.decode(read(bit))
		size := int(v.symbolSize[symbol])
		if offset < size {
			return v.expand(symbol, offset)
		}
		offset, bit = offset-size, bit+length
	}
	return 0, errData
}

// locate returns the block that holds an entry, and its place among that block's values.
func (v *values) locate(index uint64) (block, offset int) {
	entry, span := v.sparse[index>>v.logSpan*sparseEntry:], uint64(1)<<v.logSpan
	block = int(binary.LittleEndian.Uint32(entry))
	offset = int(binary.LittleEndian.Uint16(entry[4:])) + int(index&(span-1)) - int(span/2)
	count := func(block int) int { return int(binary.LittleEndian.Uint16(v.counts[2*block:])) + 1 }
	for offset < 0 {
		block--
		offset += count(block)
	}
	for offset >= count(block) {
		offset -= count(block)
		block++
	}
	return block, offset
}

// expand returns one of a symbol's values.
func (v *values) expand(symbol, offset int) (int, error) {
	for {
		left, right := v.pair(symbol)
		if right == leafMark {
			return left, nil
		}
		// The sizes were measured earlier, so this ends even if the file has changed since.
		if v.symbolSize[left]+v.symbolSize[right] != v.symbolSize[symbol] {
			return 0, errData
		}
		if size := int(v.symbolSize[left]); offset < size {
			symbol = left
		} else {
			symbol, offset = right, offset-size
		}
	}
}
