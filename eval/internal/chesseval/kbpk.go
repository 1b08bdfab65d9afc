package chesseval

import (
	"sync"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

// In Cubic Chess, a bishop and a pawn with no stock beat a bare king in one position of a hundred. The mate
// can be 71 moves away, and no rule of thumb tells those positions from the rest, so this file solves the ending.

// kbpkSlice is the ending with White's pawn on one square.
type kbpkSlice struct {
	pawn square
	// plies is one more than the distance to mate, or 0 in a draw: by side to move, bishop, white king and black king.
	plies [2][64][64][64]uint8
	// won has the same positions as sets of the black king's squares.
	won [2][64][64]set
	// lostIn lists the positions with Black to move by the number of White's moves to the mate.
	lostIn [][]kbpkRow
}

// kbpkRow is some positions that differ only in the black king's square.
type kbpkRow struct {
	bishop, king square
	defenders    set
}

// kbpkSlices solves the slice for a pawn on the files a to d when it is first asked for, in a few milliseconds.
var kbpkSlices = func() (slices [64]func() *kbpkSlice) {
	for pawn := range square(64) {
		slices[pawn] = sync.OnceValue(func() *kbpkSlice {
			var ahead []*kbpkSlice
			for to := pawnSteps(pawn) &^ bitboard.Rank8; to != 0; to = to.Rest() {
				ahead = append(ahead, slices[to.First()]())
			}
			return solveKBPK(pawn, ahead)
		})
	}
	return slices
}()

// pawnSteps returns where a white pawn can go on an empty board.
func pawnSteps(pawn square) set {
	single := bitboard.Of(pawn).Forward(chess.White)
	if pawn>>3 == 1 {
		return single | single.Forward(chess.White)
	}
	return single
}

// solveKBPK works back from the mates, given the slices that the pawn can move to.
func solveKBPK(pawn square, ahead []*kbpkSlice) *kbpkSlice {
	s, longestAhead := &kbpkSlice{pawn: pawn}, 0
	for _, next := range ahead {
		longestAhead = max(longestAhead, len(next.lostIn))
	}
	var changed [64]set
	for bishop := range changed {
		changed[bishop] = bitboard.All
	}
	for moves := 0; ; moves++ {
		lost := s.findLosses(&changed, moves)
		if len(lost) == 0 && moves >= longestAhead {
			return s
		}
		s.lostIn = append(s.lostIn, lost)
		changed = [64]set{}
		addWins := func(row kbpkRow) {
			row.defenders &^= s.attacked(row.bishop, row.king)
			if s.add(chess.White, row, 2*moves+1) != 0 {
				changed[row.bishop] |= bitboard.Of(row.king)
			}
		}
		for _, row := range lost {
			s.unmakePieceMoves(row, addWins)
		}
		for _, next := range ahead {
			s.unmakePawnMove(next, moves, addWins)
		}
	}
}

// attacked returns the squares that White attacks, also through the black king.
func (s *kbpkSlice) attacked(bishop, king square) set {
	return bitboard.King(king) | bitboard.Pawn(chess.White, s.pawn) | bitboard.Bishop(bishop, bitboard.Of(king)|bitboard.Of(s.pawn))
}

// add records the positions of a row that are possible and new, and returns those.
func (s *kbpkSlice) add(side chess.Color, row kbpkRow, plies int) set {
	men := bitboard.Of(row.bishop) | bitboard.Of(row.king) | bitboard.Of(s.pawn)
	if men.Count() < 3 {
		return 0
	}
	won := &s.won[side][row.bishop][row.king]
	fresh := row.defenders &^ (men | bitboard.King(row.king) | *won)
	*won |= fresh
	for defenders := fresh; defenders != 0; defenders = defenders.Rest() {
		s.plies[side][row.bishop][row.king][defenders.First()] = uint8(plies + 1)
	}
	return fresh
}

// findLosses returns the new positions in which Black has no saving move. It looks only at the white kings' squares given for each bishop.
func (s *kbpkSlice) findLosses(kings *[64]set, moves int) (lost []kbpkRow) {
	for bishop := range square(64) {
		for todo := kings[bishop]; todo != 0; todo = todo.Rest() {
			king := todo.First()
			attacked := s.attacked(bishop, king)
			// A capture is among the saving moves, as no win has the black king on a man's square.
			isNotStalemated := attacked | kingSteps(^attacked)
			isSaved := kingSteps(^attacked &^ s.won[chess.White][bishop][king])
			if fresh := s.add(chess.Black, kbpkRow{bishop, king, isNotStalemated &^ isSaved}, 2*moves); fresh != 0 {
				lost = append(lost, kbpkRow{bishop, king, fresh})
			}
		}
	}
	return lost
}

// unmakePieceMoves visits the positions from which a move of the king or the bishop leads to a row's.
func (s *kbpkSlice) unmakePieceMoves(row kbpkRow, visit func(kbpkRow)) {
	for from := bitboard.King(row.king); from != 0; from = from.Rest() {
		visit(kbpkRow{row.bishop, from.First(), row.defenders})
	}
	for from := bitboard.Bishop(row.bishop, bitboard.Of(row.king)|bitboard.Of(s.pawn)); from != 0; from = from.Rest() {
		visit(kbpkRow{from.First(), row.king, row.defenders &^ bitboard.Between(from.First(), row.bishop)})
	}
}

// unmakePawnMove visits the positions from which the pawn moves to a mate in some moves in another slice.
func (s *kbpkSlice) unmakePawnMove(next *kbpkSlice, moves int, visit func(kbpkRow)) {
	if moves >= len(next.lostIn) {
		return
	}
	passed := bitboard.Between(s.pawn, next.pawn)
	for _, row := range next.lostIn[moves] {
		if !passed.Has(row.bishop) && !passed.Has(row.king) {
			visit(kbpkRow{row.bishop, row.king, row.defenders &^ passed})
		}
	}
}

// kbpkPliesToMate looks up a position of the ending.
func kbpkPliesToMate(p *chess.Position, strong chess.Color) (plies int, isWon bool) {
	const mirrorFiles = 7
	pawn := p.Men(strong, chess.Pawn).First()
	seen := func(s square) square {
		if pawn&7 > 3 {
			s ^= mirrorFiles
		}
		return relative(strong, s)
	}
	if bitboard.Rank8.Has(seen(pawn)) {
		return 0, false
	}
	bishop := p.Men(strong, chess.Bishop).First()
	entry := kbpkSlices[seen(pawn)]().plies[p.Side()^strong][seen(bishop)][seen(p.King(strong))][seen(p.King(strong^1))]
	return int(entry) - 1, entry != 0
}
