// Package selfplay makes the games that evaluations are fitted to, and runs the loop
// that learns from them.
package selfplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/cubist-engine/cubist/bench/internal/queue"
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
	Captures int
	// Takeback, unless zero, is the lead in centipawns that ends a game. The next game then starts from
	// one of its level positions, with another move. So few searches go to games that are decided.
	Takeback int
	// DrawClock, unless zero, is the halfmove clock at which a game is stopped as a draw. The search fades its scores
	// as that clock runs, and a network cannot see it, so a game that makes no progress soon teaches only noise.
	DrawClock  int
	Evaluation eval.Model
	// Tablebase is a folder of tablebases, or empty.
	Tablebase string
	// Syzygy is a list of folders of Syzygy tables, separated as in PATH, or empty.
	Syzygy string
	// Concurrency is the number of games played at once. It does not change them.
	Concurrency int
	// Cluster, if set, has workers play the games, and Concurrency does not apply.
	Cluster *queue.Link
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

// Generate plays the games that a folder lacks. If it ends early, by an error or
// with ctx, the finished batches are kept and counted.
func Generate(ctx context.Context, config Config) (Count, error) {
	recipe, err := config.recipe()
	if err != nil {
		return Count{}, err
	}
	if err := os.MkdirAll(config.Dir, 0o755); err != nil {
		return Count{}, err
	}
	unlock, err := store.Lock(config.Dir)
	if err != nil {
		return Count{}, err
	}
	defer unlock()
	r := &run{Config: config}
	if err := r.findMissing(recipe); err != nil {
		return Count{}, err
	}
	r.reportProgress()
	options, err := searchOptions(r.Evaluation, r.Tablebase, r.Syzygy)
	if err != nil {
		return Count{}, err
	}
	p := players{mix: recipeMix{recipe}, options: options, tablebase: r.Tablebase, syzygy: r.Syzygy, next: r.next, save: r.save}
	switch concurrency := min(max(r.Concurrency, 1), len(r.missing)); {
	case len(r.missing) == 0:
	case r.Cluster != nil:
		err = p.playOnCluster(ctx, *r.Cluster, r.Dir, r.log)
	default:
		err = p.playLocally(ctx, concurrency, semaphore.NewWeighted(int64(concurrency)))
	}
	return r.count, err
}

// recipe checks the settings, and returns those that decide the games.
func (c *Config) recipe() (traindata.Recipe, error) {
	start, err := engine.NewGame(c.Rules, "")
	if err != nil {
		return traindata.Recipe{}, err
	}
	for _, number := range []struct {
		name         string
		value, least int
	}{
		{"Games", c.Games, 1}, {"Nodes", c.Nodes, 1}, {"RandomPlies", c.RandomPlies, 0},
		{"Captures", c.Captures, 0}, {"Takeback", c.Takeback, 0}, {"DrawClock", c.DrawClock, 0},
	} {
		if number.value < number.least {
			return traindata.Recipe{}, fmt.Errorf("self-play's %s is %d, and must be at least %d", number.name, number.value, number.least)
		}
	}
	recipe := traindata.Recipe{
		Rules: start.Rules(), Seed: c.Seed, Nodes: c.Nodes, RandomPlies: c.RandomPlies, Captures: c.Captures, Takeback: c.Takeback, DrawClock: c.DrawClock,
		Evaluation: string(cmp.Or(c.Evaluation.Kind, eval.Kinds()[0])), Tablebase: c.Tablebase != "", Syzygy: c.Syzygy != "",
	}
	if file := c.Evaluation.File; file != nil {
		if recipe.EvalFile, err = store.Digest(file.Path()); err != nil {
			return traindata.Recipe{}, err
		}
	}
	return recipe, c.Evaluation.CheckFor(start)
}

func batchesFor(games int) int {
	return (games + traindata.GamesPerBatch - 1) / traindata.GamesPerBatch
}

// run is a Generate in progress.
type run struct {
	Config
	mutex sync.Mutex
	// missing has the numbers of the batches that are yet to be started.
	missing []int
	count   Count
}

func (r *run) findMissing(recipe traindata.Recipe) error {
	batches := batchesFor(r.Games)
	for number := range batches {
		path := traindata.Path(r.Dir, number)
		switch batch, err := traindata.Load(path); {
		case errors.Is(err, os.ErrNotExist):
			r.missing = append(r.missing, number)
		case err != nil:
			return fmt.Errorf("%w; delete it to have it played again", err)
		case batch.Recipe != recipe:
			return fmt.Errorf("%s was made with other settings: %s; use those, or another folder", path, differences(batch.Recipe, recipe))
		}
	}
	r.count = Count{Games: (batches - len(r.missing)) * traindata.GamesPerBatch, Planned: batches * traindata.GamesPerBatch}
	return nil
}

// differences lists the settings of a saved recipe that are not those of another, as in "Nodes 120, not 250".
func differences(saved, wanted traindata.Recipe) string {
	var listed []string
	shown := func(v reflect.Value) string { return cmp.Or(fmt.Sprint(v), "none") }
	var compare func(saved, wanted reflect.Value)
	compare = func(saved, wanted reflect.Value) {
		for field, value := range saved.Fields() {
			switch other := wanted.FieldByIndex(field.Index); {
			case value.Kind() == reflect.Struct:
				compare(value, other)
			case !value.Equal(other):
				listed = append(listed, fmt.Sprintf("%s %v, not %v", field.Name, shown(value), shown(other)))
			}
		}
	}
	compare(reflect.ValueOf(saved), reflect.ValueOf(wanted))
	return strings.Join(listed, "; ")
}

func (r *run) next(context.Context) (number int, ok bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.missing) == 0 {
		return 0, false
	}
	number, r.missing = r.missing[0], r.missing[1:]
	return number, true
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

func (r *run) log(text string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.News != nil {
		r.News(text)
	}
}
