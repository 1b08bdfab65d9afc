package train

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/cubist-engine/cubist/eval/internal/evalfile"
)

// A step learns from fewer samples than the recipe says if an epoch would otherwise have less than minSteps.
const minSteps = 64

// trainer runs the epochs of one fit.
type trainer struct {
	*Config
	// unfinished is the settings of the checkpoint that the fit resumes, if there is one.
	unfinished Settings
	model      model
	data       *dataset
	loader     *loader
	heldOut    [][]sample
	batch      batch
	report     Report
	// average is nil unless Settings.Average asks for one.
	average []float32
	// earlierSteps is those that Adam's means have had in earlier generations: none, or enough to need no correction.
	earlierSteps float64
}

// batch is the samples of one step, run after run.
type batch struct {
	samples []sample
	// logits are the predictions, as logarithms of odds, and slopes the loss's slope by each.
	logits, slopes []float32
	threads        int
	// number counts the steps of an epoch, from 1.
	number int
}

// fill takes runs until it has some number of samples, and returns the others.
func (b *batch) fill(runs [][]sample, size int) [][]sample {
	for b.samples = b.samples[:0]; len(runs) > 0 && len(b.samples) < size; runs = runs[1:] {
		b.samples = append(b.samples, runs[0]...)
	}
	b.logits, b.slopes = resize(b.logits, len(b.samples)), resize(b.slopes, len(b.samples))
	return runs
}

// nextRun returns the place of the first run that starts at or after a place, or else the batch's length.
func (b *batch) nextRun(place int) int {
	for place < len(b.samples) && !b.samples[place].startsRun {
		place++
	}
	return min(place, len(b.samples))
}

func countSamples(runs [][]sample) (count int) {
	for _, samples := range runs {
		count += len(samples)
	}
	return count
}

// parallel gives each thread its part of a range.
func (b *batch) parallel(size int, work func(from, to int)) {
	var group sync.WaitGroup
	threads := max(min(b.threads, size), 1)
	for thread := 1; thread < threads; thread++ {
		group.Go(func() { work(thread*size/threads, (thread+1)*size/threads) })
	}
	work(0, size/threads)
	group.Wait()
}

func (t *trainer) run(ctx context.Context) error {
	if err := t.startAverage(); err != nil {
		return err
	}
	if err := t.resume(); err != nil {
		return err
	}
	if t.report.Losses == nil {
		first, err := t.loader.load(ctx, t.data.chunks(t.Config, 0)[0])
		if err != nil {
			return err
		}
		t.endEpoch(t.meanLoss(first[:min(len(first), len(t.heldOut))]))
	}
	for epoch := len(t.report.Losses) - 1; epoch < t.Epochs; epoch++ {
		loss, err := t.runEpoch(ctx, epoch)
		if err != nil {
			return err
		}
		t.endEpoch(loss)
		if err := t.saveCheckpoint(); err != nil {
			return err
		}
	}
	return nil
}

// runEpoch learns from every position once. Its order depends only on the seed
// and its number, so a resumed fit has the order that it would have had.
func (t *trainer) runEpoch(ctx context.Context, epoch int) (loss float64, err error) {
	total, random := t.report.Positions, rand.New(rand.NewPCG(t.Seed, uint64(epoch)+1))
	size, done := min(t.batchSize(), total/minSteps+1), epoch*total
	t.batch.number = 0
	for _, files := range t.data.chunks(t.Config, epoch) {
		runs, err := t.loader.load(ctx, files)
		if err != nil {
			return 0, err
		}
		random.Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
		for left := countSamples(runs); left > 0; left -= len(t.batch.samples) {
			if ctx.Err() != nil {
				return 0, ctx.Err()
			}
			runs = t.batch.fill(runs, left/max(left/size, 1))
			t.batch.number++
			loss, done = loss+t.loss(), done+len(t.batch.samples)
			t.step(float64(done)/float64(t.Epochs*total), max(float64(done)/float64(size), 1))
		}
	}
	return loss / float64(total), nil
}

func (t *trainer) batchSize() int { return gameRecipes[t.data.rules.Variant].batchSize }

// step learns from the batch that last went forward. Progress runs from 0 to 1 over the fit.
func (t *trainer) step(progress, number float64) {
	if t.average != nil {
		progress = 0
		defer t.updateAverage()
	}
	t.model.state().schedule(t.Rate, progress, t.earlierSteps+number)
	t.model.backward(&t.batch)
}

func (t *trainer) endEpoch(trainingLoss float64) {
	t.swapAverage()
	defer t.swapAverage()
	t.report.Losses = append(t.report.Losses, Loss{trainingLoss, t.meanLoss(t.heldOut)})
	if t.Progress != nil {
		t.Progress(&t.report)
	}
}

func (t *trainer) meanLoss(runs [][]sample) float64 {
	sum, count := 0.0, countSamples(runs)
	for len(runs) > 0 {
		runs = t.batch.fill(runs, t.batchSize())
		sum += t.loss()
	}
	return sum / float64(count)
}

// loss runs the batch forward, and returns the sum of its losses. It leaves
// the batch ready to be run backward.
func (t *trainer) loss() (sum float64) {
	b := &t.batch
	t.model.forward(b)
	for i, logit := range b.logits {
		expected := evalfile.Logistic(float64(logit))
		miss := expected - float64(b.samples[i].target)
		sum += miss * miss
		b.slopes[i] = float32(2 * miss * expected * (1 - expected) / float64(len(b.samples)))
	}
	return sum
}

// resize keeps a slice's memory if it can, and not its content.
func resize[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }
