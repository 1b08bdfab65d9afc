package selfplay

import (
	"context"
	"errors"
	"testing"

	"github.com/cubist-engine/cubist/bench/internal/stats"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
)

func testDuel(first, second duellist) *duel {
	return &duel{Rules: engine.Rules{Variant: "cubic"}, Players: [2]duellist{first, second}, Pairs: 16, Seed: 1, RandomPlies: 8}
}

func playDuel(t *testing.T, d *duel, threads int) stats.Pentanomial {
	t.Helper()
	result, err := d.Play(t.Context(), threads)
	if err != nil || result.Count() != d.Pairs {
		t.Fatal(result, err)
	}
	return result
}

func TestTwinsShareEveryPairOfADuel(t *testing.T) {
	twin := duellist{Nodes: 100}
	if got := playDuel(t, testDuel(twin, twin), 2); got != (stats.Pentanomial{2: 16}) {
		t.Error(got)
	}
}

func TestADuelIsWonByTheStrongerOnAnyNumberOfThreads(t *testing.T) {
	strong, weak := duellist{Nodes: 400}, duellist{Model: eval.Model{Kind: eval.StockBlind}, Nodes: 100}
	result := playDuel(t, testDuel(strong, weak), 1)
	if again := playDuel(t, testDuel(strong, weak), 3); again != result || result[4] < 10 {
		t.Errorf("%v on one thread, and %v on three", result, again)
	}
	if reversed := playDuel(t, testDuel(weak, strong), 2); reversed[0] < 10 {
		t.Errorf("the weaker player gets %v", reversed)
	}
}

func TestAnInterruptedDuelHasNoResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if result, err := testDuel(duellist{Nodes: 100}, duellist{Nodes: 100}).Play(ctx, 2); result.Count() != 0 || !errors.Is(err, context.Canceled) {
		t.Error(result, err)
	}
}
