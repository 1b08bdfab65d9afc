package selfplay

import (
	"slices"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine"
)

// adjudicate gives White's scores to an adjudicator, one a ply, and returns the result
// and the number of scores that it took.
func adjudicate(t *testing.T, a adjudicator, whiteScores []int) (engine.Result, int) {
	t.Helper()
	g, err := engine.NewGame(engine.Rules{Variant: "chess"}, "")
	if err != nil {
		t.Fatal(err)
	}
	for ply, score := range whiteScores {
		if g.Turn() == engine.Black {
			score = -score
		}
		if result := a.update(g, score); result != engine.Unfinished {
			return result, ply + 1
		}
		if err := g.Play(strings.Fields("g1f3 g8f6 f3g1 f6g8")[ply%4]); err != nil {
			t.Fatal(err)
		}
	}
	return engine.Unfinished, len(whiteScores)
}

func TestAdjudication(t *testing.T) {
	times := func(count, score int) []int { return slices.Repeat([]int{score}, count) }
	for name, c := range map[string]struct {
		playOut bool
		scores  []int
		result  engine.Result
		plies   int
	}{
		"a lasting lead wins":             {false, times(20, 800), engine.WhiteWins, 4},
		"for Black too":                   {false, times(20, -800), engine.BlackWins, 4},
		"a smaller lead does not":         {false, times(20, 799), engine.Unfinished, 20},
		"a dip restarts the count":        {false, slices.Concat(times(3, 1500), times(1, 0), times(20, 1500)), engine.WhiteWins, 8},
		"so does a change of leader":      {false, slices.Concat(times(3, 1500), times(20, -1500)), engine.BlackWins, 7},
		"a lead is played out":            {true, times(20, 5000), engine.Unfinished, 20},
		"a mate score ends any game":      {true, []int{0, -30000, 0}, engine.BlackWins, 2},
		"no draw comes early":             {false, times(100, -12), engine.Draw, 61},
		"a swing restarts a draw's count": {false, slices.Concat(times(55, 0), times(1, -13), times(50, 0)), engine.Draw, 72},
		"an endless game is drawn":        {false, times(500, 300), engine.Draw, 401},
	} {
		if result, plies := adjudicate(t, adjudicator{playOut: c.playOut}, c.scores); result != c.result || plies != c.plies {
			t.Errorf("%s: %q after %d plies, want %q after %d", name, result, plies, c.result, c.plies)
		}
	}
}

func TestAGameThatMakesNoProgressIsStoppedAtTheDrawClock(t *testing.T) {
	const drawClock = 20
	for _, takeback := range []int{0, 300} {
		recipe, stopped := testRecipe("rubiks"), 0
		recipe.Takeback, recipe.DrawClock = takeback, drawClock
		for i, record := range play(t, testGenerator(t, recipe), 0).Games {
			g, err := record.Replay(recipe.Rules)
			if err != nil {
				t.Fatal(err)
			}
			// The clock is read before each move, so the last one is taken back.
			g.Undo()
			if g.HalfmoveClock() == drawClock && record.WhiteHalfPoints == 1 {
				stopped++
			}
			for g.Undo() {
				if g.HalfmoveClock() >= drawClock {
					t.Fatalf("game %d went on from %s", i, g.FEN())
				}
			}
		}
		if stopped < 10 {
			t.Errorf("with takebacks at %d, only %d games were stopped", takeback, stopped)
		}
	}
}
