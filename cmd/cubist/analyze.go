package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/screen"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/records"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/problem"
)

func (a *app) analysisCommands() []*cobra.Command {
	return []*cobra.Command{a.analyzeCommand(), a.studyCommand(), a.diagramCommand(), a.convertCommand(), a.annotateCommand(), a.puzzlesCommand(), a.playCommand()}
}

// analyzer runs the analyze command.
type analyzer struct {
	cmd        *cobra.Command
	controller *control.Controller
	think      *searchFlags
	limits     search.Limits
	progress   *progress
	asJSON     bool
	// problem has a number of moves if positions are to be solved, and not searched.
	problem problem.Options
	// only and except are the first moves to search, and to leave out.
	only, except []string
}

// analysisJSON is a line of --json output.
type analysisJSON struct {
	placeJSON
	review.Analysis
}

// placeJSON is a position's place in a file, and whether the answer that it states was found.
type placeJSON struct {
	Game   int    `json:"game,omitempty"`
	Line   int    `json:"line,omitempty"`
	ID     string `json:"id,omitempty"`
	Solved *bool  `json:"solved,omitempty"`
}

func (a *app) analyzeCommand() *cobra.Command {
	var an analyzer
	cmd := &cobra.Command{
		Use:     "analyze [FILE]",
		Aliases: []string{"analyse"},
		Short:   "Find the best lines in a position, or in each position or game of a file",
		Long: `Analyze finds the best lines in a position. Scores are in pawns, for White; #3
is a win in three moves. Given only a FILE, it takes each position of an EPD
file and counts those solved, or the final position of each game of a PGN file.

With --mate it solves a problem exhaustively, with no limit on time unless
--movetime gives one: every key, with its threats, defences and duals, and the
tries. Of an EPD file it says which problems are sound; a line's dm replaces N.`,
		Example: `  cubist analyze --moves "1.d4 b5 2.e4 b4 3.e5 d6 4.f4 e6 5.Be2 Bb7 6.Bf3 Bxf3 7.Qxf3"
  cubist analyze --fen "4k3/8/8/8/1b6/8/3P4/4K3[QN] w - - 0 1" --multipv 3 --depth 12
  cubist analyze games.pgn --game 3 --at 17... --nodes 5M
  cubist analyze testdata/cubic-mates.epd
  cubist analyze --variant chess --fen "kbK5/pp6/1P6/8/8/8/8/R7 w" --mate 2`,
	}
	flags := addThinkingFlags(cmd, 3*time.Second)
	position := a.addPositionFlags(cmd)
	flags.options.MultiPV = 1
	cmd.Flags().Var(engineOption(control.MultiPVOption, &flags.options, flags.options.MultiPV), "multipv", "how many best lines to find")
	cmd.Flags().BoolVar(&an.asJSON, "json", false, "print one line of JSON for each position")
	cmd.Flags().Var(ranged(&an.problem.Moves, 1, problem.MaxMoves), "mate", "find every way to mate within this many moves")
	cmd.Flags().StringSliceVar(&an.only, "searchmoves", nil, "score each of these first `MOVES`, and no other")
	cmd.Flags().StringSliceVar(&an.except, "exclude", nil, "leave out these first `MOVES`")
	cmd.MarkFlagsMutuallyExclusive("mate", "depth", "nodes")
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) (err error) {
		if err := position.check(); err != nil {
			return err
		}
		an.cmd, an.think, an.progress = cmd, flags, newProgress(cmd, "positions")
		flags.fitsHash = !cmd.Flags().Changed("hash")
		if an.problem.Moves > 0 {
			an.problem.HashMB, an.limits.MoveTime = flags.options.HashMB, flags.moveTime
		} else {
			if an.controller, an.limits, err = flags.start(a.cores); err != nil {
				return err
			}
			defer an.controller.Close()
		}
		if position.Path != "" && !position.choosesOne() && len(an.only)+len(an.except) == 0 {
			return a.opener(an.progress).Read(cmd.Context(), position.Path, an.analyzeFile)
		}
		return an.analyzePosition(position)
	})
	return cmd
}

func (an *analyzer) analyzePosition(position *positionFlags) error {
	p, err := position.open()
	if err != nil {
		return err
	}
	if an.limits.Moves, err = an.firstMoves(p.Game); err != nil {
		return err
	}
	if len(an.only) > 0 && an.controller != nil && !an.cmd.Flags().Changed("multipv") {
		lines := min(len(an.limits.Moves), control.Number(control.MultiPVOption).Max)
		if err := an.controller.Set(control.MultiPVOption, strconv.Itoa(lines)); err != nil {
			return err
		}
	}
	return an.analyzeGame(p.Game, placeJSON{Game: p.Record.Number, Line: p.Record.StartLine}, true)
}

