package search

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
)

func TestAnEloChoosesALevelBetweenItsAnchors(t *testing.T) {
	for _, c := range []struct {
		options Options
		level   skill
	}{
		{Options{}, fullSkill}, {Options{Handicap: 5}, 15}, {Options{Handicap: MaxHandicap}, 0},
		{Options{Elo: MinElo}, 6.2}, {Options{Elo: 1875}, 11}, {Options{Elo: MaxElo}, 23.5},
		{Options{Elo: 2100, Handicap: 18}, 2}, {Options{Elo: MaxElo, Handicap: 1}, 19},
	} {
		if level := c.options.skill(); math.Abs(float64(level-c.level)) > 1e-9 {
			t.Errorf("%+v is level %v, want %v", c.options, level, c.level)
		}
	}
}

func TestEveryPointOfEloRaisesTheLevelAndNeverAddsChoices(t *testing.T) {
	for elo := MinElo; elo < MaxElo; elo++ {
		if lower, higher := skillAt(elo), skillAt(elo+1); higher <= lower || higher.choices() > lower.choices() || higher.choices() < minChoices {
			t.Fatalf("%d is level %v with %d choices, and the next is %v with %d", elo, lower, lower.choices(), higher, higher.choices())
		}
	}
}

func TestMisjudgementShrinksWithTheScaleOfTheScores(t *testing.T) {
	mistakes := func(divisor int) (count int) {
		for range 200 {
			lines := []Line{{Score: 50}, {Score: 0}}
			if skill(0).choose(lines, func(score int) Score { return Score(score / divisor) }); lines[0].Score == 0 {
				count++
			}
		}
		return count
	}
	if raw, shrunk := mistakes(1), mistakes(100); raw == 0 || shrunk != 0 {
		t.Errorf("%d mistakes, and %d with scores a hundredth the size", raw, shrunk)
	}
}

func TestALowerEloSearchesLess(t *testing.T) {
	nodes := func(elo int) uint64 {
		e, err := New(Options{HashMB: 1, Elo: elo})
		if err != nil {
			t.Fatal(err)
		}
		defer e.Close()
		return e.Search(t.Context(), testutil.Game(t, engine.Rules{}, ""), Limits{Nodes: 100000}, nil).Nodes
	}
	if weak, strong, full := nodes(MinElo), nodes(2100), nodes(0); weak >= strong || strong >= full {
		t.Errorf("%d, %d and %d nodes", weak, strong, full)
	}
}

func TestAWeakenedSearchStopsAnIterationThatExplodes(t *testing.T) {
	// A win comes into view in each of these, and then one iteration takes many times the nodes of all those before it.
	for _, fen := range []string{
		"8/8/PK6/2Rk4/8/7r/8/8 b - - 4 122",
		"8/5KP1/1p5k/p1p3n1/2P5/8/8/8 w - - 1 103",
		"5bk1/2Q2N2/5rp1/P6p/1P6/5P2/K7/3q4 w - - 3 58",
	} {
		for level := 12; level <= 15; level++ {
			e, err := New(Options{HashMB: 1, Handicap: MaxHandicap - level})
			if err != nil {
				t.Fatal(err)
			}
			g := testutil.Game(t, engine.Rules{Variant: engine.Chess}, fen)
			found := e.Search(t.Context(), g, Limits{}, nil)
			e.Close()
			if most := 8*skill(level).nodes() + pollInterval; found.Nodes > most {
				t.Errorf("%s at level %d: %d nodes, want at most %d", fen, level, found.Nodes, most)
			}
			if err := g.Make(found.Best()); err != nil {
				t.Errorf("%s at level %d: %v", fen, level, err)
			}
		}
	}
}

func TestFromAbout1200EloAPlayerGivesTheElementaryMates(t *testing.T) {
	weak, err := New(Options{HashMB: 1, Handicap: MaxHandicap - matingLevel})
	defender, errDefender := New(Options{HashMB: 1})
	if err != nil || errDefender != nil {
		t.Fatal(err, errDefender)
	}
	defer weak.Close()
	defer defender.Close()
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 12 {
		g := testutil.RandomEnding(random, engine.Rules{Variant: []string{"chess", "cubic"}[i%2]}, []string{"KRvK", "KRvK", "KQvK"}[i%3])
		strong := engine.White
		if !strings.ContainsAny(strings.Fields(g.FEN())[0], "RQ") {
			strong = engine.Black
		}
		for !g.Outcome().Over() {
			player := map[bool]*Engine{true: weak, false: defender}[g.Turn() == strong]
			if err := g.Make(player.Search(t.Context(), g, Limits{SoftNodes: 3000}, nil).Best()); err != nil {
				t.Fatal(err)
			}
		}
		// The lone king may take the piece at once.
		if g.Outcome().Result != engine.LossFor(1-strong) && g.Plies() > 1 {
			t.Errorf("%s: %s after %v", g.StartFEN(), g.Outcome(), g.UCIMoves())
		}
	}
}
