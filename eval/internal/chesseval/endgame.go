package chesseval

import (
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/eval/internal/terms"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// This file corrects the NNUE in endings that self-play cannot teach it: mates that
// take more plies than a short search sees, and fortresses.

// rule is a piece of knowledge about endings. A test holds each against the tablebases: a rule that
// says "won" or "drawn" has no exception with up to four men, and a rule with exceptions only scales a score.
type rule uint8

const (
	noRule rule = iota

	// These rules give a score of their own.
	bareKingIsMated
	bareKingMayEscape
	bareKingIsStalemated
	pawnWins
	pawnDraws
	bishopAndPawnWin
	bishopAndPawnDraw
	queenAgainstRook

	// These rules scale the evaluation's lead.
	tooLittleToMate
	tooLittleToForceMate
	rookPawnsAreHeld
	rookPawnsMayBeHeld
	pawnHoldsQueen
	pawnMayHoldQueen
	rookHasFortress
	smallLeadWithoutPawns
	onlyPawnsHelpToMate

	ruleCount
)

// How much of an advantage counts, out of terms.Full.
const (
	scaleDraw       = 0
	scaleAlmostDraw = 2
	scaleNearlyDraw = 6
	scaleHard       = 16
)

// isEndgame is the quick test that spares most positions a call to CorrectEndgame.
func isEndgame(p *chess.Position) bool {
	pieces := p.Occupied() &^ (p.Men(chess.White, chess.Pawn) | p.Men(chess.Black, chess.Pawn))
	return min((pieces&p.Army(chess.White)).Count(), (pieces&p.Army(chess.Black)).Count()) <= 2
}

// CorrectEndgame takes and returns a score for the side to move.
func CorrectEndgame(board game.Board, score int) int {
	p := board.(*chess.Board).Position()
	us, them := materialOf(p, p.Side()), materialOf(p, p.Side()^1)
	if rule, known := knownEnding(p, &us, &them); rule != noRule {
		return known
	}
	if rule, known := knownEnding(p, &them, &us); rule != noRule {
		return -known
	}
	if score < 0 {
		us, them = them, us
	}
	_, scale := drawishEnding(p, &us, &them)
	return score * scale / terms.Full
}
