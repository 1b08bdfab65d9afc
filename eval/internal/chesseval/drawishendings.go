package chesseval

import (
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/eval/internal/terms"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

// drawishEnding returns how much of the strong side's lead counts, out of terms.Full.
func drawishEnding(p *chess.Position, strong, weak *material) (rule, int) {
	if p.IsCubic() {
		return drawishInCubic(p, strong, weak)
	}
	return drawishInChess(p, strong, weak)
}

func drawishInChess(p *chess.Position, strong, weak *material) (rule, int) {
	hasOnlyBishops := strong.pieces() == 3*strong.bishops
	hasOnlyAQueen := strong.pieces() == 9 && strong.queens == 1
	switch {
	case strong.pawns > 0 && hasOnlyBishops:
		return rookPawnsAgainstKing(p, strong, weak)
	case strong.pawns > 0:
		return noRule, terms.Full
	case strong.minors() > 1 && !strong.canForceMate() && weak.pawns > 0:
		// Two knights need an enemy pawn, to avoid stalemate.
		return smallLeadWithoutPawns, scaleHard
	case !strong.canForceMate():
		return mateNeedsHelp(p, strong.color)
	case hasOnlyAQueen && isRookFortress(p, weak):
		return rookHasFortress, scaleAlmostDraw
	case hasOnlyAQueen && weak.pieces() == 0 && weak.pawns == 1:
		return queenAgainstPawn(p, weak)
	case strong.bishopPair && weak.pieces() == 3 && weak.knights == 1:
		return noRule, terms.Full
	case strong.pieces()-weak.pieces() <= 3:
		return smallLeadWithoutPawns, scaleHard
	}
	return noRule, terms.Full
}

// drawishInCubic knows that a pawn becomes a piece only if the enemy has one to lose. So a
// side that cannot force mate now never will, unless its pawns help to give it.
func drawishInCubic(p *chess.Position, strong, weak *material) (rule, int) {
	if weak.pieces() > 0 || strong.canForceMate() {
		return noRule, terms.Full
	}
	// A minor piece counts as two men.
	const menToMate = 3
	spareMen := 2*strong.minors() + strong.pawns - menToMate
	if spareMen == 0 && strong.bishops > 0 {
		return onlyPawnsHelpToMate, scaleAlmostDraw
	}
	if spareMen <= 0 || strong.pawns+weak.pawns == 0 {
		return mateNeedsHelp(p, strong.color)
	}
	return onlyPawnsHelpToMate, min(spareMen*scaleNearlyDraw, terms.Full)
}

// mateNeedsHelp judges a side that has too little to force mate. It wins only if the other king is already caught on an edge.
func mateNeedsHelp(p *chess.Position, strong chess.Color) (rule, int) {
	const edges = bitboard.FileA | bitboard.FileH | bitboard.Rank1 | bitboard.Rank8
	if edges.Has(p.King(strong ^ 1)) {
		return tooLittleToForceMate, scaleAlmostDraw
	}
	return tooLittleToMate, scaleDraw
}

// rookPawnsAgainstKing judges pawns that are all on one edge file, with no bishop that covers their queening
// square. The defending king holds once it has reached that square, and may if it is in front of the pawns.
func rookPawnsAgainstKing(p *chess.Position, strong, weak *material) (rule, int) {
	pawns := p.Men(strong.color, chess.Pawn)
	queening, colour := relative(strong.color, 56|pawns.First()&7), bitboard.Dark
	if !colour.Has(queening) {
		colour = ^colour
	}
	isOnEdgeFile := pawns&^bitboard.FileA == 0 || pawns&^bitboard.FileH == 0
	if !isOnEdgeFile || p.Men(strong.color, chess.Bishop)&colour != 0 {
		return noRule, terms.Full
	}
	defender := p.King(weak.color)
	steps := bitboard.Distance(defender, queening)
	behindDefender := bitboard.Of(defender).Ahead(weak.color)
	isInFront := pawns&^(behindDefender|behindDefender.Beside()) == 0 && steps < bitboard.Distance(p.King(strong.color), queening)
	switch {
	case steps <= 1 && !p.Army(weak.color).Many():
		return rookPawnsAreHeld, scaleDraw
	case steps <= 1 || isInFront:
		// The defender's own pawns can take away its stalemate, or be made to capture.
		return rookPawnsMayBeHeld, scaleAlmostDraw + weak.pawns*scaleNearlyDraw
	}
	return noRule, terms.Full
}

// isRookFortress reports whether a rook stands on its third rank, guarded by a pawn that
// its king guards, and keeps the enemy king out. An edge pawn leaves the rook no second square.
func isRookFortress(p *chess.Position, weak *material) bool {
	c := weak.color
	if weak.pieces() != 5 || weak.pawns == 0 {
		return false
	}
	rook, king := p.Men(c, chess.Rook).First(), p.King(c)
	guards := bitboard.Pawn(c^1, rook) & bitboard.King(king) & p.Men(c, chess.Pawn) &^ (bitboard.FileA | bitboard.FileH)
	return guards != 0 && relative(c, rook)>>3 == 2 && relative(c, king)>>3 <= 1 && relative(c, p.King(c^1))>>3 >= 3
}

// queenAgainstPawn knows that a rook's or a bishop's pawn on the seventh rank draws by stalemate, if its king
// is beside it, the queen is not in front of it, and the other king is too far off to come and give mate.
func queenAgainstPawn(p *chess.Position, weak *material) (rule, int) {
	// The other king is never in time from this many steps away, or from one more against a rook's pawn.
	const alwaysInTime, neverInTime = 2, 5
	c := weak.color
	pawn := p.Men(c, chess.Pawn).First()
	queening := bitboard.Of(pawn).Forward(c)
	isBishopsPawn := inward(pawn) == 2
	defenderSteps := bitboard.Distance(p.King(c), pawn)
	attackerSteps := bitboard.Distance(p.King(c^1), pawn)
	isSupported := defenderSteps == 1 || defenderSteps == 2 && isBishopsPawn
	isOnCornerSide := defenderSteps == 1 && inward(p.King(c)) <= 1 && bitboard.King(p.King(c))&queening != 0
	switch {
	case relative(c, pawn)>>3 != 6 || inward(pawn) != 0 && !isBishopsPawn:
		return noRule, terms.Full
	case !isSupported || attackerSteps <= alwaysInTime || queening&p.Army(c^1) != 0:
		return noRule, terms.Full
	case isOnCornerSide && (attackerSteps > neverInTime || attackerSteps == neverInTime && isBishopsPawn):
		return pawnHoldsQueen, scaleDraw
	}
	return pawnMayHoldQueen, scaleNearlyDraw
}
