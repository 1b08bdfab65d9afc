package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/cubist-engine/cubist/bench/internal/journal"
	"github.com/cubist-engine/cubist/bench/internal/matchplay"
	"github.com/cubist-engine/cubist/bench/internal/openings"
	"github.com/cubist-engine/cubist/bench/internal/referee"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

// runner is a match in progress.
type runner struct {
	Config
	*setup
	// allPlayed gets a value when the last scheduled game of a Swiss or a knockout has been counted.
	allPlayed chan struct{}
	mutex     sync.Mutex // guards what follows
	tally     *tally
	journal   *journal.Journal
}

// errDecided stops the games when the SPRT has its answer, or the match can only repeat itself.
var errDecided = errors.New("decided")

// Run plays a match. If it ends early, by an error or with ctx, the report of
// the games so far comes with the error, and the match can be resumed.
func Run(ctx context.Context, config Config) (*Report, error) {
	r := &runner{Config: config, allPlayed: make(chan struct{}, 1)}
	if r.Warn == nil {
		r.Warn = func(string) {}
	}
	if r.Games < 1 || r.Games > MaxGames {
		return nil, fmt.Errorf("%d games is not from 1 to %d", r.Games, MaxGames)
	}
	if r.Log != "" && r.Cluster != nil {
		return nil, errors.New("on a cluster the engines run on the workers, so give the log to those")
	}
	if r.PGN != "" {
		unlock, err := r.lockState()
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	var err error
	if r.setup, err = r.prepare(ctx, r.openingCount(r.Games), r.Log, r.Warn); err != nil {
		return nil, err
	}
	defer r.close()
	r.tally = newTally(&r.Settings, r.names)
	if r.Tournament != "" {
		r.tally.startStages(r.Games)
	}
	r.watchForRepeats()
	if err := r.openJournal(); err != nil {
		return nil, err
	}
	if r.Progress != nil {
		r.Progress(r.tally.report(r.Games))
	}
	switch {
	case r.tally.decided():
	case r.Cluster != nil:
		err = r.playOnCluster(ctx)
	default:
		err = playConcurrently(ctx, r.setup, r.Concurrency, r.schedule, r.play)
	}
	if errors.Is(err, errDecided) {
		err = nil
	}
	if r.journal != nil {
		err = cmp.Or(err, r.journal.Close())
	}
	return r.tally.report(r.Games), err
}

// watchForRepeats looks for copies of games if the openings are from a file, since generated ones are distinct.
func (r *runner) watchForRepeats() {
	book, ok := r.source.(*openings.Book)
	if !ok {
		return
	}
	cycle := len(book.Openings)
	hasClock := func(e Engine) bool { return e.Control.Base > 0 || e.Control.MoveTime > 0 }
	if r.Tournament != "" || slices.ContainsFunc(r.Engines, hasClock) {
		cycle = 0
	}
	r.tally.repeats = newRepeats(cycle, r.NoSwap)
}

// lockState locks the state file for the run, if it may be written. The journal locks the PGN.
func (r *runner) lockState() (unlock func(), err error) {
	if unlock, err = store.Lock(statePath(r.PGN)); err != nil {
		return nil, err
	}
	if err := stateFormat(matchKind).Check(statePath(r.PGN)); err != nil && !r.Resume {
		unlock()
		return nil, err
	}
	return unlock, nil
}

func (r *runner) openJournal() (err error) {
	if r.PGN == "" {
		return nil
	}
	current := state[struct{}]{JSONHeader: store.JSONHeader{Kind: matchKind}, Settings: r.Settings, Games: r.Games}
	if r.Resume {
		r.journal, err = r.resumeJournal()
	} else {
		r.journal, err = journal.Create(r.PGN)
	}
	if err != nil {
		return err
	}
	if r.journal.Trimmed {
		r.Warn(r.PGN + ": the last game was only partly written, and is played again")
	}
	if err = current.save(statePath(r.PGN)); err != nil {
		err = errors.Join(err, r.journal.Close())
		if !r.Resume {
			err = errors.Join(err, os.Remove(r.PGN))
		}
	}
	return err
}

func (r *runner) resumeJournal() (*journal.Journal, error) {
	saved, games, err := Saved(r.PGN)
	if err == nil {
		err = r.checkSameAs(&saved, statePath(r.PGN))
	}
	if err == nil && r.Tournament != "" && games != r.Games {
		err = fmt.Errorf("the pairings of a %s tournament follow from its %d games to a match, so those cannot change", r.Tournament, games)
	}
	if err != nil {
		return nil, err
	}
	return journal.Resume(r.PGN, r.Rules, func(game *pgn.Record) error {
		s, err := r.tally.parseTag(game.Tag("Round"))
		if err != nil {
			return err
		}
		if err := r.checkPairing(s, game); err != nil {
			return err
		}
		r.tally.repeats.add(s, game.Final)
		return r.tally.add(s, game.Result, game.Tag("Termination"))
	})
}

// checkPairing notices a game of a Swiss or a knockout whose pairing an edited result has changed.
// Names that are no engine's pass, since a user may rename them and an engine may be upgraded.
func (r *runner) checkPairing(id gameID, game *pgn.Record) error {
	white, black := r.sides(id)
	for tag, want := range map[string]string{"White": r.names[white], "Black": r.names[black]} {
		if name := game.Tag(tag); r.Tournament != "" && name != want && slices.Contains(r.names, name) {
			return fmt.Errorf("the games above it pair %s with %s in round %s", r.names[white], r.names[black], r.tally.tag(id))
		}
	}
	return nil
}

// playConcurrently runs schedule in one goroutine, and play on what it sends in several
// more, each with engines of its own. The first error stops them all.
func playConcurrently[T any](ctx context.Context, engines *setup, concurrency int,
	schedule func(ctx context.Context, send func(T) bool) error, play func(context.Context, *matchplay.EnginePool, T) error,
) error {
	group, ctx := errgroup.WithContext(ctx)
	work := make(chan T, max(concurrency, 1))
	group.Go(func() error {
		defer close(work)
		return schedule(ctx, func(item T) bool {
			select {
			case work <- item:
				return true
			case <-ctx.Done():
				return false
			}
		})
	})
	for range max(concurrency, 1) {
		group.Go(func() error {
			pool := matchplay.NewEnginePool(ctx, engines.launcher, engines.programs)
			defer pool.Close()
			for item := range work {
				if err := cmp.Or(ctx.Err(), play(ctx, pool, item)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

func (r *runner) sides(s gameID) (white, black int) {
	pairing := r.tally.pairings[s.pairing]
	if r.isSwapped(s) {
		return pairing[1], pairing[0]
	}
	return pairing[0], pairing[1]
}

func (r *runner) play(ctx context.Context, pool *matchplay.EnginePool, f scheduledGame) error {
	white, black := r.sides(f.gameID)
	job := r.conditions.Pair(f.opening, white, black)
	job.Name = "round " + r.tally.tag(f.gameID)
	record, err := pool.Play(ctx, job)
	if err != nil {
		return err
	}
	return r.keep(f.gameID, job, record)
}

// keep stores and counts a game, wherever it was played.
func (r *runner) keep(s gameID, job *referee.Pairing, record *referee.Record) (err error) {
	var played *engine.Game
	if r.journal != nil || r.tally.repeats != nil || referee.IsForfeit(record.Termination) {
		if played, err = record.Replay(job); err != nil {
			return err
		}
	}
	var text []byte
	if r.journal != nil {
		if text, err = r.pgnText(s, record.PGN(job, played)); err != nil {
			return err
		}
	}

	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.journal != nil {
		if _, err := r.journal.Write(text); err != nil {
			return err
		}
	}
	if referee.IsForfeit(record.Termination) {
		r.reportForfeit(s, record, played.FEN())
	}
	r.tally.repeats.add(s, played)
	isLast := r.tally.stages != nil && r.tally.stages.remaining == 1
	if err = r.tally.add(s, record.Result, record.Termination); err == nil && isLast {
		r.allPlayed <- struct{}{}
	}
	if r.Progress != nil {
		r.Progress(r.tally.report(r.Games))
	}
	if err == nil && r.tally.decided() {
		return errDecided
	}
	return err
}

func (r *runner) reportForfeit(id gameID, record *referee.Record, fen string) {
	white, black := r.sides(id)
	f := Forfeit{r.tally.tag(id), r.names[white], r.names[black], record.Reason, fen, record.LastLines.Dialogue, record.LastLines.Stderr}
	r.Warn(fmt.Sprintf("round %s, %s against %s: %s\n  FEN: %s%v", f.Round, f.White, f.Black, f.Reason, fen, record.LastLines))
	if len(r.tally.forfeits) < maxReportedForfeits {
		r.tally.forfeits = append(r.tally.forfeits, f)
	}
}

func (r *runner) pgnText(s gameID, game *pgn.Game) ([]byte, error) {
	white, black := r.sides(s)
	game.SetTag("Event", journal.Event)
	game.SetTag("Date", time.Now().Format("2006.01.02"))
	game.SetTag("Round", r.tally.tag(s))
	game.SetTag("White", r.names[white])
	game.SetTag("Black", r.names[black])
	return game.AppendText(make([]byte, 0, 1<<13))
}
