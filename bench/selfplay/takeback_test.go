package selfplay

import (
	"slices"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/traindata"
)

// levelAlternatives returns the positions that another move would have reached from a game's level positions.
func levelAlternatives(t *testing.T, recipe traindata.Recipe, record traindata.Game) (fens []string) {
	t.Helper()
	g, err := record.Replay(recipe.Rules)
	if err != nil {
		t.Fatal(err)
	}
	for played := g.LastMove(); g.Undo(); played = g.LastMove() {
		if score := int(record.Scores[g.Plies()]); score < -100 || score > 100 {
			continue
		}
		for _, m := range g.LegalMoves() {
			if m != played && g.Make(m) == nil {
				fens = append(fens, g.FEN())
				g.Undo()
			}
		}
	}
	return fens
}

func TestATakebackLeavesAWonGameAtALevelPositionByAnotherMove(t *testing.T) {
	for _, rules := range []engine.Rules{{Variant: "chess", Chess960: true}, {Variant: "cubic"}, {Variant: "rubiks"}} {
		recipe := testRecipe(rules.Variant)
		recipe.Rules, recipe.Takeback = rules, 300
		batch := play(t, testGenerator(t, recipe), 0)
		if err := batch.Check(); err != nil {
			t.Fatalf("%s: %v", rules.Variant, err)
		}
		var starts []string
		takebacks, inARow := 0, 0
		for i, g := range batch.Games {
			if g.Scores[0] == traindata.NoScore {
				starts, inARow = levelAlternatives(t, recipe, g), 0
				continue
			}
			takebacks++
			inARow++
			if !slices.Contains(starts, g.FEN) || batch.Games[i-1].WhiteHalfPoints == 1 || inARow > maxTakebacks {
				t.Fatalf("%s: game %d, takeback %d of its opening, starts from %s", rules.Variant, i, inARow, g.FEN)
			}
			starts = append(starts, levelAlternatives(t, recipe, g)...)
		}
		if takebacks < 10 {
			t.Errorf("%s: only %d games are takebacks", rules.Variant, takebacks)
		}
	}
}

func TestTakebacksKeepPlayNearLevel(t *testing.T) {
	decidedShare := func(takeback int) float64 {
		recipe, decided := testRecipe("chess"), 0
		recipe.Takeback = takeback
		batch := play(t, testGenerator(t, recipe), 0)
		for _, g := range batch.Games {
			for _, score := range g.Scores {
				if max(score, -score) >= 300 {
					decided++
				}
			}
		}
		return float64(decided) / float64(batch.Positions())
	}
	if with, without := decidedShare(300), decidedShare(0); with > without/2 {
		t.Errorf("%.2f of the positions are decided with takebacks, and %.2f without", with, without)
	}
}
