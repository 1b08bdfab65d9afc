package train

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
)

// defaultsFor returns the settings that a fit to some number of Cubic positions would get.
func defaultsFor(t *testing.T, plies int, from string) Settings {
	t.Helper()
	rules := engine.Rules{Variant: "cubic"}
	s := Settings{Kind: eval.Network, From: from}
	if err := s.fillByRecipe(&dataset{rules: rules, plies: plies, scales: map[engine.Rules]float64{rules: 400}}); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestANewNetworkHasTheNewestLayoutAndAsManyNeuronsAsItsGamesSupport(t *testing.T) {
	few, many, countless := defaultsFor(t, 1e6, ""), defaultsFor(t, 1.5e8, ""), defaultsFor(t, 2e9, "")
	if few.Layout != "chess-3" || few.Scale != 230 || few.Width != 128 || many.Width <= 256 || countless.Width != widestDefault {
		t.Errorf("%+v, then %+v, then %+v", few, many, countless)
	}
	if few.WeightDecay != maxWeightDecay || many.WeightDecay >= few.WeightDecay*0.8 {
		t.Errorf("the weight decay is %v for few games, and %v for many", few.WeightDecay, many.WeightDecay)
	}
}

func TestANetworkThatHasLearntGetsAHighRateOnlyWithPlentyOfGames(t *testing.T) {
	laterRate := gameRecipes[engine.Cubic].laterRate
	if few, many := defaultsFor(t, 1e6, "earlier"), defaultsFor(t, 2e8, "earlier"); few.Rate > laterRate/3 || many.Rate != laterRate {
		t.Errorf("the rate is %v for few games, and %v for many", few.Rate, many.Rate)
	}
}

func TestAnAnchoredFitHasALowerRateAndAStrongerDecay(t *testing.T) {
	for _, plies := range []int{1e5, 4e7, 2e8} {
		plain, anchored := defaultsFor(t, plies, "earlier"), Settings{Kind: eval.Network, From: "earlier", Anchored: true}
		err := anchored.fillByRecipe(&dataset{rules: engine.Rules{Variant: "cubic"}, plies: plies})
		if err != nil || anchored.Rate >= plain.Rate || anchored.WeightDecay <= plain.WeightDecay || anchored.WeightDecay > 1 {
			t.Errorf("%d positions: %+v, against %+v (%v)", plies, anchored, plain, err)
		}
	}
}

func TestEveryGameHasARecipe(t *testing.T) {
	for _, variant := range engine.Variants() {
		if r := gameRecipes[variant.Name]; r.scale == 0 || r.laterRate == 0 || r.decayFactor == 0 || r.batchSize == 0 {
			t.Errorf("%s has %+v", variant.Name, r)
		}
	}
}

func TestACheckpointOfTheFirstReleasesKeepsTheDefaultsThatItStartedWith(t *testing.T) {
	given := Settings{Data: []string{cubicGames}, Kind: eval.Network, Epochs: 2, Lookahead: 0.8, Seed: 1}
	c := &Config{Settings: given, Out: filepath.Join(t.TempDir(), "resumed"), Threads: 1}
	data, err := c.survey(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	spelledOut := given
	spelledOut.fillFrom(Settings{Layout: "chess-1", Width: 128, Rate: 0.002, WeightDecay: 0.03, Scale: int(data.scales[data.rules])})
	_, whole := fitNetwork(t, spelledOut, 1)

	// Those releases saved the settings as they were given.
	ctx, stop := context.WithCancel(t.Context())
	c.Settings, c.Progress = spelledOut, func(r *Report) {
		if len(r.Losses) == 2 {
			stop()
		}
	}
	trainer, err := newTrainer(ctx, c, data)
	if err != nil || !errors.Is(trainer.run(ctx), context.Canceled) {
		t.Fatal(err)
	}
	c.Settings, c.Progress = given, nil
	if err := trainer.saveCheckpoint(); err != nil {
		t.Fatal(err)
	}
	if _, err := Fit(t.Context(), *c); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(c.Out)
	if want, err := os.ReadFile(whole); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the resumed fit gives another network (%v)", err)
	}
}
