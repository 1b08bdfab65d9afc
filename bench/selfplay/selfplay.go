// Package selfplay makes the games that evaluations are fitted to. It may import
// everything but the command.
package selfplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/cubist-engine/cubist/bench/cluster"
	"github.com/cubist-engine/cubist/bench/internal/datagen"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

// Config says which games to play.
type Config struct {
	// Dir is the folder for the games. Those that it holds already are not played again.
	// It is locked during the run.
	Dir   string
	Rules engine.Rules
	// Games is rounded up to a multiple of 100.
	Games int
	Seed  uint64
	// Nodes is the soft limit of each search, which ends with the iteration that passes it.
	Nodes int
	// RandomPlies open each game, and in every other game there is one more.
	RandomPlies int
	// Captures, unless zero, goes on with random moves until there have been from half this
	// many captures to all. Such a game is kept only if it starts nearly level, and is played out.
	Captures   int
	Evaluation eval.Model
	// Tablebase is a folder of tablebases, or empty.
	Tablebase string
	// Syzygy is a list of folders of Syzygy tables, separated as in PATH, or empty.
	Syzygy string
	// Concurrency is the number of games played at once. It does not change them.
	Concurrency int
	// Cluster, if set, has workers play the games, and Concurrency does not apply.
	Cluster *cluster.Link
	// News, if set, receives log messages about the cluster's workers and server, but never during Progress.
	News func(string)
	// Progress, if set, is called at the start and after each 100 games. Calls never overlap.
	Progress func(Count)
}

// Count is how far a run has got.
type Count struct {
	// Games includes those of earlier runs.
	Games, Planned int
	// Positions is the number that this run has scored.
	Positions int
}

// run is a Generate in progress.
type run struct {
	Config
	recipe traindata.Recipe
	mutex  sync.Mutex
	count  Count
}

// Generate plays the games that a folder lacks. If it ends early, by an error or
// with ctx, the finished batches are kept and counted.
func Generate(ctx context.Context, config Config) (Count, error) {
	r := &run{Config: config}
	if err := r.prepare(); err != nil {
		return Count{}, err
	}
	unlock, err := store.Lock(r.Dir)
	if err != nil {
		return Count{}, err
	}
	defer unlock()
	missing, err := r.missingBatches()
	if err != nil {
		return Count{}, err
	}
	r.reportProgress()
	switch {
	case len(missing) == 0:
	case r.Cluster != nil:
		err = r.playOnCluster(ctx, missing)
	default:
		err = r.playLocally(ctx, missing)
	}
	return r.count, err
}

// prepare checks the settings, and makes the recipe and the folder.
func (r *run) prepare() error {
	start, err := engine.NewGame(r.Rules, "")
	if err != nil {
		return err
	}
	if r.Games < 1 || r.Nodes < 1 || r.RandomPlies < 0 || r.Captures < 0 {
		return errors.New("self-play needs a number of games and of nodes")
	}
	r.recipe = traindata.Recipe{
		Rules: start.Rules(), Seed: r.Seed, Nodes: r.Nodes, RandomPlies: r.RandomPlies, Captures: r.Captures,
		Evaluation: string(cmp.Or(r.Evaluation.Kind, eval.Kinds()[0])), Tablebase: r.Tablebase != "", Syzygy: r.Syzygy != "",
	}
	if file := r.Evaluation.File; file != nil {
		if r.recipe.EvalFile, err = store.Digest(file.Path()); err != nil {
			return err
		}
	}
	if err := r.Evaluation.CheckFor(start); err != nil {
		return err
	}
	return os.MkdirAll(r.Dir, 0o755)
}

// missingBatches returns the numbers of the batches to play.
func (r *run) missingBatches() (missing []int, err error) {
	batches := (r.Games + traindata.GamesPerBatch - 1) / traindata.GamesPerBatch
	for number := range batches {
		path := traindata.Path(r.Dir, number)
		switch batch, err := traindata.Load(path); {
		case errors.Is(err, os.ErrNotExist):
			missing = append(missing, number)
		case err != nil:
			return nil, fmt.Errorf("%w; delete it to have it played again", err)
		case batch.Recipe != r.recipe:
			return nil, fmt.Errorf("%s was made with other settings, %+v; use those, or another folder", path, batch.Recipe)
		}
	}
	r.count = Count{Games: (batches - len(missing)) * traindata.GamesPerBatch, Planned: batches * traindata.GamesPerBatch}
	return missing, nil
}

func (r *run) playLocally(ctx context.Context, numbers []int) error {
	options, err := datagen.SearchOptions(r.Evaluation, r.Tablebase, r.Syzygy)
	if err != nil {
		return err
	}
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(max(r.Concurrency, 1), len(numbers)) {
		group.Go(func() error {
			generator, err := datagen.New(r.recipe, options)
			if err != nil {
				return err
			}
			defer generator.Close()
			for i := int(taken.Add(1)); i <= len(numbers); i = int(taken.Add(1)) {
				batch, err := generator.Play(ctx, numbers[i-1])
				if err == nil {
					err = r.save(batch)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

func (r *run) save(batch *traindata.Batch) error {
	if err := batch.Save(r.Dir); err != nil {
		return err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.count.Games, r.count.Positions = r.count.Games+len(batch.Games), r.count.Positions+batch.Positions()
	r.reportProgress()
	return nil
}

func (r *run) reportProgress() {
	if r.Progress != nil {
		r.Progress(r.count)
	}
}
