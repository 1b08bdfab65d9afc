package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/screen"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/tablebase"
)

// tablebaseFlags is what the tablebase commands share.
type tablebaseFlags struct {
	*app
	dir, ending     string
	pieces, threads int
	json            bool
}

func (a *app) tablebaseCommand() *cobra.Command {
	f := &tablebaseFlags{app: a, threads: a.cores}
	cmd := groupCommand("tablebase", "Build and use tables of perfect play in endings")
	cmd.Long = cmd.Short + ".\nThe variant is " + engine.Rubiks + ", unless --variant, --ending or the position says otherwise."
	cmd.Example = `  cubist tablebase build --variant cubic --pieces 4 --dir tables
  cubist tablebase build --variant cubic --ending KRPvKR --dir tables
  cubist tablebase probe --dir tables --fen "8/8/8/8/8/8/1P6/k1K5[QR] w - - 0 1"
  cubist tablebase build --variant rubiks --pieces 5 --dir tables
  cubist tablebase probe --dir tables --fen "2k1K3/8/8/8/K1M5 w - - 0 1"`
	cmd.PersistentFlags().StringVar(&f.dir, "dir", "tablebases", "the `FOLDER` of the tables")

	build := f.command("build", "Solve every ending of up to some pieces; run it again to resume", f.build)
	build.Flags().Var(ranged(&f.pieces, 2, tablebase.MaxPieces), "pieces", "the most pieces on the board, kings and pawns included (default 4, or 5 in rubiks)")
	build.Flags().StringVar(&f.ending, "ending", "", "solve only the ending of this `NAME` and those it leads to: KRPvKR, or with stocks KP+QRvKP+N")
	build.MarkFlagsMutuallyExclusive("pieces", "ending")
	verify := f.command("verify", "Check every entry against its successors", f.withTables(f.verify))
	for _, c := range []*cobra.Command{build, verify} {
		c.Flags().Var(ranged(&f.threads, 1, search.MaxThreads), "threads", "threads")
	}
	stats := f.command("stats", "Print each ending's wins, draws, losses and longest distance, for White to move", f.withTables(f.printStats))
	stats.Flags().BoolVar(&f.json, "json", false, "print a line of JSON for each ending, with a position of the longest distance where one is kept")
	cmd.AddCommand(build, f.probeCommand(), stats, verify)
	return cmd
}

func (f *tablebaseFlags) command(name, short string, body func(*cobra.Command, *engine.Game) error) *cobra.Command {
	return &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: run(func(cmd *cobra.Command, _ []string) error {
		if f.ending == "" {
			f.rules.Variant = cmp.Or(f.rules.Variant, engine.Rubiks)
		}
		g, err := engine.NewGame(f.rules, "")
		if err != nil {
			return err
		}
		return body(cmd, g)
	})}
}

func (f *tablebaseFlags) withTables(body func(*cobra.Command, *engine.Game, *tablebase.Set) error) func(*cobra.Command, *engine.Game) error {
	return func(cmd *cobra.Command, g *engine.Game) error {
		set, err := tablebase.OpenFor(f.dir, g)
		if err != nil {
			return err
		}
		return body(cmd, g, set)
	}
}

func (f *tablebaseFlags) build(cmd *cobra.Command, g *engine.Game) error {
	started, progress := time.Now(), newProgress(cmd, "solving")
	work := tablebase.Work{Threads: f.threads, Progress: progress.set}
	pieces := cmp.Or(f.pieces, tablebase.DefaultPieces(g))
	var err error
	built := fmt.Sprintf("Every ending of up to %d pieces is", pieces)
	if cmd.Flags().Changed("ending") {
		built = f.ending + " and the endings that it leads to are"
		err = tablebase.BuildEnding(cmd.Context(), f.dir, g, f.ending, work)
	} else {
		err = tablebase.Build(cmd.Context(), f.dir, g, pieces, work)
	}
	progress.clear()
	if cmd.Context().Err() != nil {
		cmd.PrintErrln("The finished endings are kept; the same command goes on from them.")
	}
	if err == nil {
		cmd.Printf("%s in %s (%.1f s).\n", built, f.dir, time.Since(started).Seconds())
	}
	return err
}

func (f *tablebaseFlags) verify(cmd *cobra.Command, g *engine.Game, set *tablebase.Set) error {
	progress := newProgress(cmd, "verifying")
	entries, err := set.Verify(cmd.Context(), g, tablebase.Work{Threads: f.threads, Progress: progress.set})
	progress.clear()
	if err == nil {
		cmd.Printf("All %d entries agree with their successors.\n", entries)
	}
	return err
}

func (f *tablebaseFlags) probeCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "probe [FILE]", Short: "Print a position's result and that of each move, for the side to move"}
	position := f.addPositionFlags(cmd)
	position.Likely = engine.Rules{Variant: engine.Rubiks}
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON")
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) error {
		p, err := position.open()
		if err != nil {
			return err
		}
		return f.withTables(f.probe)(cmd, p.Game)
	})
	return cmd
}

func (f *tablebaseFlags) probe(cmd *cobra.Command, g *engine.Game, set *tablebase.Set) error {
	moves, err := review.ProbeTables(g, set)
	if err != nil {
		return err
	}
	if !f.json {
		cmd.Println(g.Diagram(engine.White))
	}
	return printAnswer(cmd, moves, f.json)
}

type endingJSON struct {
	Ending     string `json:"ending"`
	Wins       int64  `json:"wins"`
	Draws      int64  `json:"draws"`
	Losses     int64  `json:"losses"`
	Longest    int    `json:"longest"`
	LongestFEN string `json:"longest_fen,omitempty"`
}

func (f *tablebaseFlags) printStats(cmd *cobra.Command, g *engine.Game, set *tablebase.Set) error {
	stats, err := set.Stats(g)
	if f.json {
		for _, e := range stats {
			err = cmp.Or(err, printJSON(cmd, endingJSON{e.Name, e.Wins, e.Draws, e.Losses, e.Longest, e.LongestFEN}))
		}
		return err
	}
	if screen.IsTerminal(cmd.OutOrStdout()) {
		cmd.PrintErrln("ending wins draws losses longest")
	}
	for _, e := range stats {
		cmd.Printf("%s %d %d %d %d\n", e.Name, e.Wins, e.Draws, e.Losses, e.Longest)
	}
	return err
}
