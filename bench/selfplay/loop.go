package selfplay

import (
	"context"
	"errors"
	"os"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/cubist-engine/cubist/bench/internal/queue"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/search"
)

// LoopConfig is a learning loop to run. Only Dir is needed. Rules, From, Reference and Seed are
// fixed when the folder is made, and the rest may change from run to run.
type LoopConfig struct {
	// Dir is the loop's own folder. It must be new, empty, or that of an earlier run.
	Dir   string
	Rules engine.Rules
	// From is the network to start from. The default is the built-in one, or else none.
	From string
	// Reference is the network that every generation is measured against. The
	// default is the start, or the classical evaluation if the start is no network.
	Reference string
	// Seed decides the openings. The default is random.
	Seed uint64

	// Time, unless zero, ends the run. The last generation is cut short so as to be tested by then.
	Time time.Duration
	// Generations, unless zero, ends the run once the folder has had that many.
	Generations int
	// EarlierGames are folders of games that the window starts with. They are only read.
	EarlierGames []string
	// DiskMB bounds the games that are kept. The default is [DefaultDiskMB].
	DiskMB int

	// These replace what the loop would choose, unless they are zero: the positions that a generation
	// plays, the nodes that each takes, the network's width, and the games of each match.
	Positions, Nodes, Width, MatchGames int

	// Tablebase and Syzygy are as in [Config].
	Tablebase, Syzygy string
	// Concurrency is the number of this machine's cores to use.
	Concurrency int
	// Cluster, if set, has workers play games as well.
	Cluster *queue.Link

	// OnGeneration, if set, is shown each finished generation, first those of earlier runs.
	OnGeneration func(Generation)
	// News, if set, is told what the loop and its cluster are doing. Calls may overlap.
	News func(string)
}

// DefaultDiskMB holds about 600 million positions.
const DefaultDiskMB = 4096

// loop is a Loop in progress. Self-play never stops: while the last generation's games are being
// learnt from, the cores that are left over play the next generation's.
type loop struct {
	LoopConfig
	folder loopFolder
	state  *loopState
	origin origin
	recipe recipe
	// tables has the search's tablebases, and earlier the sizes of EarlierGames.
	tables  search.Options
	earlier []gameFolder

	cores *semaphore.Weighted
	pool  *pool
	// cpuCounted is how much of the process's CPU time the state has counted.
	cpuCounted float64
	// A lesson is a generation's stages from the fit on. Both of these are zero until this run has seen one.
	lessonStarted time.Time
	lastLesson    time.Duration
}

// Loop plays games with its best network, fits a candidate to the newest of them, and promotes the
// candidate if it wins a match; and does so again until it is stopped. The folder then has best.network.
// However a run ends, the next one goes on from it.
func Loop(ctx context.Context, config LoopConfig) error {
	if err := config.check(); err != nil {
		return err
	}
	if err := os.MkdirAll(config.Dir, 0o755); err != nil {
		return err
	}
	unlock, err := store.Lock(config.Dir)
	if err != nil {
		return err
	}
	defer unlock()
	timed := ctx
	if config.Time > 0 {
		var cancel context.CancelFunc
		timed, cancel = context.WithTimeout(ctx, config.Time)
		defer cancel()
	}
	l := &loop{LoopConfig: config, folder: loopFolder(config.Dir), cores: semaphore.NewWeighted(int64(config.Concurrency))}
	if err := l.open(ctx); err != nil {
		return err
	}
	err = l.run(timed)
	if errors.Is(err, context.DeadlineExceeded) && timed.Err() != nil && ctx.Err() == nil {
		err = nil
	}
	return errors.Join(err, l.saveState())
}

// check also fills in the defaults.
func (c *LoopConfig) check() error {
	if c.Dir == "" {
		return errors.New("the loop needs a folder")
	}
	if min(c.Generations, c.DiskMB, c.Positions, c.Nodes, c.Width, c.MatchGames) < 0 || c.Time < 0 {
		return errors.New("none of the loop's numbers can be negative")
	}
	c.Concurrency = max(c.Concurrency, 1)
	if c.DiskMB == 0 {
		c.DiskMB = DefaultDiskMB
	}
	if c.OnGeneration == nil {
		c.OnGeneration = func(Generation) {}
	}
	if c.News == nil {
		c.News = func(string) {}
	}
	return nil
}

// open reads the folder, and checks all that the run will need before any work is done.
func (l *loop) open(ctx context.Context) (err error) {
	if l.cpuCounted, err = cpuSeconds(); err != nil {
		return err
	}
	if l.tables, err = searchOptions(eval.Model{}, l.Tablebase, l.Syzygy); err != nil {
		return err
	}
	if err := l.openState(); err != nil {
		return err
	}
	if err := l.checkWidth(); err != nil {
		return err
	}
	return l.measureEarlierGames(ctx)
}

func (l *loop) run(ctx context.Context) (err error) {
	if l.state.Stage == startStage {
		if err := l.start(ctx); err != nil {
			return err
		}
	}
	if err := l.publish(); err != nil {
		return err
	}
	if l.pool, err = openPool(l.folder.games(l.state.playing()), l.state.NextBatch, l.diskLimit()/generationsOnDisk); err != nil {
		return err
	}
	for _, g := range l.state.Generations {
		l.OnGeneration(g)
	}
	for l.Generations == 0 || len(l.state.Generations) < l.Generations {
		if err := l.runGeneration(ctx); err != nil {
			return err
		}
		if err := l.publish(); err != nil {
			return err
		}
		l.OnGeneration(l.state.last())
	}
	return nil
}

// runGeneration plays with the best network until one more generation has been learnt from.
func (l *loop) runGeneration(ctx context.Context) error {
	p, err := l.newPlayers()
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	playing, stopPlaying := context.WithCancel(ctx)
	defer stopPlaying()
	play := func(work func() error) {
		group.Go(func() error {
			if err := work(); playing.Err() == nil {
				return err
			}
			return nil
		})
	}
	play(func() error { return p.playLocally(playing, l.Concurrency, l.cores) })
	if l.Cluster != nil {
		play(func() error { return p.playOnCluster(playing, *l.Cluster, l.folder.allGames(), l.News) })
	}
	group.Go(func() error {
		defer stopPlaying()
		return l.learn(ctx)
	})
	return group.Wait()
}

// newPlayers returns those of the best network.
func (l *loop) newPlayers() (*players, error) {
	model, err := l.best()
	if err != nil {
		return nil, err
	}
	plain, err := l.selfPlay(model, l.nodes()).recipe()
	if err != nil {
		return nil, err
	}
	p := &players{mix: l.recipe.mix(plain), options: l.tables, tablebase: l.Tablebase, syzygy: l.Syzygy, next: l.pool.next, save: l.pool.save}
	p.options.Evaluation = model
	return p, nil
}
