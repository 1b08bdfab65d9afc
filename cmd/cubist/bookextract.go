package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/search/solve"
)

func (a *app) bookExtractCommand() *cobra.Command {
	output, maxBytes := "", 2_000_000
	cmd := &cobra.Command{
		Use:   "extract PROOF",
		Short: "Write the first plies of a Rubik's Checkers proof to a small file",
		Long: `Extract takes a folder that cubist solve --proof has filled. It writes the moves
that are proved to hold in every position of the first plies, as deep as fits,
and the lines of the proof's supplement. That is how the opening that is built
into Cubist is made.`,
		Example: "  cubist book extract proof --output 8x5.opening",
		Args:    cobra.ExactArgs(1),
		RunE: run(func(cmd *cobra.Command, args []string) error {
			rules := a.rules
			rules.Variant = cmp.Or(rules.Variant, engine.Rubiks)
			start, err := engine.NewGame(rules, "")
			if err != nil {
				return err
			}
			header, size, err := solve.WriteOpening(cmd.Context(), args[0], start, output, maxBytes)
			if err == nil {
				cmd.Printf("%s: %d plies, %d held positions, %d bytes\n", output, header.Plies, header.Positions, size)
			}
			return err
		}),
	}
	cmd.Flags().StringVar(&output, "output", "", "the opening's `FILE`")
	require(cmd, "output")
	cmd.Flags().Var(ranged(&maxBytes, 1, 16_000_000), "bytes", "the largest size of the file")
	return cmd
}
