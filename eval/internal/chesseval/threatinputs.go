package chesseval

import (
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/eval/internal/features"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

// threatInputs says what the enemy attacks of a side's men, and what it could with its next move.
func threatInputs(p *chess.Position, c chess.Color, us, them *attackMaps) set {
	pawns := p.Men(c, chess.Pawn)
	knights := p.Men(c, chess.Knight)
	bishops := p.Men(c, chess.Bishop)
	rooks, queens := p.Men(c, chess.Rook), p.Men(c, chess.Queen)
	var f features.Flags
	for _, attacked := range [...]set{them.pawns, them.knights, them.bishops, them.rooks, them.queens, bitboard.King(p.King(c ^ 1))} {
		f = f.Push(attacked & pawns).Push(attacked & knights).Push(attacked & bishops).Push(attacked & rooks).Push(attacked & queens)
	}
	for _, exposed := range [...]set{^us.all, them.all &^ us.all, them.twice &^ us.twice} {
		f = f.Push(exposed & knights).Push(exposed & bishops).Push(exposed & rooks).Push(exposed & queens)
	}
	pieces := knights | bishops | rooks | queens
	attacked := pieces & them.all
	f = f.Push(attacked.Rest()).Push((attacked &^ us.twice &^ us.pawns).Rest()).Push(attacked & us.all &^ us.guarded).Push(attacked & us.queens &^ us.twice)

	king := p.King(c)
	occupied := p.Occupied()
	enemies := p.Army(c ^ 1)
	safe := (^us.all | ^us.guarded&them.twice) &^ enemies
	pushes := p.Men(c^1, chess.Pawn).Forward(c^1) &^ occupied &^ us.pawns & (^us.all | them.all)
	forked := (pieces | bitboard.Of(king)).Forward(c)
	f = f.Push(pushes & pieces.PawnAttacks(c)).Push(pushes & forked.East() & forked.West())

	enemyBishops := p.Men(c^1, chess.Bishop)
	enemyRooks := p.Men(c^1, chess.Rook)
	enemyQueens := p.Men(c^1, chess.Queen)
	blockers := soleBlockers(king, occupied, enemyBishops|enemyQueens, enemyRooks|enemyQueens)
	f = f.Push(blockers & p.Army(c)).Push(blockers & pieces & them.twice).Push(blockers & enemies &^ p.Men(c^1, chess.Pawn))

	// A knight on a square of once attacks a greater piece or the king, and on one of twice it forks two.
	once, twice := bitboard.Knight(king), set(0)
	var onQueen, queenBlockers set
	var onQueenByKnight, onRook set
	for rest := queens; rest != 0; rest = rest.Rest() {
		queen := rest.First()
		onQueenByKnight |= bitboard.Knight(queen)
		onQueen |= bitboard.Bishop(queen, occupied)&them.bishops | bitboard.Rook(queen, occupied)&them.rooks
		queenBlockers |= soleBlockers(queen, occupied, enemyBishops, enemyRooks)
	}
	once, twice = once|onQueenByKnight, once&onQueenByKnight
	for rest := rooks; rest != 0; rest = rest.Rest() {
		leaps := bitboard.Knight(rest.First())
		once, twice, onRook = once|leaps, twice|once&leaps, onRook|bitboard.Bishop(rest.First(), occupied)
	}
	contested := ^enemies &^ us.pawns &^ us.twice
	f = f.Push(onQueenByKnight & them.knights & contested).Push(onQueen & them.twice & contested).Push(queenBlockers &^ enemies).Push(queenBlockers & enemies)
	f = f.Push(once & them.knights & safe).Push(twice & them.knights & safe).Push(onRook & them.bishops & safe)

	var withCheck set
	for checks := (us.kingDiagonals | us.kingStraights) & them.queens & safe; checks != 0; checks = checks.Rest() {
		withCheck |= bitboard.Bishop(checks.First(), occupied) | bitboard.Rook(checks.First(), occupied)
	}
	return set(f.Push(withCheck & pieces &^ us.all).Push(withCheck & pawns &^ us.all))
}

// soleBlockers returns the men, of either side, that alone stand between a square and one of some sliders.
func soleBlockers(target square, occupied, diagonals, straights set) (blockers set) {
	for sliders := bitboard.BishopRays(target)&diagonals | bitboard.RookRays(target)&straights; sliders != 0; sliders = sliders.Rest() {
		between := bitboard.Between(target, sliders.First()) & occupied
		blockers |= between & (set(bitboard.Some(between.Rest())) - 1)
	}
	return blockers
}

// kingDangerInputs says how hard a side's king is pressed.
func kingDangerInputs(p *chess.Position, c chess.Color, us, them *attackMaps) set {
	king := p.King(c)
	own := p.Army(c)
	enemies := p.Army(c ^ 1)
	ring, lines := bitboard.King(king), us.kingDiagonals|us.kingStraights
	zone, flights := ring|ring.Forward(c), ring&^own&^them.all
	safe, contact := ^us.all|^us.guarded&them.twice, ring&them.twice&^us.guarded&^enemies
	checks := (bitboard.Knight(king)&them.knights | us.kingDiagonals&them.bishops | us.kingStraights&them.rooks | lines&them.queens) &^ enemies
	// onBackRank is the king's rank, if it cannot leave that.
	onBackRank := bitboard.Rank(king) & (set(bitboard.Some(flights&^bitboard.Rank(king))) - 1)
	f := features.Flags(0).Push(contact & them.queens).Push(contact & them.rooks).Push(onBackRank).Push(onBackRank & checks).Push(onBackRank & checks & safe)
	attacks := (zone & (them.knights | them.rooks)).Count() + (zone & them.bishops).Count() + (zone & them.queens).Count()
	pressure := counter{first: 5, limit: 6}.encodeNumber((attacks + 1) / 2)
	flightSquares := counter{first: 11, usual: 2, limit: 3}.encode(flights)
	safeChecks := counter{first: 14, limit: 3}.encode(checks & safe)
	unsafeChecks := counter{first: 17, limit: 3}.encode(checks &^ safe)
	weakSquares := counter{first: 20, limit: 4}.encode(ring & them.all &^ us.guarded)
	exposure := counter{first: 24, limit: 4}.encodeNumber((lines &^ own).Count() / 4)
	inputs := set(f) | pressure | flightSquares | safeChecks | unsafeChecks | weakSquares | exposure
	if them.faces&(1<<carrierFacts-1) != 0 {
		inputs |= rotationInputs(p, c, us, them) << 28
	}
	return inputs
}

// rotationInputs says what the enemy's pawns would attack if it rotated them, and how near they are to a side's king.
func rotationInputs(p *chess.Position, c chess.Color, us, them *attackMaps) set {
	king := p.King(c)
	occupied := p.Occupied()
	pawns := p.Men(c^1, chess.Pawn)
	// ifStocked returns every square or none.
	ifStocked := func(role chess.Role) set { return -(them.faces >> (stockFacts + 4*(role-chess.Knight)) & 1) }
	knight := ifStocked(chess.Knight)
	bishop := ifStocked(chess.Bishop)
	rook := ifStocked(chess.Rook)
	queen := ifStocked(chess.Queen)
	safe := pawns & (^us.all | them.all&^us.pawns&^us.twice)
	var onQueen, onOthers, once, twice set
	once = bitboard.Knight(king)
	loose := (p.Men(c, chess.Knight) | p.Men(c, chess.Bishop) | p.Men(c, chess.Rook)) &^ us.all
	for rest := p.Men(c, chess.Queen); rest != 0; rest = rest.Rest() {
		leaps := bitboard.Knight(rest.First())
		onQueen |= knight&leaps | bishop&bitboard.Bishop(rest.First(), occupied) | rook&bitboard.Rook(rest.First(), occupied)
		once, twice = once|leaps, twice|once&leaps
	}
	for rest := p.Men(c, chess.Rook) | loose; rest != 0; rest = rest.Rest() {
		leaps := bitboard.Knight(rest.First())
		ifLoose := -(loose >> rest.First() & 1)
		onOthers |= knight&leaps | (bishop|queen&ifLoose)&bitboard.Bishop(rest.First(), occupied)
		once, twice = once|leaps, twice|once&leaps
	}
	steps := pawns.Forward(c^1) &^ occupied &^ us.pawns & (^us.all | them.all)
	checks := knight&bitboard.Knight(king) | (bishop|queen)&us.kingDiagonals | (rook|queen)&us.kingStraights
	f := features.Flags(0).Push(safe & onQueen).Push(safe & onOthers).Push(safe & knight & twice).Push(steps & checks).
		Push(pawns & halves[c]).Push((pawns & halves[c]).Rest())
	return set(nearness(nearness(f, king, pawns&queen), king, pawns&^queen))
}
