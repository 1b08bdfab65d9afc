// Package train fits evaluations to self-play games: the weights of the classical
// one, and networks.
package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/internal/evalfile"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

// Settings is all that decides what a fit gives. The number of threads does not. A fit that
// resumes takes its Width, Layout, Rate, WeightDecay and Scale from its checkpoint, if they are zero.
type Settings struct {
	// Data is folders or files of games. The first sets the game to fit to. For a
	// network, chess and Cubic Chess may be mixed.
	Data []string
	// Kind is [eval.Network], the default, or [eval.Classical].
	Kind eval.Kind
	// From is a file to start from. Without one, a network starts at random, and
	// classical weights at the defaults.
	From string
	// Width is the number of neurons for each side: by default that of From, or else
	// as many as the games support. A network may be widened.
	Width int
	// Layout names a network's inputs: by default those of From, or the game's newest.
	Layout string `json:",omitempty"`
	// Epochs is the number of passes over the data. With none, the start is
	// written with a new curve of winning chances.
	Epochs int
	// Rate is Adam's first step size. It falls to nearly nothing by the end.
	// By default it is lower when a network From earlier games is given few new ones.
	Rate float64
	// WeightDecay, times the rate, is the share of each weight of a network that a step takes away.
	// In the layout chess-3, the weights of a man on a square decay less, and are drawn toward their neighbours'.
	// By default it is the stronger, the fewer the games.
	WeightDecay float64 `json:",omitempty"`
	// Anchored has the weight decay draw a network toward From instead of toward zero, so that it keeps what it
	// has learnt from games that are not in Data. The default rate is then lower, and the default decay stronger.
	Anchored bool `json:",omitempty"`
	// Average, unless zero, keeps the rate constant, and writes the weights' moving average over about this many
	// steps. The checkpoint is then kept, and such a fit from that file goes on from it. It needs a Scale.
	Average int `json:",omitempty"`
	// A position's target is its score, of which the share Lookahead is replaced
	// by the next position's target. Then the share ResultShare of that is
	// replaced by the game's result.
	Lookahead, ResultShare float64
	// Scale is the lead in centipawns that is taken to multiply a side's odds by e. A smaller one gives level positions
	// more weight. The default for a network is that of the built-in one, and otherwise it is measured in the games.
	Scale int `json:",omitempty"`
	// Imitate, unless zero, sets the games' scores aside. The target is then the
	// built-in classical evaluation, along this many random plies from each position.
	Imitate int
	// MostPositions, unless zero, is where to stop reading games.
	MostPositions int
	// Normalise has a network show the lead that wins half of these games as +1.00.
	Normalise bool `json:",omitempty"`
	Seed      uint64
}

// Config is a fit to run.
type Config struct {
	Settings
	// Rules, if they name a variant, must be those of the first games.
	Rules engine.Rules
	// Out is the file to write, which must not exist. Until then, each epoch is
	// saved under that name with ".checkpoint" added, and a second run goes on from it.
	Out     string
	Threads int
	// Progress, if set, is called before the first epoch and after each.
	Progress func(*Report)
}

// Report is how a fit has gone so far.
type Report struct {
	Rules engine.Rules
	// Positions were learned from, and HeldOut, from other games, only judged.
	Positions, HeldOut int
	// Scale is the lead, in centipawns, that multiplies a side's odds by e.
	Scale float64
	// Losses has an entry for the start, and one for each epoch.
	Losses []Loss
}

// Loss is the mean squared error of the expected share of the point.
type Loss struct{ Training, HeldOut float64 }

// model is a kind of evaluation as gradient descent sees it.
type model interface {
	state() *adam
	// place turns a parameter's place in a checkpoint into its place in the state.
	place(i int) int
	// loaded is called when the state has been read from a checkpoint.
	loaded()
	// newEncoder returns an encoder for one goroutine.
	newEncoder() encoder
	// forward fills in a batch's logits.
	forward(*batch)
	// backward takes the slopes of the batch that last went forward, and makes a step.
	backward(*batch)
	// file returns the evaluation, for the engine.
	file() *evalfile.File
}

// Fit fits an evaluation and writes it. If ctx ends first, the finished epochs are kept.
func Fit(ctx context.Context, config Config) (*Report, error) {
	config.Kind, config.Threads = cmp.Or(config.Kind, eval.Network), max(config.Threads, 1)
	if err := config.check(); err != nil {
		return nil, err
	}
	unlock, err := store.Lock(config.Out) // The lock covers the checkpoint too.
	if err != nil {
		return nil, err
	}
	defer unlock()
	data, err := config.survey(ctx)
	if err != nil {
		return nil, err
	}
	if want := config.Rules.Variant; want != "" && want != data.rules.Variant {
		return nil, fmt.Errorf("%s holds games of %s, not %s; name those of the game to fit to first", config.Data[0], data.rules.Variant, want)
	}
	t, err := newTrainer(ctx, &config, data)
	if err != nil {
		return nil, err
	}
	if err := t.run(ctx); err != nil {
		return &t.report, err
	}
	file := t.file()
	file.Rules, file.Curve = data.rules, data.outcomes[data.rules].curve()
	file.Curve.Normalised = config.Normalise
	// Another program may have made the file during the fit. The checkpoint then keeps the work.
	if err := store.CheckNew(config.Out); err != nil {
		return &t.report, err
	}
	if err := file.Save(config.Out); err != nil {
		return &t.report, err
	}
	if config.Average > 0 {
		return &t.report, nil
	}
	if err := os.Remove(config.CheckpointPath()); !errors.Is(err, os.ErrNotExist) {
		return &t.report, err
	}
	return &t.report, nil
}

