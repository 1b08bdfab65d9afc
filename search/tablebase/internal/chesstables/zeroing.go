package chesstables

import (
	"encoding/binary"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/dtz"
)

// zeroingMoves holds, for each row of a plane, the positions with a zeroing move that wins, one that
// draws and one that loses. They are exact for legal positions, the last two only outside the first.
type zeroingMoves struct{ wins, draws, losses [64]set }

// try plays a placement's zeroing moves, whose results are in slices that are solved.
func (z *zeroingMoves) try(r *planeReader, p *placement, moves []move, legal *[64]set) {
	for _, m := range moves {
		if !m.zeroes {
			continue
		}
		r.readAfter(p, m)
		var undecided set
		for whiteKing := range square(64) {
			if reached := r.legal[whiteKing]; reached&legal[whiteKing]&^z.wins[whiteKing] != 0 {
				replies := resultsOf(r.entries.row(whiteKing))
				z.add(whiteKing, reached, replies)
			}
			undecided |= legal[whiteKing] &^ z.wins[whiteKing]
		}
		if undecided == 0 {
			return
		}
	}
	for victims := p.squares()[p.side^1]; victims != 0; victims = victims.Rest() {
		z.tryKingCapture(r, p, victims.First())
	}
}

func (z *zeroingMoves) tryKingCapture(r *planeReader, p *placement, to square) {
	next := p.afterKingMove(to)
	r.read(&next)
	if p.side == chess.White {
		replies := resultsOf(r.entries.row(to))
		for from := bitboard.King(to); from != 0; from = from.Rest() {
			z.add(from.First(), r.legal[to], replies)
		}
		return
	}
	for whiteKing := range square(64) {
		if !r.legal[whiteKing].Has(to) {
			continue
		}
		var replies results
		if v := valueOf(r.entries.row(whiteKing)[to]); v.IsWin() {
			replies.won = bitboard.All
		} else if v.IsLoss() {
			replies.lost = bitboard.All
		}
		z.add(whiteKing, bitboard.King(to), replies)
	}
}

// add records a move that some positions of a row have, given the opponent's results after it.
func (z *zeroingMoves) add(whiteKing square, positions set, replies results) {
	z.wins[whiteKing&63] |= positions & replies.lost
	z.losses[whiteKing&63] |= positions & replies.won
	z.draws[whiteKing&63] |= positions &^ (replies.won | replies.lost)
}

// resultsOf finds a row's wins and losses, eight entries at a time.
func resultsOf(row *[64]dtz.Value) (r results) {
	const top, low = 0x80 * eachByte, 0x7f * eachByte
	topBits := func(word uint64) set { return set(word & top * 0x0002040810204081 >> 56) }
	for i := 0; i < 64; i += 8 {
		// A loss has the top bit. Of the rest, adding 127 carries into it unless the entry
		// is a draw, and adding 1 does so only for a stalemate.
		entries := binary.LittleEndian.Uint64(dtz.Bytes(row[i:]))
		r.lost |= topBits(entries) << i
		r.won |= topBits((entries&low+low)&^(entries&low+eachByte)&^entries) << i
	}
	return r
}
