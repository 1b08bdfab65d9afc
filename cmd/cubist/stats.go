package main

import (
	"fmt"
	"math"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/eval/train"
	"github.com/cubist-engine/cubist/internal/sys/plain"
)

func statsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "stats GAMES...",
		Short: "Print what self-play says of results, first moves and the worth of pieces",
		Args:  cobra.MinimumNArgs(1),
		RunE: run(func(cmd *cobra.Command, args []string) error {
			c, err := train.TakeCensus(cmd.Context(), args)
			if err != nil {
				return err
			}
			if c.Repeats > 0 {
				cmd.PrintErrf("note: left out %s\n", plain.Count(c.Repeats, "copy of an earlier game", "copies of earlier games"))
			}
			out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintf(out, "%d games of %s, with %d scored positions\n\nFirst move\tGames\tWhite's score\tDraws\n", c.All.Games(), c.Rules.Variant, c.Positions)
			c.All.Move = "Any"
			for _, t := range append([]train.Tally{c.All}, c.FirstMoves...) {
				share, margin := t.Score()
				fmt.Fprintf(out, "%s\t%d\t%.1f%% +/- %.1f\t%.1f%%\n", t.Move, t.Games(), 100*share, 100*margin, 100*float64(t.Draws)/float64(t.Games()))
			}
			minValue := math.Inf(1)
			for _, v := range c.Values {
				if !v.InStock {
					minValue = min(minValue, math.Abs(v.Worth))
				}
			}
			fmt.Fprintln(out, "\nPiece\tLog odds\tTimes the least")
			for _, v := range c.Values {
				fmt.Fprintf(out, "%s%s\t%.3f\t%.2f\n", v.Letter, map[bool]string{true: " in stock"}[v.InStock], v.Worth, v.Worth/minValue)
			}
			return out.Flush()
		}),
	}
}
