package train_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/train"
)

// generation returns a short averaged fit from a file, which may be none.
func generation(t *testing.T, kind eval.Kind, from string) train.Config {
	c := config(t, kind)
	c.From, c.Epochs, c.Average, c.Scale = from, 1, 20, 200
	return c
}

func TestALongerAverageLagsFurtherBehindTheSameSteps(t *testing.T) {
	quick, slow := generation(t, eval.Network, ""), generation(t, eval.Network, "")
	slow.Average *= 50
	a, quickFile := fit(t, quick)
	b, slowFile := fit(t, slow)
	if a.Losses[1].Training != b.Losses[1].Training || a.Losses[1].HeldOut >= b.Losses[1].HeldOut || b.Losses[1].HeldOut >= b.Losses[0].HeldOut || bytes.Equal(quickFile, slowFile) {
		t.Errorf("%v with the short average, and %v with the long one", a.Losses, b.Losses)
	}
}

func TestAGenerationGoesOnFromTheUnroundedWeightsOfTheLast(t *testing.T) {
	for _, kind := range []eval.Kind{eval.Network, eval.Classical} {
		first := generation(t, kind, "")
		before, _ := fit(t, first)
		if after, _ := fit(t, generation(t, kind, first.Out)); after.Losses[0].HeldOut != before.Losses[1].HeldOut {
			t.Errorf("%s: %v follows %v", kind, after.Losses, before.Losses)
		}
		if err := os.Remove(first.Out + ".checkpoint"); err != nil {
			t.Fatal(err)
		}
		if rounded, _ := fit(t, generation(t, kind, first.Out)); rounded.Losses[0].HeldOut == before.Losses[1].HeldOut {
			t.Errorf("%s: rounding has changed nothing", kind)
		}
	}
}

func TestAGenerationRefusesACheckpointThatIsNotItsStart(t *testing.T) {
	first, other := generation(t, eval.Network, ""), generation(t, eval.Network, "")
	other.Seed++
	fit(t, first)
	fit(t, other)
	refuses := func(want string, change func(*train.Config)) {
		t.Helper()
		c := generation(t, eval.Network, first.Out)
		change(&c)
		if _, err := train.Fit(t.Context(), c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %s", err, want)
		}
	}
	refuses("needs a scale", func(c *train.Config) { c.Scale = 0 })
	refuses("out.checkpoint: it is not of an averaged fit of this size and scale", func(c *train.Config) { c.Scale++ })
	refuses("out.checkpoint: it is not of an averaged fit of this size and scale", func(c *train.Config) { c.Width = 256 })
	if err := os.Rename(other.Out, first.Out); err != nil {
		t.Fatal(err)
	}
	refuses("out.checkpoint: it is of other weights than", func(*train.Config) {})
}
