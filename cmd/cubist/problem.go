package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/records"
	"github.com/cubist-engine/cubist/protocol/review"
)

// problemJSON is a line of --json output with --mate.
type problemJSON struct {
	placeJSON
	review.Problem
}

// solveProblem prints a position and its whole solution.
func (an *analyzer) solveProblem(g *engine.Game, place placeJSON) error {
	if !an.asJSON {
		printPosition(an.cmd, g)
	}
	options := an.problem
	options.FirstMoves = an.limits.Moves
	p, err := review.SolveProblem(an.cmd.Context(), g, options, an.limits.MoveTime)
	if err != nil {
		return err
	}
	if an.asJSON {
		err = printJSON(an.cmd, problemJSON{place, p})
	} else {
		_, err = fmt.Fprint(an.cmd.OutOrStdout(), p.Text(len(options.FirstMoves) > 0))
	}
	return cmp.Or(err, an.cmd.Context().Err())
}

// solveProblems prints a line for each problem of a file, and then how many are sound.
func (an *analyzer) solveProblems(in *records.File) error {
	var suite review.Suite
	options := an.problem
	options.KeysOnly = !an.asJSON
	an.progress.description = "problems"
	an.progress.start(unknownTotal)
	err := in.EachPosition(func(position *epd.Position) error {
		p, solved, err := suite.Solve(an.cmd.Context(), position, options, an.limits.MoveTime)
		if err != nil {
			in.Reject(position.Line, err)
			return nil
		}
		an.progress.clear()
		defer an.progress.add(1, 0)
		if an.asJSON {
			return printJSON(an.cmd, problemJSON{placeJSON{Line: position.Line, ID: position.ID, Solved: solved}, p})
		}
		line := strings.TrimSpace(fmt.Sprintf("%-10s #%-2d %-11s %6.2fs  %s", labelOf(position), p.Mate, p.Verdict, float64(p.TimeMS)/1000, p.KeyList()))
		if solved != nil && !*solved && p.Verdict != review.Unfinished {
			line += "  (NOT the keys in bm)"
		}
		_, err = fmt.Fprintln(an.cmd.OutOrStdout(), line)
		return err
	})
	summary := fmt.Sprintf("Sound: %d of %d", suite.Sound, in.Good)
	if suite.Stated > 0 {
		summary += fmt.Sprintf("\nThe keys are exactly those in bm: %d of %d", suite.Solved, suite.Stated)
	}
	if in.Good > 0 {
		an.printSummary(in, summary)
	}
	return err
}
