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

// count returns a thermometer of the squares in a set. Its bits are those between the
// usual count and this one, so that few inputs are on in most positions.
func count(first int, squares set, usual, limit int) set {
	return features.Thermometer(first, squares.Count(), limit) ^ (1<<usual-1)<<first
}

// shelterGrid is three files wide, and five ranks long.
const shelterGrid = 0x0707070707

// pawnInputs fills in the planes that depend on a side's pawn structure.
func pawnInputs(out *planes, p *chess.Position, c chess.Color, us, them *attackMaps) {
	pawns, enemies, king := p.Men(c, chess.Pawn), p.Men(c^1, chess.Pawn), p.King(c)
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

	rooks, outposts := p.Men(c, chess.Rook)&^files, us.pawns&^opposed.Beside()
	flags := nearness(nearness(0, king, pawns), king, enemies&^them.pawns).
		Push(outposts & p.Men(c, chess.Knight)).Push(outposts & p.Men(c, chess.Bishop)).
		Push(rooks).Push(rooks.Rest()).Push(rooks &^ (opposed | enemies.Ahead(c)))
	outnumbered := them.twice &^ us.twice &^ us.pawns
	out[2*activityPlane] = set(flags) |
		features.Thermometer(16, (us.all&halves[c^1]&^them.pawns).Count()/2, 11) ^ 7<<16 |
		count(28, pawns.Forward(c)&^p.Occupied()&^them.pawns, 3, 6) |
		count(34, pawns&them.all&^us.all, 0, 3) | count(37, pawns&^us.all, 1, 4) |
		count(41, pawns&us.all&outnumbered, 0, 2) | count(43, p.Army(c)&outnumbered, 0, 3)

	out[2*materialPlane] = materialInputs(p, c) | count(40, pawns&ahead, 0, 2) | count(42, pawns.Forward(c)&enemies, 0, 4) |
		count(46, pawns&^files.Beside(), 0, 3) | count(49, passers, 0, 3)
}

// materialInputs counts a side's men, and says how the pawns suit a lone bishop. It uses 40 bits.
func materialInputs(p *chess.Position, c chess.Color) set {
	pawns, bishops := p.Men(c, chess.Pawn), p.Men(c, chess.Bishop)
	inputs := count(0, pawns, 5, 8) | count(8, p.Men(c, chess.Knight), 1, 3) | count(11, bishops, 1, 3) |
		count(14, p.Men(c, chess.Rook), 1, 3) | count(17, p.Men(c, chess.Queen), 0, 3)
	if bishops == 0 || bishops.Many() {
		return inputs
	}
	colour := bitboard.Dark ^ (set(bitboard.Some(bishops&bitboard.Dark)) - 1)
	enemies, enemyBishops := p.Men(c^1, chess.Pawn), p.Men(c^1, chess.Bishop)
	inputs |= count(20, pawns&colour, 2, 5) | count(25, enemies&colour, 2, 5)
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
		rank, stop, behind := relative(c, at)>>3, pawn.Forward(c), pawn.Ahead(c^1)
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
	out[2*passerEnemyKingPlane], out[2*passerOwnKingPlane], out[2*passerPathPlane] = enemyKing, ownKing, paths
}

// outruns reports whether an enemy king is outside the square of a side's pawn, even if it moves first.
func outruns(c chess.Color, pawn, king square) bool {
	return distances[king&63][relative(c, 56|pawn&7)&63] > 8-relative(c, pawn)>>3
}
