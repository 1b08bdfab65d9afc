package selfplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/train"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

// learn takes the next generation through its stages, from the one that the state names.
// Each stage sets the next when it is done.
func (l *loop) learn(ctx context.Context) error {
	stages := map[stage]func(context.Context) error{
		playStage: l.collectGames, fitStage: l.fit, testStage: l.test, keepStage: l.keep, measureStage: l.measure,
	}
	for finished := len(l.state.Generations); len(l.state.Generations) == finished; {
		if err := stages[l.state.Stage](ctx); err != nil {
			return err
		}
		if err := l.saveState(); err != nil {
			return err
		}
	}
	return nil
}

func (l *loop) say(format string, args ...any) {
	l.News(fmt.Sprintf("generation %d: %s", len(l.state.Generations)+1, fmt.Sprintf(format, args...)))
}

// reportInterval is how often a long wait for games says how far it is, and counts its CPU time.
const reportInterval = time.Minute

// collectGames waits until the generation has its games.
func (l *loop) collectGames(ctx context.Context) error {
	parent, err := l.parent()
	if err != nil {
		return err
	}
	window := countPositions(l.keptGames())
	wanted := cmp.Or(l.Positions, l.recipe.generationSize(l.width(parent, window), window))
	var reported time.Time
	for {
		folder, full := l.pool.contents()
		if folder.positions >= wanted || full || folder.positions >= wanted/shortestGeneration && l.isTimeForLastLesson(ctx, window+folder.positions) {
			break
		}
		if time.Since(reported) >= reportInterval {
			reported = time.Now()
			l.say("playing, with %d of %d positions at %d nodes", folder.positions, wanted, l.nodes())
			err = l.saveState()
		}
		if err := cmp.Or(err, pause(ctx)); err != nil {
			return err
		}
	}
	number := l.state.playing()
	l.lessonStarted = time.Now()
	return l.pool.close(l.folder.games(number+1), func(finished gameFolder, nextBatch int) error {
		l.state.Learning = Generation{Number: number, Positions: finished.positions, Nodes: l.nodes(), Bytes: finished.bytes}
		l.state.Stage, l.state.NextBatch = fitStage, nextBatch
		return l.saveState()
	})
}

// isTimeForLastLesson reports whether fitting and testing must start now, if they are to end before the run does.
func (l *loop) isTimeForLastLesson(ctx context.Context, window int) bool {
	deadline, ok := ctx.Deadline()
	if !ok || l.lastLesson == 0 {
		return false
	}
	const safety = 1.25
	growth := max(float64(window)/float64(l.state.last().Window), 1)
	return time.Until(deadline).Seconds() < safety*growth*l.lastLesson.Seconds()
}

// withCores takes some cores from self-play for as long as a piece of work lasts.
func (l *loop) withCores(ctx context.Context, cores int, work func() error) error {
	if err := l.cores.Acquire(ctx, int64(cores)); err != nil {
		return err
	}
	defer l.cores.Release(int64(cores))
	return work()
}

// fit makes the candidate.
func (l *loop) fit(ctx context.Context) error {
	parent, err := l.parent()
	if err != nil {
		return err
	}
	g, kept := &l.state.Learning, l.keptGames()
	g.Width = l.width(parent, countPositions(kept))
	g.Widened = parent != nil && g.Width > parent.Width()
	window := l.recipe.window(kept, g.Width)
	g.Window = countPositions(window)
	if g.Window == 0 {
		return fmt.Errorf("the games of generation %d are gone from %s", g.Number, l.folder.games(g.Number))
	}
	config := train.Config{
		Settings: l.recipe.fit(window, g.Width, parent),
		Out:      l.folder.candidate(), Threads: min(l.Concurrency, train.UsefulThreads(g.Width)),
	}
	config.Seed = l.seed(fitStage)
	if err := l.anchor(&config.Settings); err != nil {
		return err
	}
	config.Progress = func(r *train.Report) {
		l.say("fitting %d neurons to %d positions, with %d of %d epochs done", g.Width, g.Window, len(r.Losses)-1, config.Epochs)
	}
	if err := removeIfThere(config.Out); err != nil {
		return err
	}
	return l.withCores(ctx, config.Threads, func() error {
		report, err := train.Fit(ctx, config)
		// The folder may have moved since a kill, or the run may have other settings.
		if errors.Is(err, train.ErrOtherCheckpoint) {
			if err = removeIfThere(config.CheckpointPath()); err == nil {
				report, err = train.Fit(ctx, config)
			}
		}
		if err == nil {
			g.HeldOutLoss, l.state.Stage = report.Losses[len(report.Losses)-1].HeldOut, testStage
		}
		return err
	})
}

// anchor ties a fit to the starting network, if the recipe says so.
func (l *loop) anchor(s *train.Settings) error {
	if l.state.Start == "" {
		return nil
	}
	start, err := eval.Open(l.folder.network(0))
	if err == nil && l.recipe.anchors(l.state, l.state.Learning, start.Width()) {
		s.From, s.Anchored = start.Path(), true
	}
	return err
}

// test decides whether the candidate is promoted.
func (l *loop) test(ctx context.Context) error {
	best, err := l.best()
	if err != nil {
		return err
	}
	nodes := testNodes(l.state.Learning)
	l.say("testing the candidate against the best, in %d games at %d nodes", l.matchGames(), nodes)
	result, err := l.match(ctx, l.folder.candidate(), best, nodes)
	if err == nil {
		l.state.Learning.Test = result
		l.state.Learning.Promoted = result.isWon()
		l.state.Stage = keepStage
	}
	return err
}

