package chesseval

import (
	"math/bits"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/eval/internal/features"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// A side's planes in the layout chess-1. The first six are its men by role.
// The rest could be worked out from those, but would take far more games to learn.
const (
	// hangingPlane is its men that are attacked, and undefended or worth more than their attacker.
	hangingPlane = iota + 6
	// passedPlane is its passed pawns, where pawns promote.
	passedPlane
	// ringPlane holds three grids of the squares around its king: see ringGrids.
	ringPlane
	// mobilityPlane has 16 levels for each of knights, bishops, rooks and queens.
	mobilityPlane
	factsPlane
	basicPlanes
)

// The first bits of the facts. Those by role run from knight to queen.
const (
	stockFacts        = 0  // four a role: at least that many in stock have a pawn to become them
	carrierFacts      = 16 // nine levels: the pawns that no stocked piece waits for; none in chess
	safeCheckFacts    = 25 // by role: the enemy can check without being taken
	rotationFacts     = 29 // by role: the enemy can check by a rotation
	safeRotationFact  = 33 // and without being taken
	hangingFacts      = 34 // by role
	manyHangingFact   = 38
	kingAttackerFacts = 39 // by role: the enemy aims at the king's zone
	bishopPairFact    = 43
	biasFact          = 44 // its row is the neurons' bias
)

// ringGrids are the places, in the ring plane, of the 3x3 grids of the squares
// that the enemy attacks, that only the king then defends, and that it attacks twice.
var ringGrids = [3]uint8{0, 3, 24}

// attackMaps is the squares that one side attacks.
type attackMaps struct {
	pawns, knights, bishops, rooks, queens set
	all, twice                             set
	// guarded leaves the king out.
	guarded set
	// faces has the stock's facts.
	faces set
	// kingDiagonals and kingStraights are where a slider would check its king from.
	kingDiagonals, kingStraights set
}

func readBasic(board game.Board, f *features.Features) {
	var white, black attackMaps
	p := identify(board, f)
	fillBasic(f.Planes, p, &white, &black)
	f.OutputBucket = uint8(p.Occupied().Count()-1) / 8 % 4
}

// identify fills in all but the planes and the output bucket.
func identify(board game.Board, f *features.Features) *chess.Position {
	b := board.(*chess.Board)
	p := b.Position()
	f.Key = b.Facts().Key
	f.Side = p.Side()
	f.Endgame = isEndgame(p)
	f.Ply, f.ParentKey = b.Parent()
	f.Perspectives = [2]uint8{chess.White | p.King(chess.White)&4>>1, chess.Black | p.King(chess.Black)&4>>1}
	return p
}

// fillBasic fills in the attack maps, and the planes that every layout has.
func fillBasic(planes []set, p *chess.Position, white, black *attackMaps) {
	white.fill(p, chess.White)
	black.fill(p, chess.Black)
	describe(planes, p, chess.White, white, black)
	describe(planes, p, chess.Black, black, white)
}

// fill lets sliders look through friends that slide the same way.
func (r *attackMaps) fill(p *chess.Position, c chess.Color) {
	pawns := p.Men(c, chess.Pawn)
	rooks := p.Men(c, chess.Rook)
	queens := p.Men(c, chess.Queen)
	occupied := p.Occupied()
	ahead := pawns.Forward(c)
	all, twice := ahead.Beside(), ahead.West()&ahead.East()
	r.pawns = all
	for men := p.Men(c, chess.Knight); men != 0; men = men.Rest() {
		attacks := bitboard.Knight(men.First())
		r.knights |= attacks
		twice |= all & attacks
		all |= attacks
	}
	for men := p.Men(c, chess.Bishop); men != 0; men = men.Rest() {
		attacks := bitboard.Bishop(men.First(), occupied^queens)
		r.bishops |= attacks
		twice |= all & attacks
		all |= attacks
	}
	for men := rooks; men != 0; men = men.Rest() {
		attacks := bitboard.Rook(men.First(), occupied^queens^rooks)
		r.rooks |= attacks
		twice |= all & attacks
		all |= attacks
	}
	for men := queens; men != 0; men = men.Rest() {
		attacks := bitboard.Bishop(men.First(), occupied) | bitboard.Rook(men.First(), occupied)
		r.queens |= attacks
		twice |= all & attacks
		all |= attacks
	}
	king := bitboard.King(p.King(c))
	r.guarded = all
	r.all = all | king
	r.twice = twice | all&king
	r.kingDiagonals = bitboard.Bishop(p.King(c), occupied)
	r.kingStraights = bitboard.Rook(p.King(c), occupied)
	if p.IsCubic() {
		r.faces = stockPlane(p.Stock(c), pawns.Count())
	}
}

// stockPlane gives the pawns to the best pieces in stock.
func stockPlane(stock chess.Stock, pawns int) (facts set) {
	if stock != 0 {
		for role := chess.Queen; role >= chess.Knight; role-- {
			usable := min(stock.Count(role), pawns)
			pawns -= usable
			facts |= (features.OneHot(0, usable, 4) - 1) << (stockFacts + 4*(role-chess.Knight))
		}
	}
	return facts | features.OneHot(carrierFacts, pawns, 8)
}

func describe(both []set, p *chess.Position, c chess.Color, us, them *attackMaps) {
	c &= 1
	planes := (*[2*basicPlanes - 1]set)(both[c:])
	pawns := p.Men(c, chess.Pawn)
	knights := p.Men(c, chess.Knight)
	bishops := p.Men(c, chess.Bishop)
	rooks := p.Men(c, chess.Rook)
	queens := p.Men(c, chess.Queen)
	king := p.King(c)
	planes[0], planes[2], planes[4], planes[6], planes[8], planes[10] = pawns, knights, bishops, rooks, queens, bitboard.Of(king)

	byMinor := them.pawns | them.knights | them.bishops
	pieces := knights | bishops | rooks | queens
	hanging := (pawns|pieces)&them.all&^us.all | pieces&them.pawns | rooks&byMinor | queens&(byMinor|them.rooks)
	planes[2*hangingPlane] = hanging

	planes[2*passedPlane] = 0
	if !p.IsCubic() {
		opposed := p.Men(c^1, chess.Pawn).Ahead(c ^ 1)
		planes[2*passedPlane] = pawns &^ (opposed | opposed.Beside())
	}

	ring := bitboard.King(king)
	grid := func(squares set) set { return set(bits.RotateLeft64(uint64(squares&ring), 9-int(king))) }
	planes[2*ringPlane] = grid(them.all)<<ringGrids[0] | grid(them.all&^us.guarded)<<ringGrids[1] | grid(them.twice)<<ringGrids[2]

	mobilityArea := ^(them.pawns | pawns)
	planes[2*mobilityPlane] = features.OneHot(0, (us.knights&mobilityArea).Count()/2, 15) | features.OneHot(16, (us.bishops&mobilityArea).Count()/2, 15) |
		features.OneHot(32, (us.rooks&mobilityArea).Count()/2, 15) | features.OneHot(48, (us.queens&mobilityArea).Count()/3, 15)

	zone := ring | ring.Forward(c)
	planes[2*factsPlane] = us.faces | checkFacts(p, c, us, them) | 1<<biasFact |
		features.Flag(hangingFacts, hanging&knights) | features.Flag(hangingFacts+1, hanging&bishops) | features.Flag(hangingFacts+2, hanging&rooks) | features.Flag(hangingFacts+3, hanging&queens) |
		features.Flag(manyHangingFact, (hanging&pieces).Rest()) | features.Flag(bishopPairFact, bishops.Rest()) |
		features.Flag(kingAttackerFacts, them.knights&zone) | features.Flag(kingAttackerFacts+1, them.bishops&zone) |
		features.Flag(kingAttackerFacts+2, them.rooks&zone) | features.Flag(kingAttackerFacts+3, them.queens&zone)
}

// checkFacts says how the enemy could check a side's king.
func checkFacts(p *chess.Position, c chess.Color, us, them *attackMaps) set {
	leaps := bitboard.Knight(p.King(c))
	diagonal := us.kingDiagonals
	straight := us.kingStraights
	safe := (^us.all | ^us.guarded&them.twice) &^ p.Army(c^1)
	facts := features.Flag(safeCheckFacts, leaps&them.knights&safe) | features.Flag(safeCheckFacts+1, diagonal&them.bishops&safe) |
		features.Flag(safeCheckFacts+2, straight&them.rooks&safe) | features.Flag(safeCheckFacts+3, (diagonal|straight)&them.queens&safe)
	if them.faces&(1<<carrierFacts-1) == 0 {
		return facts
	}
	var checkers set
	for role, squares := range [4]set{leaps, diagonal, straight, diagonal | straight} {
		pawns := squares & p.Men(c^1, chess.Pawn) & -(them.faces >> (stockFacts + 4*role) & 1)
		facts, checkers = facts|features.Flag(rotationFacts+role, pawns), checkers|pawns
	}
	return facts | features.Flag(safeRotationFact, checkers&(^us.all|^us.guarded&them.all))
}
