package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cubist-engine/cubist/protocol/records"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/problem"
)

func (a *app) analysisCommands() []*cobra.Command {
	return []*cobra.Command{a.analyzeCommand(), a.convertCommand(), a.annotateCommand(), a.puzzlesCommand(), a.playCommand()}
}

// analyzer runs the analyze command.
type analyzer struct {
	cmd        *cobra.Command
	controller *control.Controller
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
	var (
		fen, moves string
		an         analyzer
	)
	cmd := &cobra.Command{
		Use:     "analyze [FILE]",
		Aliases: []string{"analyse"},
		Short:   "Find the best lines in a position, or in each position or game of a file",
		Long: `Analyze finds the best lines in a position, given by --fen, --moves or both.
Scores are in pawns, for White; #3 is a win in three moves.

With a FILE, or "-" for stdin, it takes each position of an EPD file and counts
those solved, or the final position of each game of a PGN file.

With --mate it solves a problem exhaustively, with no limit on time unless
--movetime gives one: every key, with its threats, defences and duals, and the
tries. Of an EPD file it says which problems are sound; a line's dm replaces N.`,
		Example: `  cubist analyze --moves "1.d4 b5 2.e4 b4 3.e5 d6 4.f4 e6 5.Be2 Bb7 6.Bf3 Bxf3 7.Qxf3"
  cubist analyze --fen "4k3/8/8/8/1b6/8/3P4/4K3[QN] w - - 0 1" --multipv 3 --depth 12
  cubist analyze testdata/cubic-mates.epd
  cubist analyze --variant chess --fen "kbK5/pp6/1P6/8/8/8/8/R7 w" --mate 2`,
		Args: cobra.MaximumNArgs(1),
	}
	flags := addThinkingFlags(cmd, 3*time.Second)
	addFENFlag(cmd, &fen)
	cmd.Flags().StringVar(&moves, "moves", "", "`MOVES` to play first, as a book prints them or in UCI")
	flags.options.MultiPV = 1
	cmd.Flags().Var(engineOption(control.MultiPVOption, &flags.options, flags.options.MultiPV), "multipv", "how many best lines to find")
	cmd.Flags().BoolVar(&an.asJSON, "json", false, "print one line of JSON for each position")
	cmd.Flags().Var(ranged(&an.problem.Moves, 1, problem.MaxMoves), "mate", "find every way to mate within this many moves")
	cmd.Flags().StringSliceVar(&an.only, "searchmoves", nil, "search only these first `MOVES`")
	cmd.Flags().StringSliceVar(&an.except, "exclude", nil, "leave out these first `MOVES`")
	cmd.MarkFlagsMutuallyExclusive("mate", "depth", "nodes")
	cmd.RunE = run(func(cmd *cobra.Command, args []string) (err error) {
		if len(args) > 0 && fen+moves != "" {
			return usagef("give a FILE, or --fen and --moves, but not both (moves need quotes around them)")
		}
		if len(args) > 0 && len(an.only)+len(an.except) > 0 {
			return usagef("--searchmoves and --exclude are for one position, not a FILE (moves need quotes around them)")
		}
		an.cmd, an.progress = cmd, newProgress(cmd, "positions")
		if an.problem.Moves > 0 {
			an.problem.HashMB, an.limits.MoveTime = flags.options.HashMB, flags.moveTime
		} else {
			if an.controller, an.limits, err = flags.start(a.cores); err != nil {
				return err
			}
			defer an.controller.Close()
		}
		if len(args) > 0 {
			return a.opener(an.progress).Read(cmd.Context(), args[0], an.analyzeFile)
		}
		return an.analyzeMoves(a.rules, fen, moves)
	})
	return cmd
}

func (an *analyzer) analyzeMoves(rules engine.Rules, fen, moves string) error {
	record, err := pgn.ReadMoves(moves, fen, rules)
	if err != nil {
		return err
	}
	for _, warning := range record.Warnings {
		an.cmd.PrintErrln("warning:", warning)
	}
	if variant := record.Rules.Variant; record.Assumed && variant != engine.Cubic && moves != "" {
		an.cmd.PrintErrf("note: no variant is named, and the moves are legal in %s, so that was assumed\n", variant)
	} else if record.Assumed && fen != "" {
		an.cmd.PrintErrln("note:", records.AssumedNote(variant))
	}
	if an.limits.Moves, err = an.firstMoves(record.Final); err != nil {
		return err
	}
	return an.analyzeGame(record.Final, placeJSON{}, true)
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
	for text := range strings.FieldsSeq(strings.Join(values, " ")) {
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
// of each depth on the way if showIterations is set.
func (an *analyzer) analyzeGame(g *engine.Game, place placeJSON, showIterations bool) error {
	if an.problem.Moves > 0 {
		return an.solveProblem(g, place)
	}
	if err := an.controller.CheckEvaluation(g); err != nil {
		return err
	}
	an.controller.Clear() // A result is not to depend on the games before it.
	if an.asJSON {
		out := analysisJSON{place, review.NewAnalysis(g, an.controller.Search(an.cmd.Context(), g, an.limits, nil))}
		return json.NewEncoder(an.cmd.OutOrStdout()).Encode(out)
	}
	if !printPosition(an.cmd, g) {
		return nil
	}
	printer := newPVPrinter(an.cmd, g)
	var progress func(search.Result)
	if showIterations {
		progress = printer.print
	}
	result := an.controller.Search(an.cmd.Context(), g, an.limits, progress)
	return printer.finish(result)
}

// analyzeSuite prints a line for each position, and then how many were solved.
func (an *analyzer) analyzeSuite(in *records.File) error {
	var suite review.Suite
	an.progress.start(unknownTotal)
	err := in.EachPosition(func(p *epd.Position) error {
		result, solved, err := suite.Search(an.cmd.Context(), an.controller, p, an.limits)
		if err != nil {
			return err
		}
		an.progress.clear()
		defer an.progress.add(1, 0)
		if an.asJSON {
			place := placeJSON{Line: p.Line, ID: p.ID, Solved: solved}
			return json.NewEncoder(an.cmd.OutOrStdout()).Encode(analysisJSON{place, review.NewAnalysis(p.Game, result)})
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
