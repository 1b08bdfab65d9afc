// Package matchplay keeps engines running and has the referee play games between
// them, for a match in this process or on another machine.
package matchplay

import (
	"cmp"
	"context"
	"time"

	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/bench/internal/referee"
	"github.com/cubist-engine/cubist/engine"
)

// engineProcess starts its engine when a game needs it: for the first game, and after it was stopped.
type engineProcess struct {
	ctx      context.Context
	launcher player.Launcher
	engine   player.Engine
	// extra has options that are set before each game.
	extra  []player.Option
	player *player.Player
	*player.Transcript
}

func (e *engineProcess) StartGame(turn *player.Turn, side engine.Color) (err error) {
	if e.player == nil {
		if e.player, err = e.launcher.StartWith(e.ctx, e.engine, e.Transcript); err != nil {
			return err
		}
	}
	if e.extra != nil {
		if err := e.player.SetOptions(e.extra); err != nil {
			return err
		}
	}
	return e.player.StartGame(turn, side)
}

func (e *engineProcess) Move(turn *player.Turn, timeout time.Duration) (player.Reply, error) {
	return e.player.Move(turn, timeout)
}

func (e *engineProcess) Ponder(turn *player.Turn) { e.player.Ponder(turn) }

// Forfeit takes the dialogue before quit is added to it, and stderr once all of it has been read.
func (e *engineProcess) Forfeit() player.LastLines {
	dialogue := e.LastLines().Dialogue
	e.stop()
	return player.LastLines{Dialogue: dialogue, Stderr: e.LastLines().Stderr}
}

// endGame logs the result, and stops an engine that is not to be kept.
func (e *engineProcess) endGame(name string, record *referee.Record, side engine.Color) {
	e.Note("%s, as %s: %s {%s}", name, side, record.Result, record.Reason)
	if e.player != nil && !e.player.EndGame(record.Result) {
		e.stop()
	}
}

func (e *engineProcess) stop() {
	if e.player != nil {
		e.player.Close()
		e.player = nil
	}
}

// EnginePool plays one game at a time, and keeps the two engines running between games.
type EnginePool struct{ engines []*engineProcess }

// NewEnginePool returns an engine pool, which the caller must Close. Its engines are killed when ctx ends.
func NewEnginePool(ctx context.Context, launcher player.Launcher, engines []player.Engine) *EnginePool {
	pool := &EnginePool{}
	for _, e := range engines {
		transcript := player.NewTranscript(e.Name, launcher.Log)
		pool.engines = append(pool.engines, &engineProcess{ctx: ctx, launcher: launcher, engine: e, Transcript: transcript})
	}
	return pool
}

// SetBeforeGames gives an engine more options, from its next game on.
func (pool *EnginePool) SetBeforeGames(index int, settings []player.Option) {
	pool.engines[index].extra = settings
}

// Close ends the engines.
func (pool *EnginePool) Close() {
	for _, e := range pool.engines {
		e.stop()
	}
}

// Play plays a game between two of the engines, and stops any others. If ctx ends first, it returns no record.
func (pool *EnginePool) Play(ctx context.Context, job *referee.Pairing) (*referee.Record, error) {
	white, black := job.Sides[engine.White], job.Sides[engine.Black]
	for i, e := range pool.engines {
		if i != white && i != black {
			e.stop()
		}
	}
	record, err := referee.Play(job, [2]referee.Player{pool.engines[white], pool.engines[black]})
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	name := cmp.Or(job.Name, "game")
	pool.engines[white].endGame(name, record, engine.White)
	pool.engines[black].endGame(name, record, engine.Black)
	return record, nil
}
