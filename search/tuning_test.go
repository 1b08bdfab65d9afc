package search_test

import (
	"slices"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search"
)

func TestEachVariantHasItsOwnParametersWithinTheirRanges(t *testing.T) {
	for _, v := range engine.Variants() {
		for _, p := range search.Parameters(testutil.Game(t, engine.Rules{Variant: v.Name}, "")) {
			if p.Default < p.Min || p.Default > p.Max {
				t.Errorf("%s: %+v", v.Name, p)
			}
		}
	}
}

func TestOnlyTheNumbersOfRulesThatAreOnAreTunable(t *testing.T) {
	for _, c := range []struct {
		variant, name string
		tunable       bool
	}{
		{"chess", "RazorMargin", true}, {"rubiks", "RazorMargin", false}, {"chess", "RazorDepth", false},
		{"chess", "LazyEvalBetaMargin", false}, {"rubiks", "LazyEvalBetaMargin", true},
	} {
		all := search.Parameters(testutil.Game(t, engine.Rules{Variant: c.variant}, ""))
		if p := all[slices.IndexFunc(all, func(p search.Parameter) bool { return p.Name == c.name })]; p.Tunable != c.tunable {
			t.Errorf("%s: %+v", c.variant, p)
		}
	}
}

func TestAParameterIsSetByItsNameInAnyLetterCase(t *testing.T) {
	g := testutil.Game(t, chess, "")
	nodes := func(tuning map[string]int) uint64 {
		return newEngine(t, search.Options{Tuning: tuning}).Search(t.Context(), g, search.Limits{Depth: 8}, nil).Nodes
	}
	if off := nodes(map[string]int{"lmpdepth": 0}); off != nodes(map[string]int{"LMPDepth": 0}) || off == nodes(nil) {
		t.Error("lmpdepth does not set LMPDepth")
	}
}
