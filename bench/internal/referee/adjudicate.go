package referee

import (
	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/engine"
)

// Adjudication ends games early on the engines' own scores. A rule with a zero count is off.
type Adjudication struct {
	// A side loses once both engines have, for ResignCount moves each, put it
	// at least ResignScore centipawns behind.
	ResignCount int `json:"resign_count,omitempty"`
	ResignScore int `json:"resign_score,omitempty"`
	// From move DrawFrom, a game is drawn once both have, for DrawCount moves
	// each, scored it within DrawScore of zero.
	DrawFrom  int `json:"draw_from,omitempty"`
	DrawCount int `json:"draw_count,omitempty"`
	DrawScore int `json:"draw_score,omitempty"`
	// A game is drawn when each engine has made MaxMoves moves.
	MaxMoves int `json:"max_moves,omitempty"`
}

// adjudicator counts runs of plies.
type adjudicator struct {
	Adjudication
	plies, level int
	behind       [2]int
}

// mateScore stands for any mate.
const mateScore = 1 << 20

// judge hears the reply that a side has just played.
func (a *adjudicator) judge(g *engine.Game, mover engine.Color, r player.Reply) engine.Result {
	score := r.Score
	if r.IsMate {
		score = min(max(2*score-1, -1), 1) * mateScore
	}
	extend := func(run *int, holds bool) {
		if *run++; !holds || !r.HasScore {
			*run = 0
		}
	}
	a.plies++
	extend(&a.behind[mover], score <= -a.ResignScore)
	extend(&a.behind[1-mover], score >= a.ResignScore)
	extend(&a.level, max(score, -score) <= a.DrawScore)
	for side, run := range a.behind {
		if a.ResignCount > 0 && run >= 2*a.ResignCount {
			return engine.LossFor(engine.Color(side))
		}
	}
	if a.DrawCount > 0 && a.level >= 2*a.DrawCount && g.MoveNumber() >= a.DrawFrom ||
		a.MaxMoves > 0 && a.plies >= 2*a.MaxMoves || g.Plies() == engine.MaxPlies {
		return engine.Draw
	}
	return engine.Unfinished
}