// firstMoves returns what --searchmoves and --exclude leave, or nil if neither is given.
func (an *analyzer) firstMoves(g *engine.Game) ([]engine.Move, error) {
	only, errOnly := parseMoveList(g, "--searchmoves", an.only)
	except, errExcept := parseMoveList(g, "--exclude", an.except)
	if err := cmp.Or(errOnly, errExcept); err != nil || len(only)+len(except) == 0 {
		return nil, err
	}
	moves := slices.DeleteFunc(g.LegalMoves(), func(m engine.Move) bool {
		return len(only) > 0 && !slices.Contains(only, m) || slices.Contains(except, m)
	})
	if len(moves) == 0 {
		return nil, errors.New("--exclude leaves no move to search")
	}
	return moves, nil
}

func parseMoveList(g *engine.Game, flag string, values []string) (moves []engine.Move, err error) {
	for _, text := range moveWords(values) {
		m, err := g.Parse(text)
		if err != nil {
			return nil, fmt.Errorf("%s %q: %w", flag, text, err)
		}
		moves = append(moves, m)
	}
	return moves, nil
}

func (an *analyzer) analyzeFile(in *records.File) error {
	defer an.progress.clear()
	switch holdsPositions := in.HoldsPositions(); {
	case holdsPositions && an.problem.Moves > 0:
		return an.solveProblems(in)
	case holdsPositions:
		return an.analyzeSuite(in)
	}
	return in.EachGame(func(r *pgn.Record) error {
		if !an.asJSON {
			an.cmd.Printf("Game %d: %s - %s\n", r.Number, cmp.Or(r.Tag("White"), "?"), cmp.Or(r.Tag("Black"), "?"))
			defer an.cmd.Println()
		}
		return an.analyzeGame(r.Final, placeJSON{Game: r.Number, Line: r.StartLine}, false)
	})
}

// analyzeGame prints a position and its best lines: the final ones, and those
// of each depth on the way if showIterations is set. A terminal shows only the latest.
func (an *analyzer) analyzeGame(g *engine.Game, place placeJSON, showIterations bool) error {
	if an.problem.Moves > 0 {
		return an.solveProblem(g, place)
	}
	if err := an.controller.CheckEvaluation(g); err != nil {
		return err
	}
	an.think.warnOfTables(an.progress.say, an.controller.Settings().Search, g)
	an.controller.Clear() // A result is not to depend on the games before it.
	if an.asJSON {
		out := analysisJSON{place, review.NewAnalysis(g, an.controller.Search(an.cmd.Context(), g, an.limits, nil))}
		return printJSON(an.cmd, out)
	}
	if !printPosition(an.cmd, g) {
		return nil
	}
	printer := newPVPrinter(an.cmd, g)
	switch {
	case screen.CanDraw(an.cmd.OutOrStdout()):
		return printer.finish(printer.searchInPlace(an.controller, an.limits))
	case showIterations:
		return printer.finish(an.controller.Search(an.cmd.Context(), g, an.limits, printer.print))
	}
	return printer.finish(an.controller.Search(an.cmd.Context(), g, an.limits, nil))
}

// analyzeSuite prints a line for each position, and then how many were solved.
func (an *analyzer) analyzeSuite(in *records.File) error {
	var suite review.Suite
	if !an.asJSON {
		an.cmd.PrintErrln("Scores are for White.")
	}
	an.progress.start(unknownTotal)
	err := in.EachPosition(func(p *epd.Position) error {
		an.think.warnOfTables(an.progress.say, an.controller.Settings().Search, p.Game)
		result, solved, err := suite.Search(an.cmd.Context(), an.controller, p, an.limits)
		if err != nil {
			return err
		}
		an.progress.clear()
		defer an.progress.add(1, 0)
		if an.asJSON {
			place := placeJSON{Line: p.Line, ID: p.ID, Solved: solved}
			return printJSON(an.cmd, analysisJSON{place, review.NewAnalysis(p.Game, result)})
		}
		return printSuiteLine(an.cmd, p, result, solved)
	})
	if suite.Stated > 0 {
		an.printSummary(in, fmt.Sprintf("Solved %d of %d", suite.Solved, suite.Stated))
	}
	return err
}

// printSummary ends a file's results. It keeps out of the way of JSON.
func (an *analyzer) printSummary(in *records.File, summary string) {
	an.progress.clear()
	if an.asJSON {
		an.cmd.PrintErrln(summary)
	} else {
		an.cmd.Println(summary)
	}
	in.RepeatAssumed()
}
