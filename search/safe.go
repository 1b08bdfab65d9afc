package search

import (
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search/solve"
)

// Where a proof shows some moves to be safe, a search for one line plays the best of
// those, unless another move scores enough. Analysis of several lines ignores the proof.

// clearLead is a score that is seldom lost from, and that is often won.
const clearLead = 50

// provedMoves returns the moves that are proved safe, and what another must score to be played.
// A whole proof makes sure that the game is never lost, which only a forced win is worth giving up.
// The built-in opening soon ends anyway, and its cautious moves would throw away most leads.
func (o Options) provedMoves(board game.Board) (safe []game.Move, scoreToLeave int) {
	safe, scoreToLeave = o.Tablebase.SafeMoves(board), decisive
	if len(safe) == 0 {
		scoreToLeave = clearLead
	}
	if o.IgnoreOpening {
		return safe, scoreToLeave
	}
	for _, m := range solve.BuiltInOpening(board).SafeMoves(board) {
		if !slices.Contains(safe, m) {
			safe = append(safe, m)
		}
	}
	return safe, scoreToLeave
}

// putSafeFirst notes which of the candidates are safe, and puts them first.
func (s *Search) putSafeFirst(safe, moves []game.Move) []game.Move {
	if len(safe) == 0 || s.multiPV > 1 {
		return moves
	}
	var others []game.Move
	for _, m := range moves {
		if slices.Contains(safe, m) {
			s.safe = append(s.safe, m)
		} else {
			others = append(others, m)
		}
	}
	return slices.Concat(s.safe, others)
}

// mayPlay reports whether a root move is safe or is found to score enough, or there is no proof to go by.
func (w *worker) mayPlay(m game.Move, depth int) bool {
	if w.shared.safe == nil || slices.Contains(w.shared.safe, m) {
		return true
	}
	if w.stopped {
		return false
	}
	enough := w.shared.scoreToLeaveProof
	score := -w.search(w.make(w.rootFrame(), m), -enough, 1-enough, depth-1, true)
	w.unmake()
	return score >= enough && !w.stopped
}

// SafeMoves returns the moves of a board that a search with these options knows not to lose.
func (o Options) SafeMoves(board game.Board) []game.Move {
	safe, _ := o.provedMoves(board)
	return safe
}

// Allows reports whether a move keeps to the proofs. Any move does where they show none to be safe.
func (o Options) Allows(g *engine.Game, m engine.Move) bool {
	board, _ := g.Snapshot(0)
	safe := o.SafeMoves(board)
	return len(safe) == 0 || slices.Contains(safe, m)
}
