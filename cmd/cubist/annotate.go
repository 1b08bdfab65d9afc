package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/internal/sys/chart"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/review"
)

// annotator runs the annotate command.
type annotator struct {
	inputs
	files  []string
	graph  string
	asJSON bool
	// out takes the annotated games. It is output, if there is one.
	out    io.Writer
	output *review.Output
	// places holds the games that have been read and not yet reported.
	places map[*pgn.Record]gamePlace
	totals review.Totals
	// resumeErr is why the reading stopped at a game that the output was compared with.
	resumeErr error
	resumed   int
}

// gamePlace is a game's file, and its number among those of all the files.
type gamePlace struct {
	file    string
	overall int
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
		Example: "  cubist annotate testdata/cubic-sample.txt --output annotated.pgn --graph scores.svg\n  cubist annotate round1.pgn round2.pgn --json",
		Args:    cobra.MinimumNArgs(1),
	}
	an, output := annotator{inputs: inputs{app: a, cmd: cmd}, places: map[*pgn.Record]gamePlace{}}, ""
	think := addThinkingFlags(cmd, 300*time.Millisecond)
	flags := cmd.Flags()
	flags.Lookup("threads").Usage = "search threads for each game (default: one, as each core takes a game; more if there are few games)"
	flags.Lookup("hash").DefValue = annotateHashMB
	_ = flags.Lookup("hash").Value.Set(annotateHashMB) // it is in range
	flags.StringVarP(&output, "output", "o", "", "write the games to this `FILE`, or resume it (default: stdout)")
	flags.StringVar(&an.graph, "graph", "", "draw the scores in this SVG `FILE`; later games add their number to its name")
	flags.BoolVar(&an.asJSON, "json", false, "print a line of JSON for each game, and one for the totals; the PGN goes only to --output")
	cmd.RunE = run(func(cmd *cobra.Command, args []string) (err error) {
		if an.files, err = listFiles(args, output, "pgn"); err != nil {
			return err
		}
		if output != "" && sameFile(output, an.graph) ||
			slices.ContainsFunc(an.files, func(file string) bool { return sameFile(file, output) || sameFile(file, an.graph) }) {
			return usagef("the input, --output and --graph must be different files")
		}
		unlock, err := lockPlot(an.graph)
		if err != nil {
			return err
		}
		defer unlock()
		config := review.Config{Cores: a.cores}
		if config.Options, config.Limits, err = think.resolve(a.cores); err != nil {
			return err
		}
		config.Options.Threads = think.options.Threads
		if an.out = cmd.OutOrStdout(); an.asJSON {
			an.out = io.Discard
		}
		if output == "" {
			return an.annotate(config)
		}
		if an.output, err = review.OpenOutput(output, config.Limits); err != nil {
			return err
		}
		an.out = an.output
		if err = an.output.ExpectSetup(config.Options); err == nil {
			err = an.annotate(config)
		}
		return errors.Join(err, an.output.Close())
	})
	return cmd
}

// lockPlot checks and locks the path of a plot, if there is one, before the work starts.
func lockPlot(path string) (unlock func(), err error) {
	if path == "" {
		return func() {}, nil
	}
	if err := chart.Check(path); err != nil {
		return nil, err
	}
	return store.Lock(path)
}

func (an *annotator) annotate(config review.Config) error {
	// The total grows as games are read, and is one too many so that the bar never finishes.
	an.bar = newBar(1, "positions")
	progress := func() {
		if an.bar != nil {
			_ = an.bar.Add(1)
		}
	}
	err := cmp.Or(review.Games(an.cmd.Context(), config, an.unreviewed(), progress, an.write), an.resumeErr)
	err = cmp.Or(err, an.cmd.Context().Err())
	if clearBar(an.bar); an.resumed > 0 && err == nil {
		an.cmd.PrintErrf("note: the output already had %s\n", plural(an.resumed, "game", "games"))
	}
	if err != nil {
		return err
	}
	return cmp.Or(an.printTotals(), an.err())
}

// unreviewed reads the games. It reports those that the output already has, and yields the rest.
func (an *annotator) unreviewed() iter.Seq[*pgn.Record] {
	return func(yield func(*pgn.Record) bool) {
		overall := 0
		read := func(in *input) error {
			if in.holdsPositions() {
				return fmt.Errorf("%s holds positions, not games; cubist analyze takes those", in.name)
			}
			before := overall
			return in.eachGame(func(record *pgn.Record) error {
				overall = before + record.Number
				if an.places[record] = (gamePlace{in.name, overall}); an.resume(record) {
					return stopUnless(an.resumeErr == nil)
				}
				if an.bar != nil {
					an.bar.AddMax(record.Final.Plies() + 1)
				}
				return stopUnless(yield(record))
			})
		}
		an.each(an.files, func(path string) error { return an.open(path, read) })
	}
}

