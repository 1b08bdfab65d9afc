// Package cluster runs a worker, which plays games for matches and self-play on other machines, over
// NATS JetStream. Packages match and selfplay are the coordinators.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/cubist-engine/cubist/bench/internal/fingerprint"
	"github.com/cubist-engine/cubist/bench/internal/matchplay"
	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/bench/internal/queue"
	"github.com/cubist-engine/cubist/bench/selfplay"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Link says which server to connect to, or where to embed one.
type Link = queue.Link

// Worker is the configuration of a worker.
type Worker struct {
	Link Link
	// Name is what coordinators call it. The default is the host's name and the process ID.
	Name string
	// Concurrency is the number of games played at once.
	Concurrency int
	// Engines are all that it will run, apart from itself. Their options are set before those of a job.
	Engines []player.Engine
	// Tablebase is a folder of tablebases, or empty.
	Tablebase string
	// Syzygy is a list of folders of Syzygy tables for the referee and for self-play, separated as in PATH, or empty.
	Syzygy string
	// Log, if set, is a file to add the dialogue and the stderr of matches' engines to.
	Log string
	// News, if set, receives log messages about jobs and the server. Calls never overlap.
	News func(string)
}

// Work plays for one job after another, until ctx ends or the server refuses it.
func Work(ctx context.Context, w Worker) (err error) {
	if w.Link.Listen != "" {
		return errors.New("a worker joins a server, and cannot be one")
	}
	self, err := fingerprint.Self()
	if err != nil {
		return err
	}
	config, err := w.config()
	if err != nil {
		return err
	}
	log, finishLog, err := matchplay.OpenLog(w.Log)
	if err != nil {
		return err
	}
	defer func() {
		if failure := finishLog(); failure != nil {
			err = errors.Join(err, failure)
		}
	}()
	config.Log = log
	host, _ := os.Hostname() // the process ID is enough without it
	return queue.Work(ctx, w.Link, queue.Worker{
		Name: cmp.Or(w.Name, fmt.Sprintf("%s/%d", host, os.Getpid())), Concurrency: config.Concurrency, Log: w.News,
		NewRunner: func(ctx context.Context, job queue.JobInfo) (queue.Runner, error) {
			switch job.Kind {
			case matchplay.Kind:
				return config.NewRunner(ctx, job)
			case selfplay.JobKind:
				return selfplay.NewRunner(ctx, job, config.Concurrency, self, config.Tablebases, config.Syzygy)
			}
			return nil, fmt.Errorf("this Cubist knows no work called %s", game.Quote(job.Kind))
		},
	})
}

func (w *Worker) config() (c *matchplay.WorkerConfig, err error) {
	c = &matchplay.WorkerConfig{Concurrency: max(w.Concurrency, 1)}
	for _, e := range append(slices.Clip(w.Engines), player.Engine{}) {
		command, err := player.LocateIn(e.Dir, e.Command)
		if err == nil {
			_, err = fingerprint.Identify(command, e.Args)
		}
		if err != nil {
			return nil, err
		}
		c.Programs = append(c.Programs, player.Engine{Command: command, Args: e.Args, Dir: e.Dir, Options: e.Options})
	}
	c.Tablebases, c.Syzygy, err = fingerprint.HashBoth(w.Tablebase, w.Syzygy)
	return c, err
}
