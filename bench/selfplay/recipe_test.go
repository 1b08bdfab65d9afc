package selfplay

import (
	"slices"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/internal/testutil"
)

func recipeFor(t *testing.T, variant string) recipe {
	t.Helper()
	r, err := newRecipe(testutil.Game(t, engine.Rules{Variant: variant}, ""))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTheMixHasEndingsAndShuffledStartsWhereTheGameHasThem(t *testing.T) {
	for variant, want := range map[string]struct{ captures, shuffled int }{"cubic": {24, 1}, "chess": {24, 1}, "rubiks": {12, 0}} {
		captures, shuffled := 0, 0
		for _, kind := range recipeFor(t, variant).mix(traindata.Recipe{Rules: engine.Rules{Variant: variant}}) {
			if captures = max(captures, kind.Captures); kind.Rules.Chess960 {
				shuffled++
			}
		}
		if captures != want.captures || shuffled != want.shuffled {
			t.Errorf("%s: up to %d captures, and %d kinds with shuffled starts", variant, captures, shuffled)
		}
	}
}

func TestGamesThatOpenWithCapturesAreNotTakenBack(t *testing.T) {
	for variant, lead := range map[string]int{"cubic": 575, "chess": 300, "rubiks": 325} {
		for _, kind := range recipeFor(t, variant).mix(traindata.Recipe{Rules: engine.Rules{Variant: variant}}) {
			if kind.Captures == 0 && kind.Takeback != lead || kind.Captures > 0 && kind.Takeback != 0 {
				t.Errorf("%s: a game with %d captures ends at a lead of %d", variant, kind.Captures, kind.Takeback)
			}
		}
	}
}

func TestOnlyRubiksGamesAreStoppedByTheClockAndNeverInTheirOpening(t *testing.T) {
	for rules, want := range map[engine.Rules]int{{Variant: "cubic"}: 0, {Variant: "rubiks"}: 40, {Variant: "rubiks", Board: "8x8"}: 70} {
		r, err := newRecipe(testutil.Game(t, rules, ""))
		if err != nil {
			t.Fatal(err)
		}
		for _, kind := range r.mix(traindata.Recipe{Rules: rules}) {
			if kind.DrawClock != want {
				t.Errorf("%+v: after %d random plies, a game is stopped at %d", rules, r.randomPlies, kind.DrawClock)
			}
		}
	}
}

func TestSearchesLengthenOnlyAfterAGenerationThatGainsNothing(t *testing.T) {
	r := recipeFor(t, "cubic")
	for want, s := range map[int]loopState{
		firstNodes: {},
		400:        {Generations: []Generation{{Number: 1, Nodes: 400, Promoted: true}}},
		500:        {Generations: []Generation{{Number: 1, Nodes: 400, Width: 256, Window: 1e6}}},
		600:        {Start: "start", Generations: []Generation{{Number: 1, Nodes: 600, Width: 256, Window: 1e7}}},
		750:        {Start: "start", Generations: []Generation{{Number: 1, Nodes: 600, Width: 256, Window: 1e8}}},
		mostNodes:  {Generations: []Generation{{Number: 1, Nodes: mostNodes}}},
	} {
		if got := r.nodes(&s); got != want {
			t.Errorf("%d nodes after %+v, want %d", got, s, want)
		}
	}
}

func TestACandidateIsTestedWithLongerSearchesThanItLearntFrom(t *testing.T) {
	for played, want := range map[int]int{30: 1000, firstNodes: 1000, 1500: 6000} {
		if got := testNodes(Generation{Nodes: played}); got != want {
			t.Errorf("games at %d nodes are followed by a test at %d, want %d", played, got, want)
		}
	}
}

func TestFitsAreAnchoredToAStrongStartUntilTheWindowCanReplaceItsGames(t *testing.T) {
	after := func(test Pairs) loopState { return loopState{Start: "start", Generations: []Generation{{Test: test}}} }
	level := Pairs{20, 20, 20, 20, 21}
	for name, c := range map[string]struct {
		variant       string
		state         loopState
		window, width int
		want          bool
	}{
		"the first":     {"cubic", loopState{Start: "start"}, 4e7, 256, true},
		"a small gain":  {"chess", after(level), 8e7, 256, true},
		"a large gain":  {"cubic", after(Pairs{5, 10, 20, 30, 40}), 4e7, 256, false},
		"a clean sweep": {"cubic", after(Pairs{4: 10}), 4e7, 256, false},
		"a full window": {"cubic", after(level), 9e7, 256, false},
		"a wider one":   {"cubic", after(level), 4e7, 384, false},
		"from nothing":  {"cubic", loopState{}, 4e7, 256, false},
		"another game":  {"rubiks", after(level), 1e6, 256, false},
	} {
		if got := recipeFor(t, c.variant).anchors(&c.state, Generation{Window: c.window, Width: c.width}, 256); got != c.want {
			t.Errorf("%s: anchored is %v", name, got)
		}
	}
}

func TestTheWindowTakesTheNewestGamesUntilItIsFull(t *testing.T) {
	r := recipeFor(t, "cubic")
	half := gameFolder{positions: windowPerWeight * r.shape.Weights(128) / 2}
	kept := slices.Repeat([]gameFolder{half}, 5)
	if narrow, wide, few := r.window(kept, 128), r.window(kept, 256), r.window(kept[:1], 256); len(narrow) != 2 || len(wide) != 4 || len(few) != 1 {
		t.Errorf("%d, %d and %d generations", len(narrow), len(wide), len(few))
	}
}

func TestAFitGoesOnFromTheNewestNetworkUnlessThatWasClearlyWorse(t *testing.T) {
	won, near, far, swept := Pairs{20, 20, 20, 20, 40}, Pairs{21, 20, 20, 20, 20}, Pairs{60, 20, 20, 20, 20}, Pairs{10}
	for _, c := range []struct {
		start        string
		tests        []Pairs
		best, parent int // -1 for none
	}{
		{"", nil, -1, -1}, {"", []Pairs{far}, -1, 1}, {"start", nil, 0, 0}, {"start", []Pairs{near}, 0, 1},
		{"start", []Pairs{swept}, 0, 0}, {"", []Pairs{won, near}, 1, 2}, {"", []Pairs{won, won, far}, 2, 2},
	} {
		s := loopState{Start: c.start}
		for i, test := range c.tests {
			s.Generations = append(s.Generations, Generation{Number: i + 1, Test: test, Promoted: test.isWon()})
		}
		number := func(number int, ok bool) int { return map[bool]int{true: number, false: -1}[ok] }
		if best, parent := number(s.best()), number(s.parent()); best != c.best || parent != c.parent {
			t.Errorf("%+v: the best is %d, and the parent %d", c, best, parent)
		}
	}
}

func TestAFailedWideningIsDroppedAndTriedAgainWithMoreGames(t *testing.T) {
	failed := Generation{Number: 1, Nodes: 250, Window: 100, Widened: true, Test: Pairs{21, 20, 20, 20, 20}}
	s := loopState{Start: "start", Generations: []Generation{failed}}
	nodes := recipeFor(t, "cubic").nodes(&s)
	if parent, _ := s.parent(); parent != 0 || nodes != 250 {
		t.Errorf("the next fit is from generation %d, with games at %d nodes", parent, nodes)
	}
	later := Generation{Positions: 30}
	if !mayWiden(nil) || mayWiden([]Generation{failed, later}) || !mayWiden([]Generation{failed, later, later}) {
		t.Error("it does not wait for half as many games again")
	}
}
