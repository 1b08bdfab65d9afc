package matchplay

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/cubist-engine/cubist/bench/internal/fingerprint"
	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/bench/internal/queue"
	"github.com/cubist-engine/cubist/bench/internal/referee"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/protocol/control"
)

// WorkerConfig is what a worker's operator allows matches to use.
type WorkerConfig struct {
	// Programs are all that may be run.
	Programs           []player.Engine
	Tablebases, Syzygy fingerprint.Tablebases
	Concurrency        int
	// Log, if set, gets the engines' dialogue, and must be safe for concurrent use.
	Log io.Writer
}

type runner struct {
	conditions *referee.Conditions
	scale      float64
	files      *queue.Files
	pools      []*EnginePool
}

// NewRunner returns a runner for a match, if the worker has its engines and they accept its options.
func (w *WorkerConfig) NewRunner(ctx context.Context, job queue.JobInfo) (_ queue.Runner, err error) {
	var spec Spec
	// A setting that this worker does not know would change the games, so it is refused and not ignored.
	decoder := json.NewDecoder(bytes.NewReader(job.Spec))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&spec); err != nil {
		return nil, err
	}
	if len(spec.Engines) == 0 || len(spec.Engines) != len(spec.Conditions.Controls) {
		return nil, errors.New("its engines and their limits do not go together")
	}
	if spec.Conditions.Tablebases, err = w.openTablebases(&spec); err != nil {
		return nil, err
	}
	launcher := player.Launcher{Timeout: spec.Conditions.Timeout, Log: w.Log}
	programs := make([]player.Engine, len(spec.Engines))
	for i, e := range spec.Engines {
		if programs[i], err = w.prepareEngine(ctx, launcher, e, job.Files); err != nil {
			return nil, fmt.Errorf("the engine %s: %w", game.Quote(e.Name), err)
		}
	}
	r := &runner{scale: 1, files: job.Files}
	if spec.Speed > 0 {
		speed, err := MeasureNPS(ctx, launcher, programs[len(programs)-1], spec.Conditions.Rules, w.Concurrency)
		if err != nil {
			return nil, err
		}
		r.scale = spec.Speed / speed
	}
	if r.conditions, err = spec.Conditions.Scaled(r.scale); err != nil {
		return nil, err
	}
	for range w.Concurrency {
		r.pools = append(r.pools, NewEnginePool(ctx, launcher, programs))
	}
	return r, nil
}

// openTablebases opens the referee's tablebases, if the match has any.
func (w *WorkerConfig) openTablebases(spec *Spec) (none referee.Tablebases, err error) {
	var dir, syzygyPath string
	if spec.Tablebases != "" {
		if dir, err = w.Tablebases.DirFor(spec.Tablebases); err != nil {
			return none, err
		}
	}
	if spec.Syzygy != "" {
		syzygyPath = w.Syzygy.Dir
		if w.Syzygy.Digest != spec.Syzygy {
			return none, errors.New("it needs the same Syzygy files as the coordinator; name them with --syzygy")
		}
	}
	return referee.OpenTablebases(spec.Conditions.Rules, dir, syzygyPath)
}

// find returns the program with a fingerprint. It hashes each again, since one may have been rebuilt
// while the worker waited.
func (w *WorkerConfig) find(want fingerprint.Build) (player.Engine, error) {
	for _, p := range w.Programs {
		if build, err := fingerprint.Identify(p.Command, p.Args); err == nil && build.Is(want) {
			return p, nil
		}
	}
	return player.Engine{}, fmt.Errorf("no program here has %v; name a copy with --engine", want)
}

// prepareEngine checks that an engine starts and accepts its options, and returns how to run it.
func (w *WorkerConfig) prepareEngine(ctx context.Context, launcher player.Launcher, e EngineSpec, files *queue.Files) (player.Engine, error) {
	program, err := w.find(e.Build)
	if err != nil {
		return program, err
	}
	// What is run, and where, is the operator's choice alone. A job says only how the program is spoken to.
	program.Name = e.Name
	program.XBoard = e.XBoard
	program.Ponder = e.Ponder
	program.Restart = e.Restart
	p, err := launcher.Start(ctx, program)
	if err != nil {
		return program, err
	}
	defer p.Close()
	settings := slices.Clone(e.Options)
	if err := RejectStringOptions(p, settings); err != nil {
		return program, err
	}
	if e.Network != "" {
		path, err := files.Path(ctx, e.Network)
		if err != nil {
			return program, err
		}
		settings = append(settings, player.Option{Name: control.EvalFileOption, Value: path})
	}
	if e.Tablebases != "" {
		dir, err := w.Tablebases.DirFor(e.Tablebases)
		if err != nil {
			return program, err
		}
		settings = append(settings, player.Option{Name: control.TablebaseOption, Value: dir})
	}
	program.Options = slices.Concat(program.Options, settings)
	return program, p.SetOptions(settings)
}

// RejectStringOptions keeps a job from setting an option that could name a file on the worker.
func RejectStringOptions(p *player.Player, settings []player.Option) error {
	for _, s := range settings {
		if s.Value != "" && p.IsStringOption(s.Name) {
			return fmt.Errorf("its option %s takes text, which a job cannot set; each worker's --engine can", game.Quote(s.Name))
		}
	}
	return nil
}

func (r *runner) Play(ctx context.Context, slot int, data []byte) ([]byte, error) {
	var request Request
	if err := json.Unmarshal(data, &request); err != nil {
		return nil, err
	}
	opening, err := r.opening(ctx, &request)
	if err != nil {
		return nil, err
	}
	result := Result{Scale: r.scale}
	for _, sides := range request.Games {
		white, black := sides[0], sides[1]
		if min(white, black) < 0 || max(white, black) >= len(r.conditions.Controls) || white == black {
			return nil, errors.New("it names engines that are not in the match")
		}
		record, err := r.pools[slot].Play(ctx, r.conditions.Pair(opening, white, black))
		if err != nil {
			return nil, err
		}
		result.Games = append(result.Games, Game{sides, *record})
	}
	return json.Marshal(result)
}

func (r *runner) opening(ctx context.Context, request *Request) (referee.Opening, error) {
	var page []referee.Opening
	data, err := r.files.Read(ctx, request.Page)
	if err == nil {
		err = json.Unmarshal(data, &page)
	}
	if err == nil && (request.Index < 0 || request.Index >= len(page)) {
		err = errors.New("it names an opening that is not in its list")
	}
	if err != nil {
		return referee.Opening{}, err
	}
	return page[request.Index], nil
}

func (r *runner) Close() {
	for _, pool := range r.pools {
		pool.Close()
	}
}
