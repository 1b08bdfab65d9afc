package match

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/protocol/control"
)

// enginePrograms returns the engines as they are started, each with a name.
func (s *Settings) enginePrograms() (programs []player.Engine, err error) {
	for i, e := range s.Engines {
		if e, err = programFor(e, s.Rules); err != nil {
			return nil, fmt.Errorf("engine %d: %w", i+1, err)
		}
		e.Name = cmp.Or(e.Name, fmt.Sprint("engine ", i+1))
		programs = append(programs, e)
	}
	return programs, nil
}

// programFor locates an engine's command, and gives it the options for some rules.
func programFor(e Engine, rules engine.Rules) (_ player.Engine, err error) {
	if e.AssumeVariant {
		// Chess960 changes how moves are written, and so must still be said.
		rules = engine.Rules{Chess960: rules.Chess960}
	}
	var forRules []Option
	options := control.RuleOptions(rules)
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(options))) { // the variant comes first
		forRules = append(forRules, Option{Name: name, Value: options[name]})
	}
	e.Options = slices.Concat(forRules, e.Options)
	e.Command, err = player.LocateIn(e.Dir, e.Command)
	return e, err
}

// checkEngines starts each engine once, so that one that cannot play is refused
// before the first game. It gives each program a different name, and returns them.
func (s *Settings) checkEngines(ctx context.Context, launcher player.Launcher, programs []player.Engine) (names []string, err error) {
	for i, program := range programs {
		p, err := launcher.Start(ctx, program)
		if err == nil {
			err = p.CheckLimits(program.Control.AtStart())
			p.Close()
		}
		if err != nil {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("engine %d (%s) cannot play %s: %w", i+1, cmp.Or(s.Engines[i].Name, program.Command), s.Rules.Variant, err))
		}
		const maxNameLength = 80
		own := plain.Text(cmp.Or(s.Engines[i].Name, fmt.Sprintf("%.*s", maxNameLength, p.Name), filepath.Base(program.Command)))
		name := own
		for n := 2; slices.Contains(names, name); n++ {
			name = fmt.Sprintf("%s (%d)", own, n)
		}
		names, programs[i].Name = append(names, name), name
	}
	return names, nil
}
