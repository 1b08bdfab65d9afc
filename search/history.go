package search

import "github.com/cubist-engine/cubist/internal/board/game"

// historyEntry runs from -maxHistory to maxHistory. It has history gravity: the nearer
// it is to a limit, the less a bonus in that direction moves it.
type historyEntry int16

const maxHistory = 1 << 14

func (c *historyEntry) update(bonus int) {
	*c += historyEntry(bonus - int(*c)*max(bonus, -bonus)/maxHistory)
}

const pieceSquares = game.Pieces * game.Squares

// pieceTo holds an entry for each piece landing on each square.
type pieceTo [pieceSquares]historyEntry

func pieceSquare(m game.Move) int { return int(m.Piece())*game.Squares + int(m.To()) }

// history is what a thread has learned about which moves cause cutoffs.
type history struct {
	// butterfly is by side, by which ends of the move are attacked, then by its squares and its new face.
	butterfly [2][4][game.FromToFaces]historyEntry
	capture   [pieceSquares][game.Victims]historyEntry
	// continuation is by an earlier move, then by this one.
	continuation  [pieceSquares]pieceTo
	afterNullMove pieceTo
	// pawn is by the last of the partial keys, which in chess is that of the pawns.
	pawn [256]pieceTo
}

func (h *history) butterflyOf(p *frame, m game.Move) *historyEntry {
	return &h.butterfly[p.facts.Side&1][threatIndex(p.threats, m)][m.FromToFace()]
}

func (h *history) pawnOf(p *frame) *pieceTo {
	return &h.pawn[uint8(p.facts.PartialKeys[game.NumPartialKeys-1])]
}

func threatIndex(threats uint64, m game.Move) uint64 {
	return threats>>m.From()&1<<1 | threats>>m.To()&1
}

func (h *history) captureOf(m game.Move) *historyEntry { return &h.capture[pieceSquare(m)][m.Victim()] }

// continuationHistories returns the continuation histories of the moves one, two and four plies back.
func (p *frame) continuationHistories() (last, own, ownBefore *pieceTo) {
	two := p.parent.parent
	return p.parent.continuationHistory, two.continuationHistory, two.parent.parent.continuationHistory
}

// score returns how well a move has done in positions like this one.
func (h *history) score(p *frame, m game.Move) int {
	if m.IsTactical() {
		return int(*h.captureOf(m))
	}
	last, own, _ := p.continuationHistories()
	return int(*h.butterflyOf(p, m)) + int(last[pieceSquare(m)]) + int(own[pieceSquare(m)])
}

func (h *history) updateQuiet(p *frame, m game.Move, bonus int) {
	h.butterflyOf(p, m).update(bonus)
	h.pawnOf(p)[pieceSquare(m)].update(bonus)
	updateContinuationHistories(p, m, bonus)
}

func updateContinuationHistories(p *frame, m game.Move, bonus int) {
	last, own, ownBefore := p.continuationHistories()
	last[pieceSquare(m)].update(bonus)
	own[pieceSquare(m)].update(bonus)
	ownBefore[pieceSquare(m)].update(bonus / 2)
}

// searchedMoves holds the first moves of one kind that a node searched without raising alpha.
type searchedMoves struct {
	count int
	moves [32]game.Move
}

func (t *searchedMoves) add(m game.Move) {
	if t.count < len(t.moves) {
		t.moves[t.count] = m
		t.count++
	}
}

func (w *worker) historyBonus(depth int) int {
	return min(w.params.HistoryBonusBase+w.params.HistoryBonusPerDepth*depth-w.params.HistoryBonusPerDepth/2, w.params.MaxHistoryBonus)
}

// updateHistoriesOnCutoff gives a bonus to the move that failed high, and a malus to those before it.
func (w *worker) updateHistoriesOnCutoff(p *frame, best game.Move, depth int) {
	bonus := w.historyBonus(depth)
	if best.IsTactical() {
		w.history.captureOf(best).update(bonus)
	} else {
		p.killer = best
		w.history.updateQuiet(p, best, bonus)
		for _, m := range p.quiets.moves[:p.quiets.count] {
			w.history.updateQuiet(p, m, -bonus)
		}
	}
	for _, m := range p.tacticals.moves[:p.tacticals.count] {
		w.history.captureOf(m).update(-bonus * w.params.CaptureMalusPercent / 100)
	}
}

// updateHistoriesOnFailLow gives a bonus to the quiet move after which the opponent failed low.
func (w *worker) updateHistoriesOnFailLow(p *frame, depth int) {
	if m := p.parent.move; m != game.NoMove && !m.IsTactical() {
		w.history.updateQuiet(p.parent, m, w.historyBonus(depth)*w.params.FailLowBonusPercent/100)
	}
}
