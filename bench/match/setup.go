package match

import (
	"context"

	"github.com/cubist-engine/cubist/bench/internal/matchplay"
	"github.com/cubist-engine/cubist/bench/internal/openings"
	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/bench/internal/referee"
)

// setup is what a match or a tuning run opens and checks before its first game.
type setup struct {
	source     openings.Source
	conditions *referee.Conditions
	launcher   player.Launcher
	programs   []player.Engine
	names      []string
	finishLog  func() error
	warn       func(string)
}

// prepare checks the settings and fills in their defaults. The caller must close the result.
func (s *Settings) prepare(ctx context.Context, openingCount int, logPath string, warn func(string)) (_ *setup, err error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	p := &setup{warn: warn}
	defer func() {
		if err != nil {
			p.close()
		}
	}()
	source, err := s.openOpenings(ctx, openingCount, warn)
	if err != nil {
		return nil, err
	}
	p.source = source
	if p.conditions, err = s.openConditions(); err != nil {
		return nil, err
	}
	p.warnOfTablebases()
	p.launcher.Timeout = s.Timeout
	if p.launcher.Log, p.finishLog, err = matchplay.OpenLog(logPath); err != nil {
		return nil, err
	}
	if p.programs, err = s.enginePrograms(); err != nil {
		return nil, err
	}
	if p.names, err = s.checkEngines(ctx, p.launcher, p.programs); err != nil {
		return nil, err
	}
	return p, nil
}

// warnOfTablebases is called again at the end, since damage may show only when a file is probed.
func (p *setup) warnOfTablebases() {
	for _, warning := range p.conditions.Tablebases.Warnings() {
		p.warn(warning.Error())
	}
}

func (p *setup) close() {
	if p.source != nil {
		p.source.Close()
	}
	if p.finishLog == nil {
		return
	}
	p.warnOfTablebases()
	if err := p.finishLog(); err != nil {
		p.warn(err.Error())
	}
}
