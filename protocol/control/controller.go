// Package control is the one controller behind every way to talk to Cubist: the
// options by name, and the starting, stopping and pondering of searches.
package control

import (
	"context"
	"fmt"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/search"
)

// Controller drives one engine from one goroutine. Whatever changes the engine
// first ends the search that is running, and waits until its result has been reported.
type Controller struct {
	settings Settings
	engine   *search.Engine
	// defaults holds the values given to SetDefault, by the option's name.
	defaults map[string]string

	current   *search.Search
	unbounded bool // the search has no limit
	pondering bool
	done      chan struct{}
}

// New returns a controller, which the caller must Close.
func New(settings Settings) (*Controller, error) {
	e, err := search.New(settings.Search)
	if err != nil {
		return nil, err
	}
	return &Controller{settings: settings, engine: e, defaults: map[string]string{}}, nil
}

// Close ends the search and frees the engine.
func (c *Controller) Close() {
	c.Stop()
	c.engine.Close()
}

// Settings returns the value of every option.
func (c *Controller) Settings() Settings { return c.settings }

// Apply changes the settings. After an error the old ones still hold.
func (c *Controller) Apply(settings Settings) error {
	c.Stop()
	if err := c.engine.Configure(settings.Search); err != nil {
		return err
	}
	c.settings = settings
	return nil
}

// Set changes one option by its name, in any letter case. After an error the old value still holds.
func (c *Controller) Set(name, value string) error {
	option, err := findOption(name)
	if err != nil {
		return err
	}
	_, err = c.set(&option, value)
	return err
}

// SetDefault is Set, and also makes the value the default that [Controller.Options]
// lists. A host sends only what differs from the listed defaults, so they must be true.
func (c *Controller) SetDefault(name, value string) error {
	option, err := findOption(name)
	if err != nil {
		return err
	}
	if value, err = c.set(&option, value); err == nil {
		c.defaults[option.Name] = value
	}
	return err
}

// set returns the value in its canonical form.
func (c *Controller) set(option *Option, text string) (string, error) {
	if option.Name == clearHashOption {
		c.Clear()
		return "", nil
	}
	settings := c.settings
	value, err := option.canonical(text)
	if err == nil {
		err = option.set(&settings, value)
	}
	if err == nil {
		err = c.Apply(settings)
	}
	if err != nil {
		return "", fmt.Errorf("option %s: %w", option.Name, err)
	}
	return value, nil
}

// Options lists the options, with this controller's defaults.
func (c *Controller) Options() []Option { return c.withDefaults(allOptions()) }

func (c *Controller) withDefaults(options []Option) []Option {
	for i, o := range options {
		if value, ok := c.defaults[o.Name]; ok {
			options[i].Default = value
		}
	}
	return options
}

// CheckEvaluation reports an EvalFile that does not suit a game. A search of
// that game would use the evaluation that is built in.
func (c *Controller) CheckEvaluation(g *engine.Game) error {
	if err := c.settings.Search.Evaluation.CheckFor(g); err != nil {
		return fmt.Errorf("%s: %w", EvalFileOption, err)
	}
	return nil
}

// Clear empties the transposition table and the histories.
func (c *Controller) Clear() {
	c.Stop()
	c.engine.Clear()
}

// Start begins a search. From other goroutines, it calls onInfo, unless nil,
// with each interim result, and then onResult exactly once with the final one.
func (c *Controller) Start(ctx context.Context, g *engine.Game, limits search.Limits, onInfo, onResult func(search.Result)) {
	c.Stop()
	done := make(chan struct{})
	c.done, c.unbounded, c.pondering = done, limits.Infinite || !limits.Bounded(), limits.Ponder
	c.current = c.engine.StartThen(ctx, g, c.withBook(g, limits), onInfo, func(r search.Result) {
		defer close(done)
		onResult(r)
	})
}

// Search runs a search to its end.
func (c *Controller) Search(ctx context.Context, g *engine.Game, limits search.Limits, onInfo func(search.Result)) search.Result {
	c.Stop()
	return c.engine.Search(ctx, g, c.withBook(g, limits), onInfo)
}

// SearchAtFullStrength is Search at full strength, whatever the skill level.
func (c *Controller) SearchAtFullStrength(ctx context.Context, g *engine.Game, limits search.Limits) search.Result {
	saved, full := c.settings, c.settings
	full.Search.Handicap, full.Search.Elo = 0, 0
	// Neither can fail, as nothing else changes.
	_ = c.Apply(full)
	defer func() { _ = c.Apply(saved) }()
	return c.Search(ctx, g, limits, nil)
}

// PonderHit turns a pondering search into a real one.
func (c *Controller) PonderHit() {
	if c.current != nil {
		c.current.PonderHit()
		c.pondering = false
	}
}

// Stop ends the search, if there is one, and waits until onResult has returned.
func (c *Controller) Stop() {
	if c.current != nil {
		c.current.Stop()
		<-c.done
		c.current = nil
	}
}

// Finish is for when no more commands will come. It lets a search that will end
// by itself do so, and stops any other.
func (c *Controller) Finish() {
	if c.current != nil && !c.unbounded && !c.pondering {
		<-c.done
	}
	c.Stop()
}
