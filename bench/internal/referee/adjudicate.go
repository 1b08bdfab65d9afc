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
	// ResignOneSided asks only the engine that is behind.
	ResignOneSided bool `json:"resign_one_sided,omitempty"`
	// Once DrawFrom moves have been played, a game is drawn when both have, for DrawCount moves each,
	// scored it within DrawScore of zero. A move that resets the halfmove clock starts that count again.
	DrawFrom  int `json:"draw_from,omitempty"`
	DrawCount int `json:"draw_count,omitempty"`
	DrawScore int `json:"draw_score,omitempty"`
	// A game is drawn when each engine has made MaxMoves moves.
	MaxMoves int `json:"max_moves,omitempty"`
}

// adjudicator counts the consecutive plies whose scores meet each rule.
type adjudicator struct {
	Adjudication
	plies, drawPlies int
	resignPlies      [2]int // by the side that is losing
}

func (a *Adjudication) pliesToResign() int {
	if a.ResignOneSided {
		return a.ResignCount
	}
	return 2 * a.ResignCount
}

// mateScore stands for any mate.
const mateScore = 1 << 20

// update takes the move that a side has just played, and returns the result if a rule now ends the game.
func (a *adjudicator) update(g *engine.Game, mover engine.Color, r player.Reply) engine.Result {
	score := r.Score
	if r.IsMate {
		score = min(max(2*score-1, -1), 1) * mateScore
	}
	extend := func(run *int, holds bool) {
		*run++
		if !holds || !r.HasScore {
			*run = 0
		}
	}
	a.plies++
	extend(&a.resignPlies[mover], score <= -a.ResignScore)
	if !a.ResignOneSided {
		extend(&a.resignPlies[1-mover], score >= a.ResignScore)
	}
	if g.HalfmoveClock() == 0 {
		a.drawPlies = 0
	}
	extend(&a.drawPlies, max(score, -score) <= a.DrawScore)
	for side, run := range a.resignPlies {
		if a.ResignCount > 0 && run >= a.pliesToResign() {
			return engine.LossFor(engine.Color(side))
		}
	}
	if a.DrawCount > 0 && a.drawPlies >= 2*a.DrawCount && g.MoveNumber() > a.DrawFrom ||
		a.MaxMoves > 0 && a.plies >= 2*a.MaxMoves || g.Plies() == engine.MaxPlies {
		return engine.Draw
	}
	return engine.Unfinished
}