func (c *Config) check() error {
	isShare := func(x float64) bool { return x >= 0 && x <= 1 }
	switch _, err := os.Lstat(c.Out); {
	case c.Out == "" || len(c.Data) == 0:
		return errors.New("a fit needs games to read and a file to write")
	case err == nil:
		return fmt.Errorf("%s exists, and is never overwritten; name another file", c.Out)
	case c.Kind != eval.Network && c.Kind != eval.Classical:
		return fmt.Errorf("only %s and %s can be fitted, not %s", eval.Network, eval.Classical, game.Quote(string(c.Kind)))
	case c.Normalise && c.Kind != eval.Network:
		return errors.New("only a network's scores can be normalised")
	case c.Anchored && (c.Kind != eval.Network || c.From == ""):
		return errors.New("an anchored fit needs a network to start from")
	case !isShare(c.Lookahead) || !isShare(c.ResultShare) || !isShare(c.Rate) || !isShare(c.WeightDecay):
		return errors.New("the lookahead, the result's share, the rate and the weight decay are each from 0 to 1")
	case c.Epochs < 0 || c.MostPositions < 0 || c.Scale < 0 || c.Average < 0:
		return errors.New("a number of epochs, positions or steps, or a scale, cannot be negative")
	case c.Average > 0 && c.Scale == 0:
		return errors.New("an averaged fit needs a scale, the same in every generation")
	case c.Imitate < 0 || c.Imitate > MaxImitated:
		return fmt.Errorf("the plies to imitate are from 0 to %d", MaxImitated)
	}
	return nil
}

func newTrainer(ctx context.Context, c *Config, data *dataset) (*trainer, error) {
	from, err := c.loadStart(data)
	if err != nil {
		return nil, err
	}
	unfinished, err := c.fillDefaults(data, from)
	if err != nil {
		return nil, err
	}
	data.setScale(float64(c.Scale))
	m, err := c.newModel(data, from)
	if err != nil {
		return nil, err
	}
	t := &trainer{Config: c, unfinished: unfinished, model: m, data: data, loader: &loader{Config: c, data: data, model: m}, batch: batch{threads: c.Threads}}
	t.report.Positions = data.positions
	if t.heldOut, err = (&loader{Config: c, data: data, model: m, heldOut: true}).load(ctx, data.heldOutFiles(c)); err != nil {
		return nil, err
	}
	if t.report.Positions == 0 || len(t.heldOut) == 0 {
		return nil, errors.New("the games have too few quiet positions to learn from")
	}
	t.report.Rules, t.report.Scale, t.report.HeldOut = data.rules, data.scales[data.rules], countSamples(t.heldOut)
	return t, nil
}

// loadStart returns the file to start from, or nil, and checks that it and all the games suit the fit.
func (c *Config) loadStart(data *dataset) (from *evalfile.File, err error) {
	if c.From != "" {
		if from, err = evalfile.Load(c.From); err != nil {
			return nil, err
		}
		if (from.Network != nil) != (c.Kind == eval.Network) {
			return nil, fmt.Errorf("%s does not hold an evaluation of the kind %s", c.From, c.Kind)
		}
		if !c.canStartFrom(from.Rules, data.rules) {
			return nil, fmt.Errorf("%s is for another game than %s", c.From, c.Data[0])
		}
	}
	for i, file := range data.files {
		if i > 0 && file.rules != data.files[i-1].rules && !c.canLend(file.rules, data.rules) {
			return nil, fmt.Errorf("%s is of another game than %s", file.path, c.Data[0])
		}
	}
	return from, nil
}

func (c *Config) newModel(data *dataset, from *evalfile.File) (model, error) {
	if c.Kind == eval.Classical {
		return newLinearModel(data.rules, from, data.scales[data.rules]), nil
	}
	if from != nil && from.Rules.Variant != data.rules.Variant {
		// A centipawn is worth more in one game than in the other, and it is the odds that carry over.
		ratio := from.Curve.Steepness() / data.outcomes[data.rules].curve().Steepness()
		from.Network.Unit = int64(float64(from.Network.Unit) * min(max(ratio, 0.25), 4))
	}
	return c.startNNUE(data, from)
}
