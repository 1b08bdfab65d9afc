package main

import (
	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/bench"
	"github.com/cubist-engine/cubist/search"
)

func (a *app) benchCommand() *cobra.Command {
	depth := bench.DefaultDepth
	options := search.Options{Threads: 1, HashMB: search.DefaultHashMB}
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Time a fixed set of searches",
		Long: `Bench searches a fixed set of positions and ends with "N nodes N nps".
With one thread the node count is the same on every machine, so it shows
whether a change to the program changed the search.`,
		Args: cobra.NoArgs,
		RunE: run(func(cmd *cobra.Command, _ []string) error {
			return bench.Run(cmd.Context(), a.rules, depth, options, cmd.OutOrStdout())
		}),
	}
	cmd.Flags().Var(ranged(&depth, 1, search.MaxDepth), "depth", "search to this depth")
	addEngineFlags(cmd, &options, "search threads")
	return cmd
}
