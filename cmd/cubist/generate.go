package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/bench/match"
	"github.com/cubist-engine/cubist/bench/selfplay"
)

func (a *app) generateCommand() *cobra.Command {
	c := selfplay.Config{Games: 10000, Nodes: 5000, RandomPlies: 8, Concurrency: a.cores}
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Play games against itself, to fit evaluations to; run it again to resume",
		Args:  cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.Dir, "out", "", "the `FOLDER` for the games")
	require(cmd, "out")
	flags.Var(ranged(&c.Games, 1, 100*match.MaxGames), "games", "games, rounded up to a multiple of 100")
	flags.Var(ranged(&c.Nodes, 1, 1<<30), "nodes", "end each search with the iteration that passes this many nodes")
	flags.Var(ranged(&c.RandomPlies, 0, 100), "random-plies", "random plies that open each game; every other game has one more")
	flags.Var(ranged(&c.Captures, 0, 30), "captures", "then make up to this many random captures, for endings, odd material and big stocks")
	flags.Var(ranged(&c.Takeback, 0, 5000), "takeback", "end a game at a lead of this many centipawns, and start the next from one of its level positions, with another move")
	flags.Var(ranged(&c.DrawClock, 0, 100), "draw-clock", "stop a game as a draw when its halfmove clock reaches this")
	flags.Uint64Var(&c.Seed, "seed", 1, "decides the openings")
	addConcurrencyFlag(cmd, &c.Concurrency)
	addEvaluationFlags(cmd, &c.Evaluation)
	addTablebaseFlag(cmd, &c.Tablebase)
	flags.StringVar(&c.Syzygy, "syzygy", "", syzygyUsage)
	link := addClusterFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("nats", "listen", "concurrency")
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) (err error) {
		if c.Cluster, err = link(); err != nil {
			return err
		}
		started, pace := time.Now(), newPace(cmd)
		rate := func(n selfplay.Count) string {
			return fmt.Sprintf("%.0f positions a second", float64(n.Positions)/time.Since(started).Seconds())
		}
		c.Rules, c.News = a.rules, pace.say
		c.Progress = func(n selfplay.Count) { pace.show(n.Games, n.Planned, func() string { return rate(n) }) }
		count, err := selfplay.Generate(cmd.Context(), c)
		pace.clear()
		if count.Planned > 0 {
			cmd.Printf("%d of %d games are in %s. This run added %d positions, at %s.\n", count.Games, count.Planned, c.Dir, count.Positions, rate(count))
		}
		return err
	})
	return cmd
}
