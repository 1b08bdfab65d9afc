package matchplay

import (
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/engine"
)

// MeasureNPS returns an engine's median nodes a second in the start position, while some copies of it
// search at once. It is zero for an engine that does not report its nodes.
func MeasureNPS(ctx context.Context, launcher player.Launcher, e player.Engine, rules engine.Rules, copies int) (float64, error) {
	speeds := make([]float64, copies)
	var group errgroup.Group
	for i := range speeds {
		group.Go(func() error {
			p, err := launcher.Start(ctx, e)
			if err != nil {
				return err
			}
			defer p.Close()
			start, err := engine.NewGame(rules, "")
			if err != nil {
				return err
			}
			turn := &player.Turn{Game: start, Limits: [2]player.Limits{player.Control{MoveTime: time.Second}.AtStart()}}
			if err := p.StartGame(turn, start.Turn()); err != nil {
				return err
			}
			reply, err := p.Move(turn, launcher.Timeout+time.Second)
			speeds[i] = reply.Speed()
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return 0, fmt.Errorf("measuring the speed of the last engine: %w", err)
	}
	slices.Sort(speeds)
	return speeds[copies/2], nil
}
