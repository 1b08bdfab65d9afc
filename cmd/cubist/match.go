package main

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/bench/match"
	"github.com/cubist-engine/cubist/protocol/records"
)

func (a *app) testingCommands() []*cobra.Command {
	return []*cobra.Command{a.matchCommand(), a.ratingsCommand(), a.tuneCommand(), a.workerCommand()}
}

func (a *app) matchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match",
		Short: "Play engines against each other, and say which is stronger",
		Long: `Match referees games between UCI or XBoard engines, each opening with both colours.

An engine's DESCRIPTION is words such as cmd=PATH name=NAME arg=ARG dir=FOLDER
option.NAME=VALUE tc=CLOCK st=SECONDS nodes=N depth=N proto=xboard ponder
restart=on variant=assume. With no cmd it is Cubist, which also takes any place
that is left: with no --engine it plays itself.`,
		Example: `  cubist match --engine "cmd=./new name=new" --engine "cmd=./old option.Hash=64" --tc 8+0.08 --games 1000 --concurrency 2 --pgn out.pgn
  cubist match --engine name=classical --engine "name=blind option.Evaluation=stockblind" --nodes 20000 --sprt 0,10
  cubist match --pgn out.pgn --resume`,
		Args: cobra.NoArgs,
	}
	f := addGameFlags(cmd, 100, "games between each two engines that meet; with --sprt the default is no limit")
	var pgn, plot string
	tournament, flags := "roundrobin", cmd.Flags()
	flags.StringArrayVar(&f.engines, "engine", nil, "an engine's `DESCRIPTION`; give one for each")
	addChoiceFlag(cmd, &tournament, "tournament", "who meets whom", []string{"roundrobin", "gauntlet", match.Swiss, match.Knockout})
	flags.Var(ranged(&f.settings.Rounds, 1, match.MaxGames), "rounds", "rounds of a swiss (default: as many as a knockout would have)")
	flags.Var(sprtFlag(&f.settings), "sprt", "stop once the first engine's lead is shown to be one or the other; add model=normalized for nElo")
	flags.BoolVar(&f.settings.NoSwap, "no-swap", false, "give the first engine White in every game, as for odds")
	flags.StringVar(&pgn, "pgn", "", "keep the games in this new `FILE`, which makes the match resumable")
	flags.StringVar(&plot, "plot", "", "draw Elo and the likelihood ratio in this SVG `FILE`")
	link := addClusterFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("nats", "listen", "concurrency")
	groupFlags(cmd, []flagGroup{
		{"Everyday flags", []string{"engine", "each", "tc", "movetime", "nodes", "depth", "games", "concurrency", "openings", "sprt", "pgn", "resume"}},
		{"More flags", nil},
		{"Cluster flags", linkFlags},
	})
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) error {
		if f.resume && pgn == "" {
			return usagef("--resume needs the --pgn of the match")
		}
		if err := checkMatchOutputs(pgn, plot, f.log); err != nil {
			return err
		}
		unlock, err := lockPlot(plot)
		if err != nil {
			return err
		}
		defer unlock()
		if tournament == match.Swiss || tournament == match.Knockout {
			f.settings.Tournament = tournament
		}
		f.settings.Gauntlet = tournament == "gauntlet"
		if f.settings.SPRT != nil && !flags.Changed("games") {
			f.games = match.MaxGames
		}
		settings, err := f.resolve(cmd, a.rules, func() (match.Settings, int, error) { return match.Saved(pgn) })
		if err != nil {
			return err
		}
		workers, err := link()
		if err != nil {
			return err
		}
		pace := newPace(cmd)
		report, err := match.Run(cmd.Context(), match.Config{
			Settings: settings, Games: f.games, Concurrency: f.concurrency, PGN: pgn, Resume: f.resume, Log: f.log, Cluster: workers, Warn: pace.warn, News: pace.say,
			Progress: func(r *match.Report) { pace.show(r.Games, r.Planned, func() string { return progressLine(r) }) },
		})
		pace.clear()
		if report == nil {
			return err
		}
		if err != nil && pgn != "" {
			cmd.PrintErrln("The finished games are kept. To go on, run the same command with --resume.")
		}
		if err != nil && report.Games == 0 {
			return err
		}
		return errors.Join(err, printMatch(cmd, report, f.asJSON), plotMatch(plot, report))
	})
	return cmd
}

// checkMatchOutputs refuses, before any game, a plot or a log that is another of the match's files.
func checkMatchOutputs(pgn, plot, log string) error {
	var taken []string
	if pgn != "" {
		taken = []string{pgn, pgn + ".json"}
	}
	if err := checkDistinct("plot", plot, taken...); err != nil {
		return err
	}
	return checkDistinct("log", log, append(taken, plot)...)
}

// checkDistinct compares folders and names, since the files may not exist yet.
func checkDistinct(flag, path string, outputs ...string) error {
	for _, output := range outputs {
		if path != "" && output != "" && strings.EqualFold(filepath.Base(path), filepath.Base(output)) && records.SameFile(filepath.Dir(path), filepath.Dir(output)) {
			return usagef("--%s would overwrite %s", flag, output)
		}
	}
	return nil
}
