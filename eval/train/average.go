package train

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/cubist-engine/cubist/eval/internal/evalfile"
)

// A fit with Settings.Average is one generation of many. Its rate stays constant, and what it
// writes is an exponential moving average (EMA) of the weights, which has less of the last steps' noise.
// A file's weights are rounded, which would lose much of so small a change. So the fit keeps
// its checkpoint, and the next generation starts from that.

// startAverage takes up the checkpoint of the file that the fit starts from, if it has one.
func (t *trainer) startAverage() error {
	if t.Average == 0 {
		return nil
	}
	t.average = slices.Clone(t.model.state().weights)
	if t.From == "" {
		return nil
	}
	const remedy = "delete it to start from the rounded weights"
	path := t.From + checkpointSuffix
	if err := t.readCheckpoint(path, func(saved checkpointHeader) error {
		if saved.Settings.Average == 0 || saved.Settings.Scale != t.Scale || saved.Parameters != len(t.average) {
			return errors.New("it is not of an averaged fit of this size and scale; " + remedy)
		}
		t.earlierSteps = math.Inf(1)
		return nil
	}); err != nil || t.earlierSteps == 0 {
		return err
	}
	from, err := evalfile.Load(t.From)
	if err != nil {
		return err
	}
	if saved := t.file(); !reflect.DeepEqual(saved.Network, from.Network) || !reflect.DeepEqual(saved.Weights, from.Weights) {
		return fmt.Errorf("%s: it is of other weights than %s has; %s", path, t.From, remedy)
	}
	return nil
}

func (t *trainer) updateAverage() {
	weights, share := t.model.state().weights, 1/float32(t.Average)
	for i, average := range t.average {
		t.average[i] += float32(share * (weights[i] - average)) // the conversion rules out a fused multiply-add
	}
}

// swapAverage exchanges the model's weights with their average, if there is one.
func (t *trainer) swapAverage() {
	weights := t.model.state().weights
	for i := range t.average {
		weights[i], t.average[i] = t.average[i], weights[i]
	}
	t.model.loaded()
}

// file returns the evaluation that the fit has come to.
func (t *trainer) file() *evalfile.File {
	t.swapAverage()
	defer t.swapAverage()
	return t.model.file()
}
