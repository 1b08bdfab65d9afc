package rubikstables

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/dtz"
)

// sliceWorker is one thread's state for solving slices, one at a time. A slice is one placement of the opponent's pieces.
type sliceWorker struct {
	*buildState
	// These are the current slice's parts of the buildState's bitsets.
	unsolved, losable, replyWins bitset
	// won and lost mark the candidates for a win and a loss at the current distance.
	won, lost bitset
	// scratch is three bitsets of a block's size.
	scratch [3]bitset

	own, foe, free, lanes checkers.Set
	// squares gives the square for each face bit of an index: the opponent's, then the mover's in the current block.
	squares [MaxPieces]checkers.Square
	// width is the number of states in a row, and rowMask has a bit for each.
	width   int
	rowMask uint64
	turns   checkers.Turns
}

func newSliceWorker(b *buildState) *sliceWorker {
	w := &sliceWorker{buildState: b, won: make(bitset, b.sliceWords()), lost: make(bitset, b.sliceWords()), width: 1 << min(b.Foe, maxLanes)}
	w.rowMask = ^uint64(0) >> (64 - w.width)
	for i := range w.scratch {
		w.scratch[i] = make(bitset, b.blockWords())
	}
	return w
}

// selectSlice makes a slice the current one.
func (w *sliceWorker) selectSlice(number int) {
	part := func(p bitset) bitset { return p[number*w.sliceWords():][:w.sliceWords()] }
	w.unsolved, w.losable, w.replyWins = part(w.buildState.unsolved), part(w.buildState.losable), part(w.buildState.replyWins)
	w.foe = w.symmetry.plain[0].Sparse(w.slices.sets[number])
	w.free, w.lanes = w.grid.Playable&^w.foe, 0
	for bit, rest := 0, w.foe; rest != 0; bit, rest = bit+1, rest.Rest() {
		w.squares[bit] = rest.First()
		if bit < maxLanes {
			w.lanes |= rest & -rest
		}
	}
}

// selectBlock makes a block of the slice the current one.
func (w *sliceWorker) selectBlock(block int) {
	w.own = 0
	bit := w.Foe
	for chosen, rest := w.blocks[block], w.free; chosen != 0; chosen, rest = chosen>>1, rest.Rest() {
		if chosen&1 != 0 {
			w.squares[bit], w.own, bit = rest.First(), w.own|rest&-rest, bit+1
		}
	}
}

// block returns a block's part of one of the slice's bitsets.
func (w *sliceWorker) block(p bitset, block int) bitset {
	return p[block*w.blockWords():][:w.blockWords()]
}

// state returns the state of the current block that has some faces.
func (w *sliceWorker) state(faces int) checkers.State {
	s := checkers.State{Own: w.own, Foe: w.foe, Side: w.Side}
	for ; faces != 0; faces &= faces - 1 {
		s.Kings |= bitboard.Of(w.squares[bits.TrailingZeros(uint(faces))%MaxPieces])
	}
	return s
}

// bitIndex returns the index in the slice's bitsets of the state with the mover on some squares, and some kings.
func (w *sliceWorker) bitIndex(own, kings checkers.Set) int {
	block, faces := uint32(0), 0
	for k := 0; own != 0; own, k = own.Rest(), k+1 {
		block += binomial[(w.free&(own&-own-1)).Count()&31][(k+1)&31]
		faces |= int(kings>>(own.First()&63)&1) << (k & 31)
	}
	return int(block)<<(w.blockBits&31) | faces<<(w.Foe&31) | w.foeFaces(kings)
}

// foeFaces returns the face bits of the opponent's pieces that stand on some squares.
func (w *sliceWorker) foeFaces(squares checkers.Set) (faces int) {
	for squares &= w.foe; squares != 0; squares = squares.Rest() {
		faces |= 1 << ((w.foe & (squares&-squares - 1)).Count() & 31)
	}
	return faces
}

// nextRow returns the faces of the first state of the first row in a word that has any bit set.
func (w *sliceWorker) nextRow(word int, states uint64) int {
	return word<<6 | bits.TrailingZeros64(states)&-w.width
}

// write gives a value to some states of the current block, and returns their number.
func (w *sliceWorker) write(states bitset, value dtz.Value) (count int) {
	if !slices.ContainsFunc(states, func(word uint64) bool { return word != 0 }) {
		return 0
	}
	s := w.state(0)
	first, occupied, alternate := w.orientationOf(s)
	for _, v := range [...]*checkers.Numbering{first, alternate} {
		if v == nil {
			continue
		}
		var order bitPermutation
		for bit, square := range w.squares[:w.pieces()] {
			order.set(bit, 1<<faceBit(v, occupied, square))
		}
		values, mutex := w.lock(w.indexIn(v, occupied, s))
		count = 0
		for i, word := range states {
			count += bits.OnesCount64(word)
			for ; word != 0; word &= word - 1 {
				values[order.apply(i<<6|bits.TrailingZeros64(word))] = value
			}
		}
		mutex.Unlock()
	}
	w.reply.markDirty(s.AfterNullMove(), value.Plies())
	return count
}

// readReplies returns the states of the current block that the opponent, if it has the move,
// wins and loses at exactly some distance.
func (w *sliceWorker) readReplies(distance int) (wins, losses bitset) {
	s := w.state(0).AfterNullMove()
	v, occupied, _ := w.reply.orientationOf(s)
	var (
		from  [MaxPieces]uint16
		order bitPermutation
	)
	for bit, square := range w.squares[:w.pieces()] {
		from[faceBit(v, occupied, square)] = 1 << bit
	}
	for bit, to := range from[:w.pieces()] {
		order.set(bit, to)
	}
	values, mutex := w.reply.lock(w.reply.indexIn(v, occupied, s))
	defer mutex.Unlock()
	for i, wanted := range [...]dtz.Value{dtz.WinIn(distance), dtz.LossIn(distance)} {
		clear(w.scratch[i])
		for index := 0; wanted != dtz.Draw; index++ {
			skip := bytes.IndexByte(dtz.Bytes(values[index:]), byte(wanted))
			if skip < 0 {
				break
			}
			index += skip
			w.scratch[i].add(order.apply(index), 1)
		}
	}
	return w.scratch[0], w.scratch[1]
}
