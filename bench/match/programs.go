package match

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/protocol/control"
)

// enginePrograms returns the engines as they are started: with a name, a located command, and the options for the match's rules.
func (s *Settings) enginePrograms() ([]player.Engine, error) {
	var rules []Option
	options := control.RuleOptions(s.Rules)
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(options))) { // the variant comes first
		rules = append(rules, Option{Name: name, Value: options[name]})
	}
	programs := make([]player.Engine, len(s.Engines))
	for i, e := range s.Engines {
		command, err := player.LocateIn(e.Dir, e.Command)
		if err != nil {
			return nil, fmt.Errorf("engine %d: %w", i+1, err)
		}
		e.Name, e.Command, e.Options = cmp.Or(e.Name, fmt.Sprint("engine ", i+1)), command, slices.Concat(rules, e.Options)
		programs[i] = e
	}
	return programs, nil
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
