package search

import "github.com/cubist-engine/cubist/internal/board/game"

// stage is how far a movePicker has got. Most nodes are cut off early, so each kind
// of move is generated only when its turn comes.
type stage uint8

const (
	ttMove stage = iota
	generateTacticals
	goodTacticals
	killerMove
	generateQuiets
	quiets
	badTacticals
)

// seeSlackDivisor turns a capture's ordering score into the centipawns that it
// may lose by SEE and still be tried early.
const seeSlackDivisor = 128

// movePicker hands out a position's legal moves, the most promising first.
type movePicker struct {
	first, killer game.Move
	stage         stage
	// skipQuiets may be set at any time, to get no more quiet moves.
	skipQuiets bool
	// tacticalsOnly leaves SEE to the caller, too.
	tacticalsOnly bool
	// prefetchAll prefetches the TT entries of all the quiet moves at once.
	prefetchAll bool
	next        int
	// Losing tactical moves wait at the front of the list, in the first bad places.
	bad int
}

// pick returns the next move, or NoMove.
func (k *movePicker) pick(w *worker, p *frame) game.Move {
	list := &p.list
	switch k.stage {
	case ttMove:
		k.stage++
		if k.first != game.NoMove {
			return k.first
		}
		fallthrough
	case generateTacticals:
		k.generateTacticals(w, list)
		k.stage++
		fallthrough
	case goodTacticals:
		if m := k.pickTactical(w, list); m != game.NoMove || k.tacticalsOnly {
			return m
		}
		k.stage++
		fallthrough
	case killerMove:
		k.stage++
		if m := p.killer; !k.skipQuiets && m != game.NoMove && m != k.first && w.board.Decode(m.Code()) == m {
			k.killer = m
			w.prefetch(m)
			return m
		}
		fallthrough
	case generateQuiets:
		if !k.skipQuiets {
			w.generateQuiets(p)
			if k.prefetchAll {
				for _, scored := range list.Moves[k.next:list.Len] {
					w.prefetch(scored.Move())
				}
			}
		}
		k.stage++
		fallthrough
	case quiets:
		for !k.skipQuiets && k.next < list.Len {
			if m := k.takeBest(list).Move(); m != k.first && m != k.killer {
				if !k.prefetchAll {
					w.prefetch(m)
				}
				return m
			}
		}
		k.stage, k.next = badTacticals, 0
		fallthrough
	default:
		if k.next == k.bad {
			return game.NoMove
		}
		k.next++
		return list.Moves[k.next-1].Move()
	}
}

func (k *movePicker) pickTactical(w *worker, list *game.List) game.Move {
	for k.next < list.Len {
		best := k.takeBest(list)
		m := best.Move()
		w.prefetch(m)
		switch {
		case m == k.first:
		case k.tacticalsOnly || w.board.SEE(m, -best.Score()/seeSlackDivisor):
			return m
		default:
			list.Moves[k.bad] = best
			k.bad++
		}
	}
	return game.NoMove
}

// takeBest removes the best remaining move. It carries the greater of each pair
// along and leaves the lesser behind, by arithmetic: the compiler would turn
// min and max into a branch here, which no processor can predict.
func (k *movePicker) takeBest(list *game.List) game.ScoredMove {
	rest := list.Moves[k.next:list.Len]
	k.next++
	best := rest[0]
	for i := 1; i < len(rest); i++ {
		lead := best - rest[i]
		shortfall := lead & (lead >> 63)
		best, rest[i] = best-shortfall, rest[i]+shortfall
	}
	return best
}

func (k *movePicker) generateTacticals(w *worker, list *game.List) {
	list.Len = 0
	w.board.Tactical(list)
	moves := list.All()
	if len(moves) == 1 && k.tacticalsOnly {
		return // there is nothing to order, and no SEE to apply
	}
	for i, scored := range moves {
		m := scored.Move()
		moves[i] = game.WithScore(m, w.params.CaptureGainWeight*scored.Score()+int(*w.history.captureOf(m))/2)
	}
}

func (w *worker) generateQuiets(p *frame) {
	from := p.list.Len
	w.board.HintedQuiet(&p.list)
	last, own, ownBefore := p.continuationHistories()
	moves := p.list.All()[from:]
	butterfly := &w.history.butterfly[p.facts.Side&1]
	threats := p.threats
	pawn, pawnWeight := w.history.pawnOf(p), w.params.PawnHistoryWeight
	for i, scored := range moves {
		m := scored.Move()
		at := pieceSquare(m)
		moves[i] += game.WithScore(0, int(butterfly[threatIndex(threats, m)][m.FromToFace()])+int(last[at])+int(own[at])+int(ownBefore[at])/2+int(pawn[at])*pawnWeight>>3)
	}
}
