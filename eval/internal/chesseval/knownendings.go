package chesseval

import (
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/eval/internal/terms"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

const (
	// knownWin is added to the material of an ending that is won by force, so that the
	// search prefers it to any position that leads there.
	knownWin = 700
	// likelyWin takes its place where the search may yet find a draw.
	likelyWin = 400
	// The weights that drive a king to where it can be mated.
	edgeWeight, cornerWeight, kingWeight, knightWeight, rookWeight = 40, 60, 25, 5, 20
)

// knownEnding returns the score, for the strong side, of an ending that needs no network.
func knownEnding(p *chess.Position, strong, weak *material) (rule, int) {
	men, isBare := p.Occupied().Count(), !p.Army(weak.color).Many()
	has := func(m *material, role chess.Role) bool { return p.Men(m.color, role) != 0 }
	switch {
	case isBare && strong.canForceMate():
		return mateBareKing(p, strong)
	case isBare && men == 3 && !p.IsCubic() && has(strong, chess.Pawn):
		return pawnAgainstKing(p, strong.color)
	case isBare && men == 4 && p.IsCubic() && has(strong, chess.Bishop) && strong.pawns == 1:
		return bishopAndPawnAgainstKing(p, strong.color)
	case men == 4 && has(strong, chess.Queen) && has(weak, chess.Rook):
		return queenAgainstRook, scoreQueenAgainstRook(p, strong.color)
	}
	return noRule, 0
}

// mateBareKing leads the search to the mate. The win is known only with a queen or a rook on the board, and no man about
// to be taken. A bare king can sometimes fork or trap minor pieces, or catch a pawn before it is rotated.
func mateBareKing(p *chess.Position, strong *material) (rule, int) {
	defender := p.King(strong.color ^ 1)
	bishops := p.Men(strong.color, chess.Bishop)
	score := 100*(strong.pieces()+strong.pawns) + kingsApproach(p) + edgeWeight*offCentre(defender) + stockPenalty(p, strong)
	if isBishopAndKnight := strong.pieces() == 6 && strong.knights == 1 && bishops != 0; isBishopAndKnight {
		score += cornerWeight * towardCorner(defender, bishops)
		// In Cubic Chess the knight may still be in stock.
		if knight := p.Men(strong.color, chess.Knight); knight != 0 {
			score += knightWeight * (7 - bitboard.Distance(defender, knight.First()))
		}
	}
	isCertain := p.Men(strong.color, chess.Queen)|p.Men(strong.color, chess.Rook) != 0
	// In Cubic Chess, saving a piece that is attacked, now or by the next move, may stalemate,
	// and a pawn that is left alone does not promote.
	mayNotBeSaved := p.IsCubic() && p.Men(strong.color, chess.Pawn) != 0
	if isDefendersTurn := p.Side() != strong.color; isDefendersTurn || mayNotBeSaved {
		attacked := attackedAroundBareKing(p, strong.color)
		steps := bitboard.King(defender) &^ attacked
		if isDefendersTurn && steps == 0 && !attacked.Has(defender) {
			return bareKingIsStalemated, 0
		}
		isCertain = isCertain && steps&p.Army(strong.color) == 0
		for ; isDefendersTurn && mayNotBeSaved && steps != 0; steps = steps.Rest() {
			isCertain = isCertain && bitboard.King(steps.First())&p.Army(strong.color)&^attacked == 0
		}
	}
	switch {
	case isCertain:
		return bareKingIsMated, score + knownWin
	case strong.queens+strong.rooks == 0 && !minorsOnBoardCanMate(p, strong.color):
		// A king that blocks the pawn may never let it be rotated in safety. If it can be, the search soon does so.
		return bareKingMayEscape, (score + likelyWin) * scaleNearlyDraw / terms.Full
	}
	return bareKingMayEscape, score + likelyWin
}

func minorsOnBoardCanMate(p *chess.Position, c chess.Color) bool {
	bishops := p.Men(c, chess.Bishop)
	onBoard := material{knights: p.Men(c, chess.Knight).Count(), bishops: bishops.Count()}
	onBoard.bishopPair = coversBothColours(bishops, 0, false, c)
	return onBoard.canForceMate()
}

// attackedAroundBareKing returns the squares that the strong side attacks, also through the other king.
func attackedAroundBareKing(p *chess.Position, strong chess.Color) set {
	army, queens := p.Army(strong), p.Men(strong, chess.Queen)
	attacked := bitboard.King(p.King(strong)) | p.Men(strong, chess.Pawn).PawnAttacks(strong)
	for men := p.Men(strong, chess.Knight); men != 0; men = men.Rest() {
		attacked |= bitboard.Knight(men.First())
	}
	for men := p.Men(strong, chess.Bishop) | queens; men != 0; men = men.Rest() {
		attacked |= bitboard.Bishop(men.First(), army)
	}
	for men := p.Men(strong, chess.Rook) | queens; men != 0; men = men.Rest() {
		attacked |= bitboard.Rook(men.First(), army)
	}
	return attacked
}

// pawnAgainstKing scores king and pawn against king in chess, from the bitbase.
func pawnAgainstKing(p *chess.Position, strong chess.Color) (rule, int) {
	const belowKnownWin, perRank = 200, 40
	if !kpkWins(p, strong) {
		return pawnDraws, 0
	}
	rank := int(relative(strong, p.Men(strong, chess.Pawn).First()) >> 3)
	return pawnWins, knownWin - belowKnownWin + perRank*rank
}

// bishopAndPawnAgainstKing scores that ending of Cubic Chess, with no stock, by its distance to mate.
func bishopAndPawnAgainstKing(p *chess.Position, strong chess.Color) (rule, int) {
	// Small steps are lost in the search's noise. So a ply counts for much, and even the longest mate is a decisive lead.
	const perPly, longestMate = 12, 142
	plies, isWon := kbpkPliesToMate(p, strong)
	if !isWon {
		return bishopAndPawnDraw, 0
	}
	return bishopAndPawnWin, game.DecisiveLead + perPly*(longestMate+1-plies)
}

// scoreQueenAgainstRook stays below a known win, since the rook may win the queen, or check for ever.
func scoreQueenAgainstRook(p *chess.Position, strong chess.Color) int {
	const lead, farthest = 300, 4
	defender := p.King(strong ^ 1)
	// The rook is lost once it has to leave its king.
	apart := min(bitboard.Distance(defender, p.Men(strong^1, chess.Rook).First()), farthest)
	score := lead + kingsApproach(p) + edgeWeight*offCentre(defender) + rookWeight*apart
	if rookIsDesperado(p, strong) {
		return score * scaleHard / terms.Full
	}
	return score
}

// kingsApproach grows as the kings come together.
func kingsApproach(p *chess.Position) int {
	const farthest = 14
	return kingWeight * (farthest - manhattan(p.King(chess.White), p.King(chess.Black)))
}

// rookIsDesperado reports whether king and queen would stalemate the other king, but for its rook.
// That may then check for ever, which takes a search more plies to see than it has.
func rookIsDesperado(p *chess.Position, strong chess.Color) bool {
	queen := p.Men(strong, chess.Queen).First()
	defender := p.King(strong ^ 1)
	attacked := bitboard.Bishop(queen, p.Occupied()) | bitboard.Rook(queen, p.Occupied()) | bitboard.King(p.King(strong))
	return !attacked.Has(defender) && bitboard.King(defender)&^attacked == 0
}

// stockPenalty makes a piece on the board better than one that is still to be rotated.
func stockPenalty(p *chess.Position, m *material) int {
	return -150 * (p.Men(m.color, chess.Pawn).Count() - m.pawns)
}

func distance(a, b int) int { return max(a-b, b-a) }

func manhattan(a, b square) int {
	return distance(int(a&7), int(b&7)) + distance(int(a>>3), int(b>>3))
}

// offCentre is 0 in the centre, and 6 in a corner.
func offCentre(s square) int { return 6 - int(inward(s)) - int(inward(s>>3)) }

// towardCorner is 0 on the long diagonal that a bishop cannot reach, and 7 in a corner of its colour.
func towardCorner(s square, bishop set) int {
	if bishop&bitboard.Dark == 0 {
		s ^= 7
	}
	return distance(7, int(s&7+s>>3))
}
