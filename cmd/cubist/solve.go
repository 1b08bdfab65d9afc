package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/solve"
	"github.com/cubist-engine/cubist/search/tablebase"
)

func (a *app) solveCommand() *cobra.Command {
	var (
		dir, verify string
		asJSON      bool
		limit       time.Duration
		options     = solve.Options{MoveMemoryMB: 8}
	)
	cmd := &cobra.Command{
		Use:   "solve [FILE]",
		Short: "Prove a Rubik's Checkers position won, drawn or lost",
		Long: `Solve proves a position of Rubik's Checkers won, drawn or lost, with a verdict on
each move and the line of a win. If it runs out of time or memory first, it says
what it has proved, and the exit status is 1. For the first plies of the standard
game it states the recorded result, unless it is asked for a proof.

A draw is shown by a region that a side can keep to for ever: at most AWAY pieces
off its two home ranks, MEN men, LOSS pieces lost, and DEFICIT pieces behind.
After those, +AWAY,FAR,ATTACKERS lets more pieces be away against ATTACKERS or
more, if at most FAR of them are beyond the third rank. Where a region alone does
not hold, a search looks for a supplement: some further positions that do.`,
		Example: "  cubist solve game.pgn --at 17...\n  cubist solve --board 4x5\n  cubist solve --board 6x5 --proof proof\n  cubist solve --verify proof",
	}
	position := a.addPositionFlags(cmd)
	position.Likely = engine.Rules{Variant: engine.Rubiks}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().Var(ranged(&options.MoveMemoryMB, 0, search.MaxHashMB), "move-memory", "give up on a move's verdict at this many `MB`")
	addTablebaseFlag(cmd, &dir)
	cmd.Flags().Var(span(&limit), "time", "give up after this long (default: never)")
	cmd.Flags().Var(ranged(&options.MemoryMB, 1, search.MaxHashMB), "memory", "give up at this many `MB` (default: half of what is free)")
	cmd.Flags().StringVar(&options.Checkpoint, "checkpoint", "", "save the search for a win in `FILE`, and go on from it if it exists")
	cmd.Flags().StringVar(&options.Region, "region", "", "try only the region `AWAY,MEN,LOSS,DEFICIT` (default: ever wider ones)")
	cmd.Flags().StringVar(&options.Proof, "proof", "", "keep the regions' sets in `FOLDER`, and go on from it if it has any")
	cmd.Flags().StringVar(&verify, "verify", "", "only check the proofs in `FOLDER`")
	cmd.Flags().BoolVar(&options.EachPosition, "each-position", false, "verify one position at a time, which is plainer and far slower")
	cmd.Flags().Var(ranged(&options.Sample, 1, maxNodes), "sample", "keep --each-position to this many random parts of each slice, and verify the rest as usual")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "chooses the sample")
	cmd.Flags().Var(ranged(&options.Threads, 1, search.MaxThreads), "threads", "threads (default: one for each core)")
	for _, name := range []string{"fen", "moves", "json", "tablebase", "checkpoint", "region", "proof"} {
		cmd.MarkFlagsMutuallyExclusive("verify", name)
	}
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) error {
		ctx, cancel := context.WithTimeout(cmd.Context(), cmp.Or(limit, 1<<62))
		defer cancel()
		options.Progress = solveProgress(cmd)
		if verify != "" && position.Path != "" {
			return usagef("--verify takes no FILE")
		} else if verify != "" {
			return verifyProofs(ctx, cmd, verify, options)
		}
		p, err := position.open()
		if err != nil {
			return err
		}
		tables, err := openTablesFor(cmd, dir, p.Game)
		if err != nil {
			return err
		}
		return solvePosition(ctx, cmd, p.Game, tables, options, asJSON)
	})
	return cmd
}

// openTablesFor returns nil if no folder is named, or if it has nothing for the game.
func openTablesFor(cmd *cobra.Command, dir string, g *engine.Game) (*tablebase.Set, error) {
	if dir == "" {
		return nil, nil
	}
	tables, err := tablebase.OpenFor(dir, g)
	if errors.Is(err, tablebase.ErrNoTables) {
		cmd.PrintErrln("warning:", err)
		return nil, nil
	}
	return tables, err
}

