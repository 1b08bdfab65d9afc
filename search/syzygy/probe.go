package syzygy

import (
	"cmp"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/game"
)

func (w WDL) sign() int { return cmp.Compare(w, Draw) }

// zeroingDTZ is the DTZ of a position whose best move resets the clock.
func (w WDL) zeroingDTZ() int {
	if w == CursedWin || w == BlessedLoss {
		return w.sign() * (game.HalfmoveLimit + 1)
	}
	return w.sign()
}

// storedWDL returns the raw entry of a legal position of three men or more. The true result
// is the best of that and what its captures give.
func (s *Tablebase) storedWDL(p *placement) (WDL, error) {
	value, err := s.entry(wdlMetric, p, Draw)
	return WDL(value), err
}

// resolveWDL returns the result of a position by the rules of chess, as if nobody could castle.
// It makes and unmakes captures on the board.
func (s *Tablebase) resolveWDL(b *chess.Board) (WDL, error) { return s.resolveCaptures(b, Loss, Win) }

// resolveCaptures is an alpha-beta search of the captures, with the stored entry for all other moves.
func (s *Tablebase) resolveCaptures(b *chess.Board, alpha, beta WDL) (WDL, error) {
	if b.Facts().Verdict == game.Drawn {
		return Draw, nil
	}
	best := Loss
	if b.Position().MayCapture() {
		var (
			isFinal bool
			err     error
		)
		if best, isFinal, err = s.bestCapture(b, alpha, beta); isFinal || err != nil {
			return best, err
		}
	}
	var p placement
	p.read(b.Position())
	stored, err := s.storedWDL(&p)
	return max(best, stored), err
}

// bestCapture returns the best result of a capture. It is final if it reaches beta, or if there are no other moves.
func (s *Tablebase) bestCapture(b *chess.Board, alpha, beta WDL) (best WDL, isFinal bool, err error) {
	best = Loss
	captures := uint64(0)
	var list game.List
	b.Tactical(&list)
	for _, scored := range list.All() {
		if scored.Move().Victim() == 0 {
			continue
		}
		captures++
		b.Make(scored.Move())
		reply, err := s.resolveCaptures(b, -beta, -max(alpha, best))
		b.Unmake()
		best = max(best, -reply)
		if err != nil || best >= beta {
			return best, true, err
		}
	}
	return best, captures > 0 && captures == b.Perft(1), nil
}

// resolveDTZ returns the result, and the plies to the next capture, pawn move or mate: negative in a loss,
// 0 in a draw, and over 100 if the fifty-move rule draws it. It may be one ply short.
func (s *Tablebase) resolveDTZ(b *chess.Board) (result WDL, dtz int, err error) {
	if result, err = s.resolveWDL(b); err != nil || result == Draw {
		return result, 0, err
	}
	dtz, err = s.dtzOf(b, result)
	return result, dtz, err
}

// dtzOf is resolveDTZ for a position whose result is known, and is not a draw.
func (s *Tablebase) dtzOf(b *chess.Board, result WDL) (dtz int, err error) {
	var list game.List
	b.Tactical(&list)
	b.Quiet(&list)
	position := b.Position()
	allZeroing := true
	enPassant := false
	for _, scored := range list.All() {
		m := scored.Move()
		enPassant = enPassant || m.Victim() != 0 && position.RoleAt(m.To()) == 0
		if m.Victim() == 0 && position.RoleAt(m.From()) != chess.Pawn {
			allZeroing = false
		} else if result > Draw {
			if dtz, err := s.moveDTZ(b, m, result); err != nil || dtz == result.zeroingDTZ() {
				return dtz, err
			}
		}
	}
	if allZeroing {
		return result.zeroingDTZ(), nil
	}
	// A table knows no en passant, which may be all that saves a loss.
	if !enPassant || result != BlessedLoss {
		var p placement
		p.read(position)
		if dtz, err = s.entry(dtzMetric, &p, result); err != nil || dtz != 0 {
			return dtz, err
		}
	}
	return s.bestDTZ(b, list.All(), result)
}

// bestDTZ searches one ply, for the fastest win or the slowest loss.
func (s *Tablebase) bestDTZ(b *chess.Board, moves []game.ScoredMove, result WDL) (best int, err error) {
	for _, scored := range moves {
		dtz, err := s.moveDTZ(b, scored.Move(), result)
		if err != nil {
			return 0, err
		}
		if dtz*result.sign() > 0 && (best == 0 || dtz < best) {
			best = dtz
		}
	}
	return best, nil
}

// moveDTZ returns the DTZ that a position would have if this were its only move. If a win is wanted,
// it returns 0 for a move that does not win.
func (s *Tablebase) moveDTZ(b *chess.Board, m game.Move, wanted WDL) (int, error) {
	facts := b.Make(m)
	defer b.Unmake()
	if facts.Forced && b.Perft(1) == 0 {
		return 1, nil
	}
	reply, err := s.resolveWDL(b)
	switch {
	case err != nil, reply == Draw, wanted > Draw && reply > Draw:
		return 0, err
	case facts.HalfmoveClock == 0:
		return (-reply).zeroingDTZ(), nil
	}
	dtz, err := s.dtzOf(b, reply)
	return -dtz - reply.sign(), err
}
