package selfplay

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/cubist-engine/cubist/bench/internal/fingerprint"
	"github.com/cubist-engine/cubist/bench/internal/queue"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/search"
)

// players play batches of games with one evaluation, here or on other machines.
type players struct {
	mix recipeMix
	// options has the evaluation, and the tables that are in the folders tablebase and syzygy.
	options           search.Options
	tablebase, syzygy string
	// next gives the number of a batch to play, each greater than the last, and save keeps
	// a batch. Both are called from many goroutines.
	next func(context.Context) (number int, ok bool)
	save func(*traindata.Batch) error
}

// playLocally plays until there are no more batches. Each takes one of some cores, which other work may share.
func (p *players) playLocally(ctx context.Context, concurrency int, cores *semaphore.Weighted) error {
	group, ctx := errgroup.WithContext(ctx)
	for range concurrency {
		group.Go(func() error {
			games, err := newGenerator(p.mix, p.options)
			if err != nil {
				return err
			}
			defer games.Close()
			for number, ok := p.next(ctx); ok; number, ok = p.next(ctx) {
				if err := p.playBatch(ctx, games, number, cores); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

func (p *players) playBatch(ctx context.Context, games *generator, number int, cores *semaphore.Weighted) error {
	if err := cores.Acquire(ctx, 1); err != nil {
		return err
	}
	defer cores.Release(1)
	batch, err := games.Play(ctx, number)
	if err != nil {
		return err
	}
	return p.save(batch)
}

// playOnCluster has workers play until there are no more batches. Output is the folder that the games are for.
func (p *players) playOnCluster(ctx context.Context, link queue.Link, output string, log func(string)) error {
	self, err := fingerprint.Self()
	if err != nil {
		return err
	}
	tablebases, syzygy, err := fingerprint.HashBoth(p.tablebase, p.syzygy)
	if err != nil {
		return err
	}
	job := queue.Job{
		Kind: JobKind, Spec: jobSpec{Mix: p.mix, Cubist: self, Tablebases: tablebases.Digest, Syzygy: syzygy.Digest},
		Output: output, Identity: fmt.Sprint(p.mix, self.SHA256, tablebases.Digest, syzygy.Digest), Batches: p.handOut, Log: log,
	}
	if file := p.options.Evaluation.File; file != nil {
		content, err := os.ReadFile(file.Path())
		if err != nil {
			return err
		}
		job.Files = [][]byte{content}
	}
	return queue.Coordinate(ctx, link, job)
}

func (p *players) handOut(ctx context.Context, yield func(*queue.Batch) bool) error {
	for {
		number, ok := p.next(ctx)
		check := func(result []byte) (func() error, error) { return p.check(number, result) }
		if !ok || !yield(&queue.Batch{Number: number, Name: fmt.Sprint("batch ", number), Request: []byte(strconv.Itoa(number)), Check: check}) {
			return ctx.Err()
		}
	}
}

func (p *players) check(number int, result []byte) (save func() error, err error) {
	batch, err := traindata.Decode(result)
	if err != nil {
		return nil, err
	}
	if batch.Recipe != p.mix.Recipe(number) || batch.Number != number || len(batch.Games) != traindata.GamesPerBatch {
		return nil, errors.New("it is not the batch that was asked for")
	}
	return func() error { return p.save(batch) }, batch.Check()
}
