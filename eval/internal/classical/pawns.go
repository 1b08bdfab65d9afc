package classical

import (
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/bitboard"
)

const pawnCacheSize = 1 << 13

// pawnEntry is all that depends on the pawns alone, and on them and one king.
type pawnEntry struct {
	key     uint64
	passed  set
	reach   [2]set // what each side's pawns attack now or after advancing
	score   [2]narrowWeight
	shelter [2]narrowWeight
	kingAt  [2]square // one more than the square that shelter is for
}

// narrowWeight is a weight in half the room, so that an entry fits a cache line.
type narrowWeight struct{ mid, end int16 }

func narrow(sum weight) narrowWeight { return narrowWeight{int16(sum.Mid()), int16(sum.End())} }

func (p narrowWeight) widen() weight { return w(int(p.mid), int(p.end)) }

// ahead returns the squares in front of a side's men, on their files.
func ahead(c chess.Color, men set) set {
	if c == chess.Black {
		men = men>>8 | men>>16
		men |= men >> 16
		return men | men>>32
	}
	men = men<<8 | men<<16
	men |= men << 16
	return men | men<<32
}

// pawnStructure starts both tallies with the pawns and the kings' shelters, from
// the cache unless they must be worked out afresh.
func (e *Evaluator) pawnStructure(afresh bool) {
	key := e.p.PawnKey()
	entry := &e.pawnCache[key%pawnCacheSize]
	e.pawns = entry
	if afresh || entry.key != key {
		*entry = pawnEntry{key: key}
		for c := range e.sides {
			us := &e.sides[c]
			e.pawnsOf(us)
			entry.score[c] = narrow(us.Sum)
		}
	}
	for c := range e.sides {
		us := &e.sides[c]
		if king := e.p.King(us.Side); entry.kingAt[c] != king+1 {
			us.Sum = 0
			e.shelter(us, king)
			entry.shelter[c], entry.kingAt[c] = narrow(us.Sum), king+1
		}
		us.Sum = entry.score[c].widen() + entry.shelter[c].widen()
	}
}

func (e *Evaluator) pawnsOf(us *side) {
	c, weights := us.Side&1, &e.weights.Pawns
	ours, theirs := e.p.Men(c, chess.Pawn), e.p.Men(c^1, chess.Pawn)
	front, behind, opposed := ahead(c, ours), ahead(c^1, ours), ahead(c^1, theirs)
	passed := ours &^ (opposed | opposed.Beside() | behind)
	isolated := ours &^ (ours | front | behind).Beside()
	backward := ours &^ isolated &^ (ours | front).Beside() & theirs.PawnAttacks(c^1).Forward(c^1)
	e.pawns.passed |= passed
	e.pawns.reach[c] = front.Beside()

	us.AddTimes(&e.weights.Material.ByRole[chess.Pawn], ours.Count())
	us.AddTimes(&weights.Doubled, (ours & behind).Count())
	us.AddTimes(&weights.Isolated, isolated.Count())
	us.AddTimes(&weights.Backward, backward.Count())
	for men := ours; men != 0; men = men.Rest() {
		us.Add(&e.weights.Placement.Squares[chess.Pawn][placement(c, men.First())])
	}
	us.addByRank(&weights.AbreastByRank, ours&ours.Beside())
	us.addByRank(&weights.SupportedByRank, ours&ours.PawnAttacks(c))
	if !e.stockAware {
		us.addByRank(&weights.PassedByRank, passed)
	}
}

func (us *side) addByRank(weights *[8]weight, men set) {
	for ; men != 0; men = men.Rest() {
		us.Add(&weights[relative(us.Side, men.First())>>3&7])
	}
}

// passedPawns scores how freely a side's passed pawns can run.
func (e *Evaluator) passedPawns(us, them *side) {
	const usualDistance = 3
	c, weights := us.Side, &e.weights.Pawns
	for stops := (e.pawns.passed & e.p.Army(c)).Forward(c); stops != 0; stops = stops.Rest() {
		stop := stops.First()
		rank := (relative(c, stop)>>3 - 1) & 7
		if e.p.Occupied().Has(stop) {
			us.Add(&weights.BlockedByRank[rank])
		} else if !them.attacks[0].Has(stop) {
			us.Add(&weights.FreeByRank[rank])
		}
		us.AddTimes(&weights.OwnKingDistanceByRank[rank], bitboard.Distance(e.p.King(c), stop)-usualDistance)
		us.AddTimes(&weights.EnemyKingDistanceByRank[rank], bitboard.Distance(e.p.King(c^1), stop)-usualDistance)
	}
}
