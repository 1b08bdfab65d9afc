package chesseval

import (
	"sync"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

// kpkBitbase holds, for White with a king and a pawn, the squares of the black
// king on which White wins: by side to move, pawn and white king.
type kpkBitbase [2][64][64]set

// kpk solves the ending for all squares of the black king at once, which takes
// under a millisecond.
var kpk = sync.OnceValue(func() *kpkBitbase {
	wins := new(kpkBitbase)
	for pawn := square(55); pawn >= 8; pawn-- {
		for changed := true; changed; {
			changed = false
			for king := range square(64) {
				white := wins.whiteToMove(pawn, king)
				black := wins.blackToMove(pawn, king)
				changed = changed || white != wins[chess.White][pawn][king] || black != wins[chess.Black][pawn][king]
				wins[chess.White][pawn][king], wins[chess.Black][pawn][king] = white, black
			}
		}
	}
	return wins
})

func kingSteps(from set) set {
	row := from | from.Beside()
	return from.Beside() | row<<8 | row>>8
}

func (k *kpkBitbase) whiteToMove(pawn, king square) (wins set) {
	if king == pawn {
		return 0
	}
	for steps := bitboard.King(king) &^ bitboard.Of(pawn); steps != 0; steps = steps.Rest() {
		wins |= k[chess.Black][pawn][steps.First()]
	}
	switch ahead := pawn + 8; {
	case king == ahead:
	case pawn >= 48:
		// The new piece must be safe. Where a queen would stalemate, a rook wins.
		safe := ^bitboard.Of(ahead)
		if !bitboard.King(king).Has(ahead) {
			safe &^= bitboard.King(ahead)
		}
		wins |= safe &^ rookStalemates(ahead, king)
	default:
		wins |= k[chess.Black][ahead][king]
		if pawn < 16 && king != ahead+8 {
			wins |= k[chess.Black][ahead+8][king] &^ bitboard.Of(ahead)
		}
	}
	return wins &^ (bitboard.King(king) | bitboard.Of(king) | bitboard.Of(pawn) | bitboard.Pawn(chess.White, pawn))
}

// rookStalemates returns the squares on which a king and a rook leave a king no move, and no check.
func rookStalemates(rook, king square) set {
	checks := bitboard.Rook(rook, bitboard.Of(king))
	return ^(kingSteps(^(checks | bitboard.King(king))) | checks)
}

func (k *kpkBitbase) blackToMove(pawn, king square) set {
	if king == pawn {
		return 0
	}
	free := ^(bitboard.King(king) | bitboard.Of(king) | bitboard.Pawn(chess.White, pawn))
	// Taking the pawn is among the moves that do not lose, as no win has the king there.
	wins := kingSteps(free) &^ kingSteps(free&^k[chess.White][pawn][king])
	return wins &^ (bitboard.King(king) | bitboard.Of(king) | bitboard.Of(pawn))
}

// kpkWins reports whether king and pawn beat a bare king.
func kpkWins(p *chess.Position, strong chess.Color) bool {
	pawn := relative(strong, p.Men(strong, chess.Pawn).First())
	king := relative(strong, p.King(strong))
	return kpk()[p.Side()^strong][pawn][king].Has(relative(strong, p.King(strong^1)))
}
