package match

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/bench/internal/fingerprint"
	"github.com/cubist-engine/cubist/bench/internal/matchplay"
	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/bench/internal/queue"
	"github.com/cubist-engine/cubist/bench/internal/referee"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/protocol/control"
)

// playOnCluster has workers play the games. A batch is one pairing's games in one round.
func (r *runner) playOnCluster(ctx context.Context) error {
	spec := &matchplay.Spec{Conditions: *r.conditions}
	tablebases, syzygy, err := fingerprint.HashBoth(r.Tablebase, r.Syzygy)
	if err != nil {
		return err
	}
	spec.Tablebases, spec.Syzygy = tablebases.Digest, syzygy.Digest
	job := queue.Job{Kind: matchplay.Kind, Batches: r.produceBatches, Spec: spec, Output: r.PGN, Log: r.log}
	for i, program := range r.programs {
		described, network, err := describeEngine(ctx, r.launcher, program)
		if err != nil {
			return fmt.Errorf("engine %d (%s) cannot play on workers: %w", i+1, r.names[i], err)
		}
		spec.Engines = append(spec.Engines, described)
		job.Files = append(job.Files, network)
	}
	identity, err := json.Marshal([]any{r.Settings, spec})
	job.Identity = string(identity)
	if err == nil && spec.Conditions.IsTimed() {
		spec.Speed, err = matchplay.MeasureNPS(ctx, r.launcher, r.programs[len(r.programs)-1], r.Rules, 1)
	}
	if err != nil {
		return err
	}
	if r.tally.stages != nil {
		job.Batches = r.produceStageBatches
	}
	return queue.Coordinate(ctx, *r.Cluster, job)
}

// describeEngine identifies an engine by hashes, and returns its network file if it has one.
func describeEngine(ctx context.Context, launcher player.Launcher, program player.Engine) (e matchplay.EngineSpec, network []byte, err error) {
	e.Engine = player.Engine{Name: program.Name, XBoard: program.XBoard, Ponder: program.Ponder, Restart: program.Restart}
	if e.Build, err = fingerprint.Identify(program.Command, program.Args); err != nil {
		return e, nil, err
	}
	for _, option := range program.Options {
		path := option.Value
		if !filepath.IsAbs(path) {
			path = filepath.Join(program.Dir, path)
		}
		switch {
		case option.Value != "" && strings.EqualFold(option.Name, control.EvalFileOption):
			network, err = os.ReadFile(path)
			e.Network = store.DigestOf(network)
		case option.Value != "" && strings.EqualFold(option.Name, control.TablebaseOption):
			var tablebases fingerprint.Tablebases
			tablebases, err = fingerprint.HashTablebases(path)
			e.Tablebases = tablebases.Digest
		default:
			e.Options = append(e.Options, option)
		}
		if err != nil {
			return e, nil, err
		}
	}
	program.Options = nil
	p, err := launcher.Start(ctx, program)
	if err != nil {
		return e, nil, err
	}
	defer p.Close()
	return e, network, matchplay.RejectStringOptions(p, e.Options)
}

// Openings are sent to workers in files, called pages. The first is short, so that play starts soon,
// and they double up to a limit.
const firstPageSize, maxPageSize = 4, 64

func (r *runner) produceBatches(ctx context.Context, yield func(*queue.Batch) bool) error {
	for sent, all := 0, r.openingCount(r.Games); sent < all; {
		page := make([]referee.Opening, min(max(sent, firstPageSize), maxPageSize, all-sent))
		for i := range page {
			var err error
			if page[i], err = r.source.Next(ctx); err != nil {
				return err
			}
		}
		file, err := json.Marshal(page)
		if err != nil {
			return err
		}
		digest := store.DigestOf(file)
		for index, opening := range page {
			for pairing := range r.tally.pairings {
				if slots := r.unplayed(sent, pairing); len(slots) > 0 && !yield(r.newBatch(slots, opening, matchplay.Request{Page: digest, Index: index}, file)) {
					return ctx.Err()
				}
			}
			sent++
		}
	}
	return nil
}

// produceStageBatches is produceBatches for a Swiss or a knockout. A page has one opening,
// since the next may wait for results. No later stage can be paired without every batch.
func (r *runner) produceStageBatches(ctx context.Context, yield func(*queue.Batch) bool) error {
	return r.scheduleStages(ctx, func(games []gameID, opening referee.Opening) error {
		page, err := json.Marshal([]referee.Opening{opening})
		if err != nil {
			return err
		}
		stages := r.tally.stages
		batch := r.newBatch(games, opening, matchplay.Request{Page: store.DigestOf(page)}, page)
		batch.Number = stages.opening(games[0])*len(r.Engines) + stages.boards[games[0].pairing].number
		batch.Name = "round " + stages.tag(games[0])
		batch.SetAside = func() error {
			return fmt.Errorf("%s keeps failing, and the tournament cannot go on without it", batch.Name)
		}
		if !yield(batch) {
			return ctx.Err()
		}
		return nil
	})
}

func (r *runner) newBatch(slots []gameID, opening referee.Opening, request matchplay.Request, page []byte) *queue.Batch {
	for _, s := range slots {
		white, black := r.sides(s)
		request.Games = append(request.Games, [2]int{white, black})
	}
	text, _ := json.Marshal(request) // it has only numbers and strings
	first := slots[0]
	number := first.round
	if r.NoSwap {
		number = 2*first.round + first.leg
	}
	return &queue.Batch{
		Number: number*len(r.tally.pairings) + first.pairing, Name: fmt.Sprintf("round %d.%d", first.round+1, first.pairing+1), Request: text, File: page,
		Check:    func(result []byte) (func() error, error) { return r.checkResult(slots, opening, result) },
		SetAside: func() error { return r.skip(first) },
	}
}

// checkResult replays a worker's games through the referee, and returns the function that saves them.
func (r *runner) checkResult(slots []gameID, opening referee.Opening, text []byte) (save func() error, err error) {
	var result matchplay.Result
	if err := json.Unmarshal(text, &result); err != nil {
		return nil, err
	}
	conditions, err := r.conditions.Scaled(result.Scale)
	if err != nil {
		return nil, err
	}
	jobs := make([]*referee.Pairing, len(slots))
	records := make([]*referee.Record, len(slots))
	for i, s := range slots {
		white, black := r.sides(s)
		found := slices.IndexFunc(result.Games, func(g matchplay.Game) bool { return g.Sides == [2]int{white, black} })
		if found < 0 {
			return nil, errors.New("a game is missing")
		}
		jobs[i] = conditions.Pair(opening, white, black)
		if records[i], err = result.Games[found].Record.Recheck(jobs[i]); err != nil {
			return nil, err
		}
		records[i].Reason = plain.OneLine(records[i].Reason)
	}
	return func() (err error) {
		for i := 0; i < len(slots) && err == nil; i++ {
			err = r.keep(slots[i], jobs[i], records[i])
		}
		return err
	}, nil
}

func (r *runner) skip(s gameID) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.tally.skip(s)
	if r.tally.decided() {
		return errDecided
	}
	return nil
}

func (r *runner) log(text string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.News != nil {
		r.News(text)
	}
}
