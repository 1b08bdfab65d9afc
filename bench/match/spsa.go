package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"sync"

	"github.com/cubist-engine/cubist/bench/internal/matchplay"
	"github.com/cubist-engine/cubist/bench/internal/referee"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/search"
)

// Tuning is a run of SPSA over the search parameters. In each pair of games, one
// engine has them perturbed in a random direction and the other in the opposite one.
// They then take a step towards the winner.
type Tuning struct {
	// Settings has two engines, both Cubist.
	Settings
	// Names are the parameters to tune. By default they are all but those that
	// switch rules on and off, which a match judges better.
	Names              []string
	Games, Concurrency int
	// Perturbation is how far the last pair's engines are from the values, in percent of each parameter's
	// range. The default of 5 suits tens of thousands of games, and a shorter run needs more to move at all.
	Perturbation int
	// State is the file that the run is saved in after every pair.
	State  string
	Resume bool
	// Log, if set, is a file to add the engines' dialogue and stderr to.
	Log      string
	Progress func(*Tuned)
	Warn     func(string)
}

// Tuned is how a tuning run stands.
type Tuned struct {
	Pairs   int         `json:"pairs"`
	Numbers []Parameter `json:"numbers"`
	// Perturbation is that of the run's start, and zero for the default.
	Perturbation int `json:"perturbation,omitempty"`
}

// Parameter is a search parameter that is being tuned.
type Parameter struct {
	Name  string  `json:"name"`
	Start int     `json:"start"`
	Value float64 `json:"value"`
	Min   int     `json:"min"`
	Max   int     `json:"max"`
}

// The constants of SPSA, by Spall's names, and by Fishtest's for the final values.
const (
	// alpha and gamma are the exponents with which the step and the perturbation decay.
	alpha, gamma = 0.602, 0.101
	// stability is the constant A, as a fraction of the pairs. It damps the first steps.
	stability = 0.1
	// cEnd is the default last perturbation, in percent of a parameter's range. rEnd is the
	// last step for one won game, as a fraction of that perturbation.
	cEnd, rEnd = 5, 0.002
	// maxPerturbation spans a whole range.
	maxPerturbation = 50
)

// gains returns a parameter's perturbation at a pair, and its step for each game won.
func (p *Parameter) gains(pair, pairs, percent int) (perturbation, step float64) {
	k, total := float64(pair+1), float64(pairs)
	last := max(float64(cmp.Or(percent, cEnd))/100*float64(p.Max-p.Min), 0.5)
	perturbation = last * math.Pow(total/k, gamma)
	return perturbation, rEnd * last * last * math.Pow((stability*total+total)/(stability*total+k), alpha) / perturbation
}

func (p *Parameter) clamp(value float64) float64 {
	return min(max(value, float64(p.Min)), float64(p.Max))
}

const tuneKind = "cubist tune"

type tuner struct {
	*Tuning
	*setup
	mutex sync.Mutex
	state *state[Tuned]
}

// Tune runs SPSA. If it ends early, the values so far come with the error.
func Tune(ctx context.Context, config Tuning) (*Tuned, error) {
	t := &tuner{Tuning: &config}
	if t.Warn == nil {
		t.Warn = func(string) {}
	}
	if t.Perturbation < 0 || t.Perturbation > maxPerturbation {
		return nil, fmt.Errorf("a perturbation is from 1 to %d percent, not %d", maxPerturbation, t.Perturbation)
	}
	unlock, err := store.Lock(t.State)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if t.setup, err = t.prepare(ctx, t.Games/2, t.Log, t.Warn); err != nil {
		return nil, err
	}
	defer t.close()
	if err := t.openState(); err != nil {
		return nil, err
	}
	done := t.state.Progress.Pairs
	err = playConcurrently(ctx, t.setup, t.Concurrency, func(ctx context.Context, send func(scheduledGame) bool) error {
		return t.schedule(ctx, done, send)
	}, t.play)
	return &t.state.Progress, err
}

