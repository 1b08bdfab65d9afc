package problem

import (
	"slices"

	"github.com/cubist-engine/cubist/internal/board/game"
)

// The two sides, as indices of solver.history.
const (
	attacker = iota
	defender
)

// The ordering scores. Checks come early for both sides, since they leave few replies to search.
const (
	maxHistory    = 1 << 20
	tacticalScore = maxHistory
	checkScore    = 2 * maxHistory
	killerScore   = 8 * maxHistory
)

// ordered returns the legal moves, those most likely to succeed first.
func (s *solver) ordered(f *frame, side int) []game.ScoredMove {
	if s.checker != nil {
		s.checker.Checks(&f.checks)
	}
	moves, checks := f.list.Legal(s.board), f.checks.All()
	for i, scored := range moves {
		m := scored.Move()
		score := int(s.history[side][m.FromToFace()])
		if m.IsTactical() {
			score += tacticalScore
		}
		if slices.Contains(checks, scored) {
			score += checkScore
		}
		if m.Code() == f.killer {
			score += killerScore
		}
		moves[i] = game.WithScore(m, -score)
	}
	slices.Sort(moves)
	return moves
}

func (s *solver) reward(f *frame, side int, m game.Move, n int) {
	f.killer = m.Code()
	history := &s.history[side]
	history[m.FromToFace()] += int32(n * n)
	if history[m.FromToFace()] >= maxHistory {
		for i := range history {
			history[i] /= 2
		}
	}
}
