package main

import (
	"errors"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/bench/match"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/search"
)

func (a *app) tuneCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tune",
		Short: "Tune the search's numbers by self-play (SPSA)",
		Long: `Tune plays Cubist against itself with the search's numbers nudged in opposite
ways, and moves them towards the winner. It needs tens of thousands of games.
Prove the result with a match: it prints the engine description to use.`,
		Example: "  cubist tune --variant cubic --tc 2+0.02 --games 20000 --concurrency 2 --param RazorMargin,FutilityMargin",
		Args:    cobra.NoArgs,
	}
	f := addGameFlags(cmd, 20000, "games to play")
	var config match.Tuning
	cmd.Flags().StringSliceVar(&config.Names, "param", nil, "the `NAMES` of the numbers to tune (default: all but the switches and those of rules that are off)")
	cmd.Flags().StringVar(&config.State, "state", "tune.json", "keep the run in this new `FILE`")
	cmd.Flags().Var(ranged(&config.Perturbation, 1, 50), "perturbation", "the percent of its range by which each number is nudged; a short run needs about 15 (default 5)")
	var names []string
	if g, err := engine.NewGame(engine.Rules{}, ""); err == nil {
		for _, p := range search.Parameters(g) {
			names = append(names, p.Name)
		}
	}
	complete(cmd, "param", names)
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) (err error) {
		if config.Settings, err = f.resolve(cmd, a.rules, func() (match.Settings, int, error) { return match.SavedTuning(config.State) }); err != nil {
			return err
		}
		if err := checkDistinct("log", f.log, config.State); err != nil {
			return err
		}
		pace := newPace(cmd)
		config.Log = f.log
		config.Games = f.games
		config.Concurrency = f.concurrency
		config.Resume = f.resume
		config.Warn = pace.warn
		config.Progress = func(t *match.Tuned) { pace.show(2*t.Pairs, f.games, func() string { return "" }) }
		tuned, err := match.Tune(cmd.Context(), config)
		pace.clear()
		if tuned == nil {
			return err
		}
		return errors.Join(err, printTuned(cmd, tuned, f.asJSON))
	})
	return cmd
}

func printTuned(cmd *cobra.Command, t *match.Tuned, asJSON bool) error {
	if asJSON {
		return printJSON(cmd, t)
	}
	out, description := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0), "name=tuned"
	fmt.Fprintf(out, "Number\tStart\tAfter %d games\n", 2*t.Pairs)
	for _, p := range t.Numbers {
		fmt.Fprintf(out, "%s\t%d\t%.1f\n", p.Name, p.Start, p.Value)
		description += fmt.Sprintf(" option.%s%s=%.0f", control.TuningPrefix, p.Name, p.Value)
	}
	fmt.Fprintf(out, "\n--engine %q\n", description)
	return out.Flush()
}
