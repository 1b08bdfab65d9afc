package main

import (
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/bench/selfplay"
	"github.com/cubist-engine/cubist/search"
)

func (a *app) loopCommand() *cobra.Command {
	c := selfplay.LoopConfig{Concurrency: a.cores, DiskMB: selfplay.DefaultDiskMB}
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "loop",
		Short: "Play, fit, test and promote networks, for as long as it runs; run it again to resume",
		Long: `Loop plays games with its best network, fits a candidate to the newest games, and
promotes the candidate if it wins a match. It prints a line for each generation,
and keeps best.network and progress.svg in its folder. It runs until --time,
--generations or Ctrl-C ends it.`,
		Example: `  cubist train loop --variant cubic --dir learning --time 8h
  cubist analyze --eval-file learning/best.network`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.Dir, "dir", "", "the loop's own `FOLDER`")
	require(cmd, "dir")
	flags.Var(span(&c.Time), "time", "stop after this long")
	flags.Var(ranged(&c.Generations, 1, 1<<20), "generations", "stop once the folder has had this many generations")
	flags.StringVar(&c.From, "from", "", "start from the network in this `FILE` (default: the built-in one, else nothing)")
	flags.StringVar(&c.Reference, "reference", "", "measure each generation against the network in this `FILE` (default: the start)")
	flags.StringArrayVar(&c.EarlierGames, "earlier-games", nil, "also learn from the games in this `FOLDER`; repeat it for more, the newest first")
	flags.Var(ranged(&c.DiskMB, 1, 1<<30), "disk", "keep at most this many `MB` of games")
	flags.Var(ranged(&c.Positions, 1, 1<<31-1), "positions", "positions in each generation (default: more as the games add up)")
	flags.Var(ranged(&c.Nodes, 1, 1<<30), "nodes", "nodes for each move of self-play (default: more after a generation that gains nothing)")
	flags.Var(ranged(&c.Width, 1, 1<<16), "width", "neurons for each side (default: as many as the games support)")
	flags.Var(ranged(&c.MatchGames, 2, 1<<20), "match-games", "games in each match (default: more for a larger generation)")
	flags.Uint64Var(&c.Seed, "seed", 0, "decides the openings (default: random)")
	flags.Var(ranged(&c.Concurrency, 1, search.MaxThreads), "concurrency", "cores of this machine to use")
	addTablebaseFlag(cmd, &c.Tablebase)
	flags.StringVar(&c.Syzygy, "syzygy", "", syzygyUsage)
	flags.BoolVar(&asJSON, "json", false, "print each generation as a line of JSON")
	link := addClusterFlags(cmd)
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) (err error) {
		if c.Cluster, err = link(); err != nil {
			return err
		}
		var stderr sync.Mutex
		c.Rules = a.rules
		c.News = func(text string) {
			stderr.Lock()
			defer stderr.Unlock()
			cmd.PrintErrln(time.Now().Format(time.TimeOnly), text)
		}
		c.OnGeneration = func(g selfplay.Generation) {
			if asJSON {
				_ = printJSON(cmd, g) // a failed write ends the command
			} else {
				printGeneration(cmd, g)
			}
		}
		err = selfplay.Loop(cmd.Context(), c)
		if cmd.Context().Err() != nil {
			cmd.PrintErrln("The work is kept; the same command goes on from it.")
		}
		return err
	})
	return cmd
}

func printGeneration(cmd *cobra.Command, g selfplay.Generation) {
	const row = "%10v  %10v  %10v  %5v  %5v  %9v  %13v  %14v  %8v  %19v\n"
	if g.Number == 1 {
		cmd.Printf(row, "Generation", "Positions", "Window", "Nodes", "Width", "CPU time", "Held-out loss", "Against best", "Promoted", "Against reference")
	}
	promoted := "no"
	if g.Promoted {
		promoted = "yes"
	}
	cpu := time.Duration(g.CPUSeconds) * time.Second
	cmd.Printf(row, g.Number, g.Positions, g.Window, g.Nodes, g.Width, cpu, fmt.Sprintf("%.6f", g.HeldOutLoss), eloOf(g.Test), promoted, eloOf(g.Reference))
}

func eloOf(result selfplay.Pairs) string {
	lead, margin := result.Elo()
	switch {
	case math.IsInf(lead, 1):
		return "won all"
	case math.IsInf(lead, -1):
		return "lost all"
	case math.IsInf(margin, 0) || math.IsNaN(margin):
		return fmt.Sprintf("%+.0f", lead)
	}
	return fmt.Sprintf("%+.0f +/- %.0f", lead, margin)
}
