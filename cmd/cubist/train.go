package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/train"
	"github.com/cubist-engine/cubist/internal/sys/chart"
	"github.com/cubist-engine/cubist/protocol/records"
)

func (a *app) trainCommand() *cobra.Command {
	cmd := groupCommand("train", "Learn evaluations from self-play")
	cmd.Example = `  cubist train loop --variant cubic --dir learning --time 8h
  cubist train generate --variant cubic --games 100000 --nodes 250 --out games
  cubist train fit games --out my.network --plot loss.svg
  cubist match --engine "name=mine option.EvalFile=my.network" --nodes 20000 --sprt 0,10`
	cmd.AddCommand(a.loopCommand(), a.generateCommand(), a.fitCommand(), statsCommand())
	return cmd
}

func (a *app) fitCommand() *cobra.Command {
	c := train.Config{Settings: train.Settings{Kind: eval.Network}, Threads: a.cores}
	var plot string
	cmd := &cobra.Command{
		Use:   "fit GAMES...",
		Short: "Fit a network or the classical weights to self-play; run it again to resume",
		Long: `Fit reads folders of games from "train generate", and writes a file for
--eval-file or the option EvalFile. The first folder sets the game. A network may
also learn from chess for Cubic Chess, and the other way round.`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := cmd.Flags()
	flags.StringVar(&c.Out, "out", "", "the new `FILE` to write")
	require(cmd, "out")
	addChoiceFlag(cmd, (*string)(&c.Kind), "evaluation", "what to fit", []string{string(eval.Network), string(eval.Classical)})
	flags.StringVar(&c.From, "from", "", "start from this `FILE` (default: a random network, or the hand-set weights)")
	flags.Var(ranged(&c.Width, 1, 1<<16), "width", "neurons for each side, a multiple of 128, or of 64 in rubiks (default: as in --from, else as the games support)")
	flags.StringVar(&c.Layout, "layout", "", "the `NAME` of the network's inputs (default: as in --from, else the game's newest)")
	flags.Var(ranged(&c.Epochs, 0, 10000), "epochs", "passes over the games; with 0 only the winning chances are measured "+
		fmt.Sprintf("(default %d, or %d with --from)", train.DefaultEpochs, train.DefaultLaterEpochs))
	flags.Float64Var(&c.Rate, "rate", 0, "the first step size (default 0.002 for a new network, less with --from, and 0.01 for classical)")
	flags.Float64Var(&c.WeightDecay, "weight-decay", 0, "times the rate, the share of each of a network's weights that a step takes away (default: less for more games)")
	flags.BoolVar(&c.Anchored, "anchor", false, "keep what the network in --from has learnt from other games: decay the weights toward it, and not toward zero")
	flags.Var(ranged(&c.Average, 1, 1<<20), "average", "for one generation of many: keep the rate constant, average the weights over this many steps, and keep the checkpoint for the next")
	flags.Float64Var(&c.Lookahead, "lookahead", train.DefaultLookahead, "the share of a position's target that is the next position's")
	flags.Float64Var(&c.ResultShare, "result-share", train.DefaultResultShare, "the share of a position's target that is the game's result")
	flags.Var(ranged(&c.Scale, 10, 10000), "scale", "centipawns that are taken to multiply the odds by e (default: the built-in network's, or for classical as measured in the games)")
	flags.Var(ranged(&c.Imitate, 0, train.MaxImitated), "imitate", "learn the classical evaluation instead, along this many random plies from each position")
	flags.Var(ranged(&c.MostPositions, 1, 1<<31-1), "positions", "stop reading games after this many positions")
	flags.BoolVar(&c.Normalise, "normalise", false, "show the lead that wins half of these games as +1.00")
	flags.Uint64Var(&c.Seed, "seed", 1, "decides the first weights and the order of positions")
	flags.Var(ranged(&c.Threads, 1, 256), "threads", "threads")
	flags.StringVar(&plot, "plot", "", "draw the loss in this SVG `FILE`")
	cmd.RunE = run(func(cmd *cobra.Command, args []string) error {
		if plot != "" && (records.SameFile(plot, c.Out) || records.SameFile(plot, c.From)) {
			return usagef("--plot would overwrite %s", plot)
		}
		unlock, err := lockPlot(plot)
		if err != nil {
			return err
		}
		defer unlock()
		if err := fillFitDefaults(cmd, &c); err != nil {
			return err
		}
		started := time.Now()
		c.Data, c.Rules, c.Progress = args, a.rules, func(r *train.Report) {
			last := r.Losses[len(r.Losses)-1]
			cmd.PrintErrf("epoch %d of %d, %v: loss %.6f, held out %.6f\n", len(r.Losses)-1, c.Epochs, time.Since(started).Round(time.Second), last.Training, last.HeldOut)
		}
		r, err := train.Fit(cmd.Context(), c)
		if r == nil || len(r.Losses) == 0 {
			return err
		}
		if err == nil {
			cmd.Printf("%s is fitted to %d positions of %s. On %d others the loss went from %.6f to %.6f.\n%.0f centipawns multiply the odds by e.\n",
				c.Out, r.Positions, r.Rules.Variant, r.HeldOut, r.Losses[0].HeldOut, r.Losses[len(r.Losses)-1].HeldOut, r.Scale)
		} else if cmd.Context().Err() != nil {
			cmd.PrintErrln("The finished epochs are kept; the same command goes on from them.")
		}
		return errors.Join(err, plotLosses(plot, r.Losses))
	})
	return cmd
}

// fillFitDefaults sets the flags that were left out and for which zero is a value: as a fit that
// is being resumed has them, or else by the recipe.
func fillFitDefaults(cmd *cobra.Command, c *train.Config) error {
	defaults, err := c.Unfinished()
	if err != nil {
		return err
	}
	if defaults == nil {
		defaults = &train.Settings{Epochs: train.DefaultEpochs, Lookahead: train.DefaultLookahead, ResultShare: train.DefaultResultShare}
		if c.From != "" {
			defaults.Epochs = train.DefaultLaterEpochs
		}
	}
	if !cmd.Flags().Changed("epochs") {
		c.Epochs = defaults.Epochs
	}
	if !cmd.Flags().Changed("lookahead") {
		c.Lookahead = defaults.Lookahead
	}
	if !cmd.Flags().Changed("result-share") {
		c.ResultShare = defaults.ResultShare
	}
	return nil
}

func plotLosses(path string, losses []train.Loss) error {
	if path == "" {
		return nil
	}
	training := chart.Panel{XLabel: "Epoch", YLabel: "Training loss"}
	heldOut := chart.Panel{XLabel: "Epoch", YLabel: "Held-out loss"}
	// The loss before any learning would flatten the rest.
	for epoch := min(1, len(losses)-1); epoch < len(losses); epoch++ {
		training.Line = append(training.Line, chart.Point{X: float64(epoch), Y: losses[epoch].Training})
		heldOut.Line = append(heldOut.Line, chart.Point{X: float64(epoch), Y: losses[epoch].HeldOut})
	}
	return chart.Save(path, training, heldOut)
}
