package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/protocol/records"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/protocol/review/sheet"
)

// annotator runs the annotate command.
type annotator struct {
	review.Annotator
	cmd      *cobra.Command
	progress *progress
	think    *searchFlags
	// graph and html are the paths of those outputs, if they are wanted.
	graph, html string
	sheet       sheet.Sheet
	asJSON      bool
}

// annotateHashMB is less than for other searches, because each core has a table.
const annotateHashMB = "32"

func (a *app) annotateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "annotate FILE|FOLDER...",
		Short: "Write games back with scores, marked mistakes and better lines",
		Long: `Annotate searches every position of each game in some PGN files, or in stdin for
"-". It writes the games with a score after every move, and marks inaccuracies
(?!), mistakes (?) and blunders (??) with the refutation and the better line. It
ends with each player's accuracy, and mistakes by phase. The input is never
changed. Run it again with the same --output to resume.`,
		Example: "  cubist annotate testdata/cubic-sample.txt --output annotated.pgn --graph scores.svg\n  cubist annotate round1.pgn --html report.html > annotated.pgn\n  cubist annotate round1.pgn round2.pgn --json",
		Args:    cobra.MinimumNArgs(1),
	}
	an := &annotator{cmd: cmd, progress: newProgress(cmd, "positions")}
	think := addThinkingFlags(cmd, 300*time.Millisecond)
	an.think = think
	flags := cmd.Flags()
	flags.Lookup("threads").Usage = "search threads for each game (default: one, as each core takes a game; more if there are few games)"
	flags.Lookup("hash").DefValue = annotateHashMB
	_ = flags.Lookup("hash").Value.Set(annotateHashMB) // it is in range
	flags.StringVarP(&an.OutputPath, "output", "o", "", "write the games to this `FILE`, or resume it (default: stdout)")
	flags.StringVar(&an.graph, "graph", "", "draw the scores in this SVG `FILE`; later games add their number to its name")
	flags.StringVar(&an.html, "html", "", "write a page to read or print in this `FILE`, with diagrams of the turning points")
	flags.BoolVar(&an.asJSON, "json", false, "print a line of JSON for each game, and one for the totals; the PGN goes only to --output")
	cmd.RunE = run(func(_ *cobra.Command, args []string) (err error) {
		an.Files.Opener = a.opener(an.progress)
		if an.Files.Paths, err = records.List(args, an.OutputPath, "pgn"); err != nil {
			return err
		}
		if err := an.checkOutputs(); err != nil {
			return err
		}
		unlock, err := lockPlot(an.graph)
		if err != nil {
			return err
		}
		defer unlock()
		if an.Options, an.Limits, err = think.resolve(a.cores); err != nil {
			return err
		}
		an.Cores, an.Options.Threads = a.cores, think.options.Threads
		return an.annotate()
	})
	return cmd
}

// checkOutputs refuses, before the work, outputs that would replace the input, each other, or a file of another kind.
func (an *annotator) checkOutputs() error {
	files := slices.Clone(an.Files.Paths)
	for _, output := range []string{an.OutputPath, an.graph, an.html} {
		if output != "" && slices.ContainsFunc(files, func(file string) bool { return records.SameFile(file, output) }) {
			return usagef("the input, --output, --graph and --html must be different files")
		}
		files = append(files, output)
	}
	if an.html == "" {
		return nil
	}
	return sheet.File.Check(an.html)
}

func (an *annotator) annotate() error {
	an.Out = an.progress
	an.Progress = an.progress.add
	an.OnGame = an.printGame
	if an.asJSON {
		an.Out = io.Discard
	}
	// The total grows as games are read, and is one too many so that the bar never finishes.
	an.progress.start(1)
	err := an.Run(an.cmd.Context())
	an.progress.clear()
	// A run that was stopped still gets the page of its finished games.
	if !an.sheet.IsEmpty() {
		err = errors.Join(err, sheet.File.Write(an.html, an.sheet.Write))
	}
	if err != nil {
		return err
	}
	if an.Resumed > 0 {
		an.cmd.PrintErrf("note: the output already had %s\n", plain.Count(an.Resumed, "game", "games"))
	}
	return cmp.Or(an.printTotals(), an.Files.Err())
}

// printGame sums up an annotated game.
func (an *annotator) printGame(game review.Annotated) (err error) {
	an.progress.clear()
	an.think.warnOfTables(an.progress.say, an.Options, game.Record.Final)
	if an.asJSON {
		err = printJSON(an.cmd, struct {
			File string `json:"file"`
			placeJSON
			*review.Report
		}{game.File, placeJSON{Game: game.Record.Number, Line: game.Record.StartLine}, game.Report})
	}
	if err == nil && an.graph != "" {
		err = saveGraph(an.graph, game.Overall, game.Report)
	}
	if err == nil && an.html != "" {
		err = an.sheet.Add(&game.Record.Game, game.Report)
	}
	if err != nil || !game.IsNew {
		return err
	}
	prefix := ""
	if len(an.Files.Paths) > 1 {
		prefix = game.File + ": "
	}
	for _, p := range []review.Player{game.Report.White, game.Report.Black} {
		an.cmd.PrintErrf("%sGame %d, %s: accuracy %.1f%%, %s, %s, %s\n", prefix, game.Record.Number, p.Name, p.Accuracy,
			plain.Count(p.Inaccuracies, "inaccuracy", "inaccuracies"), plain.Count(p.Mistakes, "mistake", "mistakes"), plain.Count(p.Blunders, "blunder", "blunders"))
	}
	return nil
}

// printTotals uses stdout unless the games go there.
func (an *annotator) printTotals() error {
	players, out := an.Totals.Players(), an.cmd.OutOrStdout()
	switch {
	case len(players) == 0:
		return nil
	case an.asJSON:
		return json.NewEncoder(out).Encode(map[string]any{"players": players})
	case an.OutputPath == "":
		out = an.cmd.ErrOrStderr()
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nPlayer\tVariant\tGames\tMoves\tAccuracy\tAll\tOpening\tMiddlegame\tEndgame")
	for _, p := range players {
		fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%.1f%%", p.Name, p.Variant, p.Games, p.Moves, p.Accuracy)
		for _, c := range []review.Counts{p.Counts, p.Phases[review.Opening], p.Phases[review.Middlegame], p.Phases[review.Endgame]} {
			fmt.Fprintf(table, "\t%d/%d/%d", c.Inaccuracies, c.Mistakes, c.Blunders)
		}
		fmt.Fprintln(table)
	}
	fmt.Fprintln(table, "The counts are inaccuracies/mistakes/blunders.")
	return table.Flush()
}