// resume reports whether a game needs no review, because it has one or because of resumeErr.
func (an *annotator) resume(record *pgn.Record) bool {
	if an.output == nil {
		return false
	}
	var earlier *pgn.Record
	earlier, an.resumeErr = an.output.Earlier(record)
	if errors.Is(an.resumeErr, review.ErrTooLong) {
		an.leaveOut(record)
		an.resumeErr = nil
		return true
	}
	if earlier != nil {
		record.Game = earlier.Game
		an.resumed++
		an.resumeErr = an.report(record, false)
	}
	return earlier != nil || an.resumeErr != nil
}

func (an *annotator) write(record *pgn.Record, _ *review.Review) error {
	clearBar(an.bar)
	text, err := record.AppendText(nil)
	if err == nil && len(text) > pgn.MaxGameText {
		an.leaveOut(record)
		return nil
	}
	if err == nil {
		_, err = an.out.Write(text)
	}
	if err != nil {
		return err
	}
	return an.report(record, true)
}

// leaveOut has the command fail, once it has done the other games.
func (an *annotator) leaveOut(record *pgn.Record) {
	an.failures = append(an.failures, fmt.Errorf("%s:%d: game %d %w", an.places[record].file, record.StartLine, record.Number, review.ErrTooLong))
	delete(an.places, record)
}

// report sums up an annotated game. It is new unless an earlier run annotated it.
func (an *annotator) report(record *pgn.Record, isNew bool) error {
	defer delete(an.places, record)
	report, err := review.NewReport(&record.Game)
	if err != nil {
		return err
	}
	an.totals.Add(report)
	file, prefix := an.places[record].file, ""
	if len(an.files) > 1 {
		prefix = file + ": "
	}
	if an.asJSON {
		err = json.NewEncoder(an.cmd.OutOrStdout()).Encode(struct {
			File string `json:"file"`
			placeJSON
			*review.Report
		}{file, placeJSON{Game: record.Number, Line: record.StartLine}, report})
	}
	if err == nil && an.graph != "" {
		err = an.drawScores(record, report)
	}
	if err != nil || !isNew {
		return err
	}
	for _, p := range []review.Player{report.White, report.Black} {
		an.cmd.PrintErrf("%sGame %d, %s: accuracy %.1f%%, %s, %s, %s\n", prefix, record.Number, p.Name, p.Accuracy,
			plural(p.Inaccuracies, "inaccuracy", "inaccuracies"), plural(p.Mistakes, "mistake", "mistakes"), plural(p.Blunders, "blunder", "blunders"))
	}
	return nil
}

// printTotals uses stdout unless the games go there.
func (an *annotator) printTotals() error {
	players, out := an.totals.Players(), an.cmd.OutOrStdout()
	switch {
	case len(players) == 0:
		return nil
	case an.asJSON:
		return json.NewEncoder(out).Encode(map[string]any{"players": players})
	case an.output == nil:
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

// maxPlottedPawns is where the graph shows a mate, and any greater lead.
const maxPlottedPawns = 10

// plottedPawns returns White's lead after a move.
func plottedPawns(m review.MoveReport) float64 {
	switch {
	case m.Score == nil && m.Color == "white", m.Score != nil && m.Score.Table == "win":
		return maxPlottedPawns
	case m.Score == nil, m.Score.Table == "loss":
		return -maxPlottedPawns
	case m.Score.Mate != nil:
		return math.Copysign(maxPlottedPawns, float64(*m.Score.Mate))
	}
	return min(max(float64(*m.Score.Centipawns)/100, -maxPlottedPawns), maxPlottedPawns)
}

// drawScores works from the annotated game alone, so that it can draw those of an earlier run.
func (an *annotator) drawScores(record *pgn.Record, report *review.Report) error {
	panel := chart.Panel{Title: report.White.Name + " - " + report.Black.Name, XLabel: "Move", YLabel: "Pawns for White", Levels: []float64{0}}
	for grade := review.Inaccuracy; grade <= review.Blunder; grade++ {
		panel.Marks = append(panel.Marks, chart.Marks{Name: grade.String()})
	}
	for i, m := range report.Moves {
		if m.Score == nil && i < len(report.Moves)-1 {
			continue // the user has deleted it
		}
		point := chart.Point{X: float64(m.Number), Y: plottedPawns(m)}
		if m.Color == "black" {
			point.X += 0.5
		}
		panel.Line = append(panel.Line, point)
		for j, marks := range panel.Marks {
			if strings.EqualFold(marks.Name, m.Grade) {
				panel.Marks[j].Points = append(marks.Points, point)
			}
		}
	}
	path, number := an.graph, an.places[record].overall
	if ending := filepath.Ext(path); number > 1 {
		path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, ending), number, ending)
	}
	return chart.Save(path, panel)
}