func (t *tuner) openState() (err error) {
	parameters, err := t.startingParameters()
	if err != nil {
		return err
	}
	if !t.Resume {
		if _, err := os.Stat(t.State); !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s exists; add --resume to go on with its run, or name another file", t.State)
		}
		t.state = &state[Tuned]{JSONHeader: store.JSONHeader{Kind: tuneKind}, Settings: t.Settings, Games: t.Games, Progress: Tuned{Numbers: parameters, Perturbation: t.Perturbation}}
		return t.state.save(t.State)
	}
	if t.state, err = loadState[Tuned](t.State, tuneKind); err != nil {
		return err
	}
	sameName := func(a, b Parameter) bool { return a.Name == b.Name }
	if t.Names != nil && !slices.EqualFunc(parameters, t.state.Progress.Numbers, sameName) {
		return fmt.Errorf("%s tunes other numbers", t.State)
	}
	if saved := cmp.Or(t.state.Progress.Perturbation, cEnd); t.Perturbation != 0 && t.Perturbation != saved {
		return fmt.Errorf("%s has a perturbation of %d, not %d", t.State, saved, t.Perturbation)
	}
	t.state.Games = t.Games
	return t.checkSameAs(&t.state.Settings, t.State)
}

// SavedTuning returns the settings and the number of games of the run in a state file.
func SavedTuning(path string) (settings Settings, games int, err error) {
	s, err := loadState[Tuned](path, tuneKind)
	if err != nil {
		return Settings{}, 0, err
	}
	return s.Settings, s.Games, nil
}

func (t *tuner) startingParameters() (parameters []Parameter, err error) {
	start, err := engine.NewGame(t.Rules, "")
	if err != nil {
		return nil, err
	}
	all := search.Parameters(start)
	chosen := slices.DeleteFunc(slices.Clone(all), func(p search.Parameter) bool { return t.Names != nil || !p.Tunable })
	for _, name := range t.Names {
		found, err := search.FindParameter(name)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, all[slices.IndexFunc(all, func(p search.Parameter) bool { return p.Name == found.Name })])
	}
	for _, p := range chosen {
		parameters = append(parameters, Parameter{p.Name, p.Default, float64(p.Default), p.Min, p.Max})
	}
	return parameters, nil
}

func (t *tuner) schedule(ctx context.Context, done int, send func(scheduledGame) bool) error {
	for round := range t.Games / 2 {
		opening, err := t.source.Next(ctx)
		if err != nil || round >= done && !send(scheduledGame{gameID{round: round}, opening}) {
			return errors.Join(err, ctx.Err())
		}
	}
	return nil
}

func (t *tuner) play(ctx context.Context, pool *matchplay.EnginePool, f scheduledGame) error {
	steps := t.perturb(pool, f.round)
	lead := 0.0 // wins less losses of engine 0
	for white := range 2 {
		job := t.conditions.Pair(f.opening, white, 1-white)
		record, err := pool.Play(ctx, job)
		if err != nil {
			return err
		}
		if referee.IsForfeit(record.Termination) {
			played, err := record.Replay(job)
			if err != nil {
				return err
			}
			t.mutex.Lock()
			t.Warn(fmt.Sprintf("pair %d: %s\n  FEN: %s%v", f.round+1, record.Reason, played.FEN(), record.LastLines))
			t.mutex.Unlock()
		}
		lead += float64(1-2*white) * map[engine.Result]float64{engine.WhiteWins: 1, engine.BlackWins: -1}[record.Result]
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	tuned := &t.state.Progress
	for i, step := range steps {
		tuned.Numbers[i].Value = tuned.Numbers[i].clamp(tuned.Numbers[i].Value + step*lead)
	}
	tuned.Pairs++
	if t.Progress != nil {
		t.Progress(tuned)
	}
	return t.state.save(t.State)
}

// perturb sets the two engines' parameters for a pair, and returns each parameter's signed step.
func (t *tuner) perturb(pool *matchplay.EnginePool, pair int) (steps []float64) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	random := rand.New(rand.NewPCG(t.Seed, uint64(pair)+1))
	var options [2][]Option
	for _, p := range t.state.Progress.Numbers {
		perturbation, step := p.gains(pair, t.Games/2, t.state.Progress.Perturbation)
		sign := float64(2*random.IntN(2) - 1)
		steps = append(steps, sign*step)
		for i, shift := range []float64{sign * perturbation, -sign * perturbation} {
			// Stochastic rounding keeps the mean of an integer parameter unbiased.
			value := int(math.Floor(p.clamp(p.Value+shift) + random.Float64()))
			options[i] = append(options[i], Option{Name: control.TuningPrefix + p.Name, Value: strconv.Itoa(value)})
		}
	}
	for i := range options {
		pool.SetBeforeGames(i, options[i])
	}
	return steps
}