// keep makes the candidate the generation's network.
func (l *loop) keep(ctx context.Context) error {
	g := &l.state.Learning
	digest, err := l.keepCandidate(ctx, g.Number, g.Promoted)
	if err == nil {
		g.SHA256, l.state.Stage = digest, measureStage
	}
	return err
}

// measure ends the generation with a match that has decided nothing, and so is not flattered by luck.
func (l *loop) measure(ctx context.Context) error {
	reference, err := l.reference()
	if err != nil {
		return err
	}
	g := l.state.Learning
	l.say("measuring it against the reference, in %d games", l.matchGames())
	if g.Reference, err = l.match(ctx, l.folder.network(g.Number), reference, referenceNodes); err != nil {
		return err
	}
	if err := l.countCPU(); err != nil {
		return err
	}
	if !l.lessonStarted.IsZero() {
		l.lastLesson = time.Since(l.lessonStarted)
	}
	g.CPUSeconds = l.state.CPUSeconds
	l.state.Generations = append(l.state.Generations, g)
	l.state.Learning = Generation{}
	l.state.Stage = playStage
	return nil
}

// match plays a network against another evaluation, which gets some nodes for each move.
func (l *loop) match(ctx context.Context, path string, opponent eval.Model, nodes int) (result Pairs, err error) {
	file, err := eval.Open(path)
	if err != nil {
		return result, err
	}
	duel := duel{
		Rules: l.state.Rules, Pairs: (l.matchGames() + 1) / 2, Seed: l.seed(l.state.Stage), RandomPlies: l.recipe.randomPlies,
		Players: [2]duellist{
			{Model: eval.Model{File: file}, Nodes: nodesAgainst(file, opponent.File, nodes)},
			{Model: opponent, Nodes: nodes},
		},
	}
	err = l.withCores(ctx, l.Concurrency, func() error {
		pairs, err := duel.Play(ctx, l.Concurrency)
		result = Pairs(pairs)
		return err
	})
	return result, err
}

// keepCandidate saves the candidate as a generation's network, and returns the SHA-256 of that.
func (l *loop) keepCandidate(ctx context.Context, number int, normalise bool) (digest string, err error) {
	path := l.folder.network(number)
	if normalise {
		err = l.normaliseCandidate(ctx, path)
	} else {
		err = copyFile(path, l.folder.candidate())
	}
	if err != nil {
		return "", err
	}
	return store.Digest(path)
}

// normaliseCandidate writes the candidate with a curve of winning chances from games of its own.
func (l *loop) normaliseCandidate(ctx context.Context, out string) error {
	candidate, err := eval.Open(l.folder.candidate())
	if err != nil {
		return err
	}
	games := l.selfPlay(eval.Model{File: candidate}, curveNodes)
	games.Dir = l.folder.curveGames()
	games.Games = l.matchGames()/matchGamesPerCurveGame + 1
	games.Seed = l.seed(keepStage)
	// Tables would end the games early, and a user of the network may have none.
	games.Tablebase, games.Syzygy = "", ""
	if err := cmp.Or(removeGames(games.Dir), removeIfThere(out)); err != nil {
		return err
	}
	l.say("normalising the network's scores")
	return l.withCores(ctx, min(l.Concurrency, batchesFor(games.Games)), func() error {
		if _, err := Generate(ctx, *games); err != nil {
			return err
		}
		settings := train.Settings{Data: []string{games.Dir}, From: candidate.Path(), Normalise: true}
		if _, err := train.Fit(ctx, train.Config{Settings: settings, Out: out}); err != nil {
			return err
		}
		return removeGames(games.Dir)
	})
}

// seed returns one that no other stage or generation has.
func (l *loop) seed(s stage) uint64 {
	seed := game.Mix(l.state.Seed ^ game.Mix(uint64(l.state.Learning.Number)))
	for _, letter := range s {
		seed = game.Mix(seed ^ uint64(letter))
	}
	return seed
}

// selfPlay returns the settings of the loop's plain games.
func (l *loop) selfPlay(model eval.Model, nodes int) *Config {
	return &Config{
		Rules: l.state.Rules, Games: 1, Seed: l.state.Seed, Nodes: nodes, RandomPlies: l.recipe.randomPlies,
		Evaluation: model, Tablebase: l.Tablebase, Syzygy: l.Syzygy, Concurrency: l.Concurrency,
	}
}

func (l *loop) nodes() int { return cmp.Or(l.Nodes, l.recipe.nodes(l.state)) }

func (l *loop) matchGames() int {
	return cmp.Or(l.MatchGames, matchGamesFor(l.state.Learning.Positions))
}

// width returns that of the next candidate, given its parent, if it has one, and the positions that are kept.
func (l *loop) width(parent *eval.File, positions int) int {
	supported := l.recipe.shape.WidthFor(positions)
	switch {
	case l.Width != 0:
		return l.Width
	case parent == nil:
		return supported
	case mayWiden(l.state.Generations):
		return max(supported, parent.Width())
	}
	return parent.Width()
}

// best returns the best network, or the classical evaluation until there is one.
func (l *loop) best() (eval.Model, error) {
	number, ok := l.state.best()
	if !ok {
		return eval.Model{Kind: eval.Classical}, nil
	}
	file, err := eval.Open(l.folder.network(number))
	return eval.Model{File: file}, err
}

// parent returns the network that the next fit starts from, or nil.
func (l *loop) parent() (*eval.File, error) {
	number, ok := l.state.parent()
	if !ok {
		return nil, nil
	}
	return eval.Open(l.folder.network(number))
}

func (l *loop) reference() (eval.Model, error) {
	if l.state.Reference == "" && l.state.Start == "" {
		return eval.Model{Kind: eval.Classical}, nil
	}
	file, err := eval.Open(l.folder.reference())
	return eval.Model{File: file}, err
}
