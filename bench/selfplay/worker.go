package selfplay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/cubist-engine/cubist/bench/internal/fingerprint"
	"github.com/cubist-engine/cubist/bench/internal/queue"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/traindata"
)

// JobKind is the job kind of self-play. A request is a batch's number in decimal, and a result is the batch's file.
const JobKind = "selfplay"

// jobSpec is what a worker is told of a self-play job.
type jobSpec struct {
	Mix    recipeMix         `json:"mix"`
	Cubist fingerprint.Build `json:"cubist"`
	// Tablebases and Syzygy are the digests of the tables, if the recipe uses any.
	Tablebases string `json:"tables,omitempty"`
	Syzygy     string `json:"syzygy,omitempty"`
}

type runner []*generator

// NewRunner returns a generator for each slot, if this worker is the same Cubist with the same tablebases.
func NewRunner(ctx context.Context, job queue.JobInfo, concurrency int, self fingerprint.Build, tablebases, syzygy fingerprint.Tablebases) (_ queue.Runner, err error) {
	var spec jobSpec
	if err := json.Unmarshal(job.Spec, &spec); err != nil {
		return nil, err
	}
	if !self.Is(spec.Cubist) {
		return nil, fmt.Errorf("it needs the Cubist with %v, and this one has %v", spec.Cubist, self)
	}
	if len(spec.Mix) == 0 {
		return nil, errors.New("it has no recipe")
	}
	for _, recipe := range spec.Mix {
		if recipe.Nodes < 1 || recipe.RandomPlies < 0 {
			return nil, fmt.Errorf("it asks for %d nodes and %d random plies", recipe.Nodes, recipe.RandomPlies)
		}
	}
	var dir, syzygyPath string
	if spec.Mix[0].Tablebase {
		if dir, err = tablebases.DirFor(spec.Tablebases); err != nil {
			return nil, err
		}
	}
	if spec.Mix[0].Syzygy {
		if syzygyPath, err = syzygy.DirFor(spec.Syzygy); err != nil {
			return nil, err
		}
	}
	model, err := loadModel(ctx, spec.Mix[0], job.Files)
	if err != nil {
		return nil, err
	}
	options, err := searchOptions(model, dir, syzygyPath)
	if err != nil {
		return nil, err
	}
	var r runner
	for range concurrency {
		games, err := newGenerator(spec.Mix, options)
		if err != nil {
			r.Close()
			return nil, err
		}
		r = append(r, games)
	}
	return r, nil
}

func loadModel(ctx context.Context, recipe traindata.Recipe, files *queue.Files) (eval.Model, error) {
	model := eval.Model{Kind: eval.Kind(recipe.Evaluation)}
	start, err := engine.NewGame(recipe.Rules, "")
	if err != nil || recipe.EvalFile == "" {
		return model, err
	}
	path, err := files.Path(ctx, recipe.EvalFile)
	if err == nil {
		model.File, err = eval.Open(path)
	}
	if err != nil {
		return model, err
	}
	return model, model.CheckFor(start)
}

func (r runner) Play(ctx context.Context, slot int, request []byte) ([]byte, error) {
	number, err := strconv.Atoi(string(request))
	if err != nil || number < 0 {
		return nil, fmt.Errorf("%q is not the number of a batch", request)
	}
	batch, err := r[slot].Play(ctx, number)
	if err != nil {
		return nil, err
	}
	return batch.Encode()
}

func (r runner) Close() {
	for _, games := range r {
		games.Close()
	}
}
