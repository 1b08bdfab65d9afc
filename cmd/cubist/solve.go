package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/solve"
	"github.com/cubist-engine/cubist/search/tablebase"
)

func (a *app) solveCommand() *cobra.Command {
	var (
		fen, dir string
		limit    time.Duration
		options  solve.Options
	)
	cmd := &cobra.Command{
		Use:   "solve",
		Short: "Prove a Rubik's Checkers position won, drawn or lost",
		Long: `Solve proves a position of Rubik's Checkers won, drawn or lost. If it runs out
of time or memory first, it says what it has proved, and the exit status is 1.`,
		Example: "  cubist solve --board 4x5\n  cubist solve --forced-jumps --tablebase tables --checkpoint start.ckpt --time 1h",
		Args:    cobra.NoArgs,
	}
	addFENFlag(cmd, &fen)
	addTablebaseFlag(cmd, &dir)
	cmd.Flags().Var(span(&limit), "time", "give up after this long (default: never)")
	cmd.Flags().Var(ranged(&options.MemoryMB, 1, search.MaxHashMB), "memory", "give up at this many `MB` (default: half of what is free)")
	cmd.Flags().StringVar(&options.Checkpoint, "checkpoint", "", "save the work in `FILE`, and go on from it if it exists")
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) error {
		a.rules.Variant = cmp.Or(a.rules.Variant, engine.DeclaredVariant(fen), tablebase.Variant)
		g, err := a.openPosition(cmd, fen)
		if err == nil && dir != "" {
			options.Tablebase, err = tablebase.OpenFor(dir, g)
		}
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(cmd.Context(), cmp.Or(limit, 1<<62))
		defer cancel()
		options.Progress = solveProgress(cmd)
		started := time.Now()
		report, err := solve.Solve(ctx, g, options)
		if err != nil {
			return err
		}
		return printProof(cmd, g, report, time.Since(started))
	})
	return cmd
}

// solveProgress writes a line at growing intervals, which suits a terminal and a log alike.
func solveProgress(cmd *cobra.Command) func(solve.Report) {
	started, next := time.Now(), 2*time.Second
	return func(r solve.Report) {
		if elapsed := time.Since(started); elapsed >= next {
			next = min(2*elapsed, elapsed+time.Minute)
			cmd.PrintErrf("%v: %s positions, %s open%s\n", elapsed.Round(time.Second), abbreviate(uint64(r.Explored)), abbreviate(uint64(r.Open)), partialProof(r))
		}
	}
}

func partialProof(r solve.Report) (text string) {
	for side, answer := range r.Answers {
		if answer == solve.CannotWin {
			text += fmt.Sprintf("; proved: %s cannot force a win", engine.Color(side))
		}
	}
	return text
}

func printProof(cmd *cobra.Command, g *engine.Game, r solve.Report, elapsed time.Duration) error {
	cmd.Printf("FEN: %s\nSearched %d positions in %.1f s.\n", g.FEN(), r.Explored, elapsed.Seconds())
	verdict, proved := map[engine.Result]string{
		engine.WhiteWins: "White wins", engine.BlackWins: "Black wins", engine.Draw: "a draw",
	}[r.Result()]
	if !proved {
		cmd.Printf("No proof of the result: %s%s.\n", r.Stopped, partialProof(r))
		return errReported
	}
	if r.Move != engine.NoMove {
		verdict += ", by " + g.NumberedLine([]engine.Move{r.Move})
	}
	cmd.Printf("Proved: %s (%s).\n", verdict, r.Result())
	return nil
}
