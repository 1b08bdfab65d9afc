package chesseval

import (
	"math/bits"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/eval/internal/features"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

// halves holds each side's half of the board.
var halves = [2]set{1<<32 - 1, 1<<64 - 1<<32}

// distances is bitboard.Distance as a table, and filesAround a square's file with those beside it.
var distances, filesAround = func() (distances [64][64]uint8, files [64]set) {
	for a := range square(64) {
		for b := range square(64) {
			distances[a][b] = uint8(bitboard.Distance(a, b))
		}
		files[a] = bitboard.File(a) | bitboard.File(a).Beside()
	}
	return distances, files
}()

// within holds the squares that are at most 1, 2, 3 and 4 king's steps from a square.
var within = func() (all [64][4]set) {
	for a := range all {
		for b, distance := range distances[a] {
			for steps := max(distance, 1); steps <= 4; steps++ {
				all[a][steps-1] |= 1 << b
			}
		}
	}
	return all
}()

// nearness adds four flags: whether any of some squares is within 1, 2, 3 and 4 steps of one.
func nearness(f features.Flags, from square, squares set) features.Flags {
	w := &within[from&63]
	return f.Push(w[0] & squares).Push(w[1] & squares).Push(w[2] & squares).Push(w[3] & squares)
}

// counter is a run of inputs in a plane that counts something, from 0 up to limit. It starts at the bit first.
// The inputs that are on are those between the usual count and the actual one, so that few are on in most positions.
type counter struct{ first, usual, limit int }

// encode counts the squares of a set.
func (c counter) encode(squares set) set { return c.encodeNumber(squares.Count()) }

func (c counter) encodeNumber(n int) set {
	return features.Thermometer(c.first, n, c.limit) ^ (1<<c.usual-1)<<c.first
}

// shelterGrid is three files wide, and five ranks long.
const shelterGrid = 0x0707070707

// pawnInputs fills in the planes that depend on a side's pawn structure.
func pawnInputs(out *planes, p *chess.Position, c chess.Color, us, them *attackMaps) {
	pawns := p.Men(c, chess.Pawn)
	enemies := p.Men(c^1, chess.Pawn)
	king := p.King(c)
	ahead, opposed := pawns.Ahead(c), enemies.Ahead(c^1)
	files := pawns | ahead | pawns.Ahead(c^1)
	out[2*weakPawnPlane] = pawns &^ (pawns | ahead).Beside()
	out[2*connectedPawnPlane] = pawns & (us.pawns | pawns.Beside())

	own, enemy := pawns&filesAround[king], enemies&filesAround[king]
	if c == chess.Black {
		own, enemy = own.Flip(), enemy.Flip()
	}
	at := relative(c, king)
	ranks, shift := bitboard.All<<(at&56), 1-int(at)
	out[2*shelterPlane] = set(bits.RotateLeft64(uint64(own&ranks), shift)&shelterGrid | bits.RotateLeft64(uint64(enemy&ranks), shift)&shelterGrid<<3)

	passers := out[2*passedPlane]
	passerInputs(out, p, c, passers, us, them)

	rooks := p.Men(c, chess.Rook) &^ files
	outposts := us.pawns &^ opposed.Beside()
	flags := nearness(nearness(0, king, pawns), king, enemies&^them.pawns).
		Push(outposts & p.Men(c, chess.Knight)).Push(outposts & p.Men(c, chess.Bishop)).
		Push(rooks).Push(rooks.Rest()).Push(rooks &^ (opposed | enemies.Ahead(c)))
	out[2*activityPlane] = set(flags) | activityCounts(p, c, us, them)

	doubled := counter{first: 40, limit: 2}.encode(pawns & ahead)
	blocked := counter{first: 42, limit: 4}.encode(pawns.Forward(c) & enemies)
	isolated := counter{first: 46, limit: 3}.encode(pawns &^ files.Beside())
	passed := counter{first: 49, limit: 3}.encode(passers)
	out[2*materialPlane] = materialInputs(p, c) | doubled | blocked | isolated | passed
}

// activityCounts counts a side's space, its pawns' safe steps, and its men that are short of defenders. It starts at bit 16.
func activityCounts(p *chess.Position, c chess.Color, us, them *attackMaps) set {
	pawns := p.Men(c, chess.Pawn)
	attacked, defended := them.all, us.all
	outnumbered := them.twice &^ us.twice &^ us.pawns
	inEnemyHalf := us.all & halves[c^1] &^ them.pawns

	space := counter{first: 16, usual: 3, limit: 11}.encodeNumber(inEnemyHalf.Count() / 2)
	safeSteps := counter{first: 28, usual: 3, limit: 6}.encode(pawns.Forward(c) &^ p.Occupied() &^ them.pawns)
	hangingPawns := counter{first: 34, limit: 3}.encode(pawns & attacked &^ defended)
	loosePawns := counter{first: 37, usual: 1, limit: 4}.encode(pawns &^ defended)
	outnumberedPawns := counter{first: 41, limit: 2}.encode(pawns & defended & outnumbered)
	outnumberedMen := counter{first: 43, limit: 3}.encode(p.Army(c) & outnumbered)
	return space | safeSteps | hangingPawns | loosePawns | outnumberedPawns | outnumberedMen
}

// materialInputs counts a side's men, and says how the pawns suit a lone bishop. It uses 40 bits.
func materialInputs(p *chess.Position, c chess.Color) set {
	pawns, bishops := p.Men(c, chess.Pawn), p.Men(c, chess.Bishop)
	inputs := counter{first: 0, usual: 5, limit: 8}.encode(pawns) |
		counter{first: 8, usual: 1, limit: 3}.encode(p.Men(c, chess.Knight)) |
		counter{first: 11, usual: 1, limit: 3}.encode(bishops) |
		counter{first: 14, usual: 1, limit: 3}.encode(p.Men(c, chess.Rook)) |
		counter{first: 17, limit: 3}.encode(p.Men(c, chess.Queen))
	if bishops == 0 || bishops.Many() {
		return inputs
	}
	colour := bitboard.Dark ^ (set(bitboard.Some(bishops&bitboard.Dark)) - 1)
	enemies := p.Men(c^1, chess.Pawn)
	enemyBishops := p.Men(c^1, chess.Bishop)
	inputs |= counter{first: 20, usual: 2, limit: 5}.encode(pawns & colour)
	inputs |= counter{first: 25, usual: 2, limit: 5}.encode(enemies & colour)
	if enemyBishops != 0 && enemyBishops&colour == 0 {
		// Bishops of opposite colours draw the more, the fewer other pieces there are.
		const kingsAndBishops = 4
		inputs |= 15 << 30 &^ features.Thermometer(30, ((p.Occupied()^pawns^enemies).Count()-kingsAndBishops+1)/2, 3)
	}
	return inputs
}

// passerInputs gives, by its rank, each king's distance from the square in front of a passed pawn, and the state of its path.
func passerInputs(out *planes, p *chess.Position, c chess.Color, passers set, us, them *attackMaps) {
	var enemyKing, ownKing, paths set
	for rest := passers; rest != 0; rest = rest.Rest() {
		pawn, at := rest&-rest, rest.First()
		rank := relative(c, at) >> 3
		stop := pawn.Forward(c)
		behind := pawn.Ahead(c ^ 1)
		enemyKing |= 1 << ((8*rank + distances[p.King(c^1)][stop.First()]) & 63)
		ownKing |= 1 << ((8*rank + distances[p.King(c)][stop.First()]) & 63)
		var outside set
		if outruns(c, at, p.King(c^1)) {
			outside = pawn
		}
		path := features.Flags(0).Push(stop & (p.Occupied() | them.all&^us.all)).Push(pawn.Ahead(c) & (them.all | p.Army(c^1))).
			Push(stop & p.Army(c^1)).Push(stop & us.all).Push(outside).Push((pawn | stop).Beside() & passers)
		paths |= (set(path) ^ 3<<4) << (8 * rank & 63)
		// No pawn stands on the first rank, so its byte is free for what holds of any.
		paths |= set(features.Flags(0).Push(behind & p.Men(c, chess.Rook)).Push(behind & p.Men(c^1, chess.Rook)))
		if them.guarded == them.pawns { // the enemy has no piece to stop it
			paths |= features.Flag(2, outside)
		}
	}
	out[2*passerEnemyKingPlane] = enemyKing
	out[2*passerOwnKingPlane] = ownKing
	out[2*passerPathPlane] = paths
}

// outruns reports whether an enemy king is outside the square of a side's pawn, even if it moves first.
func outruns(c chess.Color, pawn, king square) bool {
	return distances[king&63][relative(c, 56|pawn&7)&63] > 8-relative(c, pawn)>>3
}
