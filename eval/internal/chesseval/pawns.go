package chesseval

import (
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

const pawnCacheSize = 1 << 12

// pawnEntry is all that depends on the pawns alone, and on them and one king.
type pawnEntry struct {
	key     uint64
	passed  set
	reach   [2]set // what each side's pawns attack now or after advancing
	score   [2]narrowWeight
	shelter [2]narrowWeight
	kingAt  [2]square // one more than the square that shelter is for
	onFiles [2]uint8  // a bit for each file with a pawn
}

// files returns the files on which a side has a pawn.
func (p *pawnEntry) files(c chess.Color) set { return set(p.onFiles[c&1]) * bitboard.FileA }

// narrowWeight is a weight in half the room, so that an entry fits a cache line.
type narrowWeight struct{ mid, end int16 }

func narrow(sum weight) narrowWeight { return narrowWeight{int16(sum.Mid()), int16(sum.End())} }

func (p narrowWeight) widen() weight { return w(int(p.mid), int(p.end)) }

// cachedPawns returns each side's sum for its pawns and its king's shelter.
func (e *Evaluator) cachedPawns() (white, black weight) {
	key := e.p.PawnKey()
	entry := &e.pawnCache[key%pawnCacheSize]
	e.pawns = entry
	if entry.key != key {
		*entry = pawnEntry{key: key}
		entry.score = [2]narrowWeight{narrow(e.pawnsOf(chess.White)), narrow(e.pawnsOf(chess.Black))}
	}
	var sums [2]weight
	for c := range chess.Color(2) {
		if king := e.p.King(c); entry.kingAt[c] != king+1 {
			entry.shelter[c], entry.kingAt[c] = narrow(e.shelter(c)), king+1
		}
		sums[c] = entry.score[c].widen() + entry.shelter[c].widen()
	}
	return sums[chess.White], sums[chess.Black]
}

// pawnsOf scores a side's pawns, and fills in its part of the pawn entry.
func (e *Evaluator) pawnsOf(c chess.Color) weight {
	weights := &e.weights.Pawns
	ours, theirs := e.p.Men(c, chess.Pawn), e.p.Men(c^1, chess.Pawn)
	front := ours.Ahead(c)
	behind := ours.Ahead(c ^ 1)
	opposed := theirs.Ahead(c ^ 1)
	isolated := ours &^ (ours | front | behind).Beside()
	backward := ours &^ isolated &^ (ours | front).Beside() & theirs.PawnAttacks(c^1).Forward(c^1)
	e.pawns.reach[c], e.pawns.onFiles[c] = front.Beside(), uint8(ours|front|behind)

	sum := e.weights.Material.ByRole[chess.Pawn].Times(ours.Count()) +
		weights.Doubled.Times((ours & behind).Count()) +
		weights.Isolated.Times(isolated.Count()) +
		weights.Backward.Times(backward.Count()) +
		byRank(c, &weights.AbreastByRank, ours&ours.Beside()) +
		byRank(c, &weights.SupportedByRank, ours&ours.PawnAttacks(c))
	for men := ours; men != 0; men = men.Rest() {
		sum += e.weights.Placement.Squares[chess.Pawn][placement(c, men.First())]
	}
	// In Cubic a passed pawn promotes to nothing.
	if !e.stockAware {
		passed := ours &^ (opposed | opposed.Beside() | behind)
		e.pawns.passed |= passed
		sum += byRank(c, &weights.PassedByRank, passed)
	}
	return sum
}

func byRank(c chess.Color, weights *[8]weight, men set) (sum weight) {
	for ; men != 0; men = men.Rest() {
		sum += weights[relative(c, men.First())>>3&7]
	}
	return sum
}

// passedPawns scores how freely a side's passed pawns can run.
func (e *Evaluator) passedPawns(us, them *side, passed set) (sum weight) {
	const usualDistance = 3
	c, weights := us.color, &e.weights.Pawns
	for stops := passed.Forward(c); stops != 0; stops = stops.Rest() {
		stop, one := stops.First(), stops&-stops
		rank := (relative(c, stop)>>3 - 1) & 7
		sum += weights.BlockedByRank[rank].Times(bitboard.Some(one&e.p.Occupied())) +
			weights.FreeByRank[rank].Times(bitboard.Some(one&^e.p.Occupied()&^them.attacks[0])) +
			weights.OwnKingDistanceByRank[rank].Times(bitboard.Distance(e.p.King(c), stop)-usualDistance) +
			weights.EnemyKingDistanceByRank[rank].Times(bitboard.Distance(e.p.King(c^1), stop)-usualDistance)
	}
	return sum
}
