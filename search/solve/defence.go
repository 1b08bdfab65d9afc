package solve

import "github.com/cubist-engine/cubist/internal/board/checkers"

// defenceSearch is a shallow alpha-beta search on material, which picks the defence that is
// likeliest to give a small proof. A bad pick costs time, but cannot make a proof wrong.
type defenceSearch struct {
	*graph
	buffers [defenceDepth + quiescenceDepth]checkers.Turns
}

const (
	kingValue, manValue = 100, 70
	winScore            = 10000
	// The search tries every move for defenceDepth plies, and then only jumps for quiescenceDepth more.
	defenceDepth, quiescenceDepth = 4, 3
	// Among defences that seem to draw, prefer those that transpose into the graph, or capture towards the tablebases.
	knownBonus, captureBonus = 40, 20
)

// best returns the defender's most promising turn, and its score. The defender
// needs only a draw, so no score is above zero.
func (d *defenceSearch) best(s checkers.State, turns []checkers.Turn) (best checkers.Turn, score int) {
	bestRank := -2 * winScore
	for _, turn := range turns {
		next := s.After(turn)
		up, down := next.Steppers()
		bonus := captureBonus*(s.Pieces()-next.Pieces()) - ((checkers.Up(up) | checkers.Down(down)) & d.grid.Empty(next)).Count()
		if d.find(keyOf(next)) != nil {
			bonus += knownBonus
		}
		if bonus <= bestRank {
			continue
		}
		if v := min(-d.search(next, defenceDepth-1, 0, bonus-bestRank), 0); v+bonus > bestRank {
			best, score, bestRank = turn, v, v+bonus
		}
	}
	return best, score
}

func (d *defenceSearch) search(s checkers.State, depth, alpha, beta int) int {
	switch v, known := d.resolve(s); {
	case v.IsWin():
		return winScore + depth
	case v.IsLoss():
		return -winScore - depth
	case known:
		return 0
	}
	turns := &d.buffers[depth+quiescenceDepth]
	forced, best := false, -2*winScore
	if depth > 0 {
		d.grid.Legal(s, turns)
	} else {
		material := material(s)
		forced = d.grid.MustJump(s)
		if depth == -quiescenceDepth || !forced && material >= beta {
			return material
		}
		d.grid.Jumps(s, turns)
		if !forced {
			best = material
		}
	}
	for _, turn := range turns.All() {
		best = max(best, -d.search(s.After(turn), depth-1, -beta, -max(alpha, best)))
		if best >= beta {
			break
		}
	}
	return best
}

// material returns the material balance for the side to move.
func material(s checkers.State) int {
	return manValue*(s.Own.Count()-s.Foe.Count()) + (kingValue-manValue)*((s.Own&s.Kings).Count()-(s.Foe&s.Kings).Count())
}
