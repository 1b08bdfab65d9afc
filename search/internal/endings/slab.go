package endings

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/cubist-engine/cubist/internal/bitboard"
	"github.com/cubist-engine/cubist/internal/checkers"
)

// slab is one thread's work on one placement of the waiting side.
type slab struct {
	*ledger
	// These are the slab's parts of the ledger's planes.
	open, fallible, replyWins plane
	// won and lost mark the states that may be solved at the distance in hand.
	won, lost plane
	// found is room for three sets of a block's states.
	found [3]plane

	own, foe, free, lanes checkers.Set
	// squares is by bit of a place: the waiting side's, and then the mover's in the block in hand.
	squares [MaxPieces]checkers.Square
	// width is the states in a row, and whole has a bit for each.
	width int
	whole uint64
	turns checkers.Turns
}

func newSlab(l *ledger) *slab {
	w := &slab{ledger: l, won: make(plane, l.slabWords()), lost: make(plane, l.slabWords()), width: 1 << min(l.Foe, mostLanes)}
	w.whole = ^uint64(0) >> (64 - w.width)
	for i := range w.found {
		w.found[i] = make(plane, l.blockWords())
	}
	return w
}

// enter turns to a slab.
func (w *slab) enter(number int) {
	part := func(p plane) plane { return p[number*w.slabWords():][:w.slabWords()] }
	w.open, w.fallible, w.replyWins = part(w.ledger.open), part(w.ledger.fallible), part(w.ledger.replyWins)
	w.foe = w.symmetry.plain[0].spread(w.slabs.sets[number])
	w.free, w.lanes = w.grid.Playable&^w.foe, 0
	for bit, rest := 0, w.foe; rest != 0; bit, rest = bit+1, rest.Rest() {
		if w.squares[bit] = rest.First(); bit < mostLanes {
			w.lanes |= rest & -rest
		}
	}
}

// enterBlock turns to a block of the slab.
func (w *slab) enterBlock(block int) {
	w.own = 0
	bit := w.Foe
	for chosen, rest := w.blocks[block], w.free; chosen != 0; chosen, rest = chosen>>1, rest.Rest() {
		if chosen&1 != 0 {
			w.squares[bit], w.own, bit = rest.First(), w.own|rest&-rest, bit+1
		}
	}
}

// block returns a block's part of one of the slab's planes.
func (w *slab) block(p plane, block int) plane { return p[block*w.blockWords():][:w.blockWords()] }

// state returns the state with some faces in the block in hand.
func (w *slab) state(faces int) checkers.State {
	s := checkers.State{Own: w.own, Foe: w.foe, Side: w.Side}
	for ; faces != 0; faces &= faces - 1 {
		s.Kings |= bitboard.Of(w.squares[bits.TrailingZeros(uint(faces))%MaxPieces])
	}
	return s
}

// place returns where the slab keeps the state with the mover on some squares, and some kings.
func (w *slab) place(own, kings checkers.Set) int {
	block, faces := uint32(0), 0
	for k := 0; own != 0; own, k = own.Rest(), k+1 {
		block += choose[(w.free&(own&-own-1)).Count()&31][(k+1)&31]
		faces |= int(kings>>(own.First()&63)&1) << (k & 31)
	}
	return int(block)<<(w.blockBits&31) | faces<<(w.Foe&31) | w.foeFaces(kings)
}

// foeFaces returns the bits of a place that stand for the waiting side's pieces on some squares.
func (w *slab) foeFaces(squares checkers.Set) (faces int) {
	for squares &= w.foe; squares != 0; squares = squares.Rest() {
		faces |= 1 << ((w.foe & (squares&-squares - 1)).Count() & 31)
	}
	return faces
}

// nextRow returns the faces that start the first row of a word with any bit set.
func (w *slab) nextRow(word int, states uint64) int {
	return word<<6 | bits.TrailingZeros64(states)&-w.width
}

// write gives a value to some states of the block in hand, and returns how many they are.
func (w *slab) write(states plane, value Value) (count int) {
	if !slices.ContainsFunc(states, func(word uint64) bool { return word != 0 }) {
		return 0
	}
	s := w.state(0)
	first, occupied, twin := w.viewOf(s)
	for _, v := range [...]*view{first, twin} {
		if v == nil {
			continue
		}
		var order shuffle
		for bit, square := range w.squares[:w.pieces()] {
			order.send(bit, 1<<v.faceBit(occupied, square))
		}
		values, guard := w.lock(w.indexIn(v, occupied, s))
		count = 0
		for i, word := range states {
			count += bits.OnesCount64(word)
			for ; word != 0; word &= word - 1 {
				values[order.of(i<<6|bits.TrailingZeros64(word))] = value
			}
		}
		guard.Unlock()
	}
	w.reply.notify(s.Passed(), value.Plies())
	return count
}

// readReplies finds the states of the block in hand that the waiting side, if it has the move,
// wins and loses at exactly some distance.
func (w *slab) readReplies(distance int) (wins, losses plane) {
	s := w.state(0).Passed()
	v, occupied, _ := w.reply.viewOf(s)
	var (
		from  [MaxPieces]uint16
		order shuffle
	)
	for bit, square := range w.squares[:w.pieces()] {
		from[v.faceBit(occupied, square)] = 1 << bit
	}
	for bit, to := range from[:w.pieces()] {
		order.send(bit, to)
	}
	values, guard := w.reply.lock(w.reply.indexIn(v, occupied, s))
	defer guard.Unlock()
	for i, wanted := range [...]Value{winIn(distance), lossIn(distance)} {
		clear(w.found[i])
		for index := 0; wanted != Draw; index++ {
			skip := bytes.IndexByte(asBytes(values[index:]), byte(wanted))
			if skip < 0 {
				break
			}
			index += skip
			w.found[i].add(order.of(index), 1)
		}
	}
	return w.found[0], w.found[1]
}
