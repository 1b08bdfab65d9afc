package main

import (
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/internal/board/perft"
	"github.com/cubist-engine/cubist/search"
)

func (a *app) perftCommand() *cobra.Command {
	var (
		fen     string
		depth   int
		divide  bool
		options = perft.Options{Threads: 1}
	)
	cmd := &cobra.Command{
		Use:     "perft --depth N",
		Short:   "Count the legal move sequences of a length",
		Example: "  cubist perft --depth 6\n  cubist perft --variant chess --depth 5 --divide",
		Args:    cobra.NoArgs,
		RunE: run(func(cmd *cobra.Command, _ []string) error {
			g, err := a.openPosition(cmd, fen)
			if err != nil {
				return err
			}
			if depth == 0 {
				cmd.Println("Nodes searched: 1")
				return nil
			}
			board, _ := g.Snapshot(0)
			started := time.Now()
			branches, err := perft.Divide(cmd.Context(), board, depth, options)
			if divide || err != nil {
				for _, b := range branches {
					cmd.Printf("%s: %d\n", board.UCI(b.Move), b.Leaves)
				}
			}
			if err != nil {
				return err
			}
			total, seconds := perft.Total(branches), time.Since(started).Seconds()
			if isTerminal(os.Stderr) {
				cmd.PrintErrf("%.2f s, %.0f million nodes a second\n", seconds, float64(total)/seconds/1e6)
			}
			cmd.Printf("Nodes searched: %d\n", total)
			return nil
		}),
	}
	flags := cmd.Flags()
	addFENFlag(cmd, &fen)
	flags.Var(ranged(&depth, 0, perft.MaxDepth), "depth", "the length, in plies")
	flags.BoolVar(&divide, "divide", false, "print the count below each first move")
	flags.Var(ranged(&options.Threads, 1, search.MaxThreads), "threads", "counting threads")
	flags.Var(ranged(&options.HashMB, 0, search.MaxHashMB), "hash", "size of a hash table in `MB` (default none)")
	require(cmd, "depth")
	return cmd
}
