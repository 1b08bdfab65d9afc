package selfplay

import (
	"cmp"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/search"
)

const (
	// A game is won once one side's score has been at least usualWinScore for winPlies in a row.
	usualWinScore, winPlies = 800, 4
	// It is drawn from ply drawMinPly, once the score has stayed within drawScore for drawPlies, and
	// always at maxPlies.
	drawScore, drawPlies, drawMinPly = 12, 16, 60
	maxPlies                         = 400
)

// adjudicator ends decided games early, since their remaining positions add little to training.
type adjudicator struct {
	// playOut turns win adjudication off, except at a proved win.
	playOut bool
	// winScore, unless zero, replaces usualWinScore.
	winScore int
	// drawClock, unless zero, is the halfmove clock at which a game is drawn.
	drawClock int
	// winStreak counts the plies in a row with a winning score for White, or is minus those for Black.
	// drawStreak counts those with a drawn score.
	winStreak, drawStreak int
}

func newAdjudicator(recipe traindata.Recipe) adjudicator {
	return adjudicator{winScore: recipe.Takeback, drawClock: recipe.DrawClock}
}

// play makes the move that a search found, and returns the result if the rules or the scores end the game.
func (a *adjudicator) play(g *engine.Game, move engine.Move, score int) (engine.Result, error) {
	result := a.update(g, score)
	if err := g.Make(move); err != nil {
		return engine.Unfinished, err
	}
	if outcome := g.Outcome(); outcome.Over() {
		return outcome.Result, nil
	}
	return result, nil
}

// update takes a search's score, for the side to move, and returns the result if the game is to end.
func (a *adjudicator) update(g *engine.Game, score int) engine.Result {
	if g.Turn() == engine.Black {
		score = -score
	}
	switch winning := cmp.Or(a.winScore, usualWinScore); {
	case score >= winning:
		a.winStreak = max(a.winStreak, 0) + 1
	case score <= -winning:
		a.winStreak = min(a.winStreak, 0) - 1
	default:
		a.winStreak = 0
	}
	a.drawStreak++
	if max(score, -score) > drawScore {
		a.drawStreak = 0
	}
	switch proved := search.Score(score).IsProved(); {
	case proved && score > 0 || !a.playOut && a.winStreak >= winPlies:
		return engine.WhiteWins
	case proved || !a.playOut && a.winStreak <= -winPlies:
		return engine.BlackWins
	case a.drawStreak >= drawPlies && g.Plies() >= drawMinPly, g.Plies() >= maxPlies, a.drawClock > 0 && g.HalfmoveClock() >= a.drawClock:
		return engine.Draw
	}
	return engine.Unfinished
}