func solvePosition(ctx context.Context, cmd *cobra.Command, g *engine.Game, tables *tablebase.Set, options solve.Options, asJSON bool) (err error) {
	options.Known = tables.Known(g)
	started := time.Now()
	report, isRecorded := solve.Recorded(g, options)
	if !isRecorded {
		if report, err = solve.Solve(ctx, g, options); err != nil {
			return err
		}
	}
	if !asJSON {
		cmd.Printf("%s\nFEN: %s\n", g.Diagram(engine.White), g.FEN())
	}
	if !asJSON && !isRecorded {
		cmd.Printf("Searched %d positions in %.1f s.\n", report.Explored, time.Since(started).Seconds())
		printRegions(cmd, g, report.Regions)
	}
	solution := review.NewSolution(ctx, g, report, tables)
	solution.Recorded = isRecorded
	if err := printAnswer(cmd, solution, asJSON); err != nil || solution.Result != engine.Unfinished {
		return err
	}
	return errReported
}

// solveProgress writes a line at growing intervals, which suits a terminal and a log alike.
func solveProgress(cmd *cobra.Command) func(solve.Report) {
	started, next := time.Now(), 2*time.Second
	// The estimate is from the first report of the stage in hand.
	var (
		first   solve.RegionProgress
		firstAt time.Time
	)
	return func(r solve.Report) {
		var w solve.RegionProgress
		if r.Regions != nil {
			w = r.Regions.Working
		}
		if w.Region != first.Region || w.Stage != first.Stage || w.Done < first.Done {
			first, firstAt = w, time.Now()
		}
		elapsed := time.Since(started)
		if elapsed < next {
			return
		}
		next = min(2*elapsed, elapsed+time.Minute)
		text := fmt.Sprintf("%s positions, %s open", plain.Abbreviate(uint64(r.Explored)), plain.Abbreviate(uint64(r.Open)))
		if w.Region != "" {
			text = fmt.Sprintf("%s region %s, at %s, %.0f%%", w.Stage, w.Region, w.Slice, 100*w.Done)
		}
		if w.Done > first.Done {
			left := time.Duration(float64(time.Since(firstAt)) * (1 - w.Done) / (w.Done - first.Done))
			text += fmt.Sprintf(", about %v left", left.Round(time.Second))
		}
		cmd.PrintErrf("%v: %s%s\n", elapsed.Round(time.Second), text, review.PartialProof(r))
	}
}

func verifyProofs(ctx context.Context, cmd *cobra.Command, dir string, options solve.Options) error {
	all, err := solve.Verify(ctx, dir, options)
	for _, v := range all {
		cmd.Printf("FEN: %s, with %s jumps\n", v.Game.FEN(), map[bool]string{false: "optional", true: "forced"}[v.Game.Rules().ForcedJumps])
		printRegions(cmd, v.Game, v.Regions)
		if v.Result() == engine.Draw {
			cmd.Printf("Proved: a draw (%s).\n", engine.Draw)
		}
	}
	if ctx.Err() != nil {
		return fmt.Errorf("%s: the check was stopped before its end", dir)
	}
	return err
}

func printRegions(cmd *cobra.Command, g *engine.Game, regions *solve.Regions) {
	if regions == nil {
		return
	}
	for _, r := range regions.Results {
		if len(r.Safe) == 0 {
			cmd.Printf("Region %s does not hold for %s.\n", r.Region, r.Defender)
			continue
		}
		cmd.Printf("Region %s holds, and is verified:\n", r.Region)
		for _, s := range r.Slices {
			cmd.Println(strings.TrimRight(fmt.Sprintf("  %s %14d of %14d  %s", s.Name, s.Held, s.Positions, s.SHA256), " "))
		}
		if s := r.Supplement; s.Held > 0 {
			cmd.Printf("  and a supplement of %d positions  %s\n", s.Held, s.SHA256)
		}
		for _, side := range r.Safe {
			cmd.Printf("  %s cannot lose.\n", side)
		}
	}
	if regions.Sampled > 0 {
		cmd.Printf("A sample of %d positions, from every slice, was also verified one at a time.\n", regions.Sampled)
	}
	// Where the other side cannot lose, no move wins, and that goes without saying.
	cmd.Print(review.ProvedLine("to hold", review.MoveTexts(g, regions.SafeMoves)))
	if len(regions.NonWinningMoves) < len(g.LegalMoves()) {
		cmd.Print(review.ProvedLine("not to win", review.MoveTexts(g, regions.NonWinningMoves)))
	}
}
