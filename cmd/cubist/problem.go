package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search/problem"
)

// problemJSON is a line of --json output with --mate.
type problemJSON struct {
	placeJSON
	review.Problem
}

// solve returns an unfinished problem, and no error, if the time runs out or the user interrupts.
// A negative number of moves is of a mate that the side to move cannot escape.
func (an *analyzer) solve(g *engine.Game, options problem.Options) (review.Problem, error) {
	ctx := an.cmd.Context()
	if an.limits.MoveTime > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, an.limits.MoveTime)
		defer cancel()
	}
	if options.Moves < 0 {
		return review.SolveDefence(ctx, g, -options.Moves)
	}
	solution, err := problem.Solve(ctx, g, options)
	if solution == nil {
		return review.Problem{}, err
	}
	return review.NewProblem(g, options.Moves, solution, err == nil), nil
}

// solveProblem prints a position and its whole solution.
func (an *analyzer) solveProblem(g *engine.Game, place placeJSON) error {
	if !an.asJSON {
		printPosition(an.cmd, g)
	}
	options := an.problem
	options.FirstMoves = an.limits.Moves
	p, err := an.solve(g, options)
	if err != nil {
		return err
	}
	if len(an.limits.Moves) > 0 {
		p.NoMate = 0 // another move may mate
	}
	if an.asJSON {
		err = json.NewEncoder(an.cmd.OutOrStdout()).Encode(problemJSON{place, p})
	} else {
		_, err = fmt.Fprint(an.cmd.OutOrStdout(), solutionText(p, len(an.limits.Moves) > 0))
	}
	return cmp.Or(err, an.cmd.Context().Err())
}

// solveProblems prints a line for each problem of a file, and then how many are sound.
func (an *analyzer) solveProblems(in *input) error {
	var sound, stated, matched int
	in.bar = newBar(-1, "problems")
	err := in.eachPosition(func(position *epd.Position) error {
		options := an.problem
		options.Moves, options.KeysOnly = cmp.Or(position.Mate, options.Moves), !an.asJSON
		p, err := an.solve(position.Game, options)
		if err != nil {
			in.good, in.bad = in.good-1, in.bad+1
			in.printErr(fmt.Sprintf("%s:%d: %v", in.name, position.Line, err))
			return nil
		}
		place, remark := placeJSON{Line: position.Line, ID: position.ID}, ""
		if p.Verdict == review.Sound {
			sound++
		}
		if len(position.Best) > 0 && position.Mate >= 0 {
			stated++
			if place.Solved = new(p.HasKeys(position.Game, position.Best)); *place.Solved {
				matched++
			} else if p.Verdict != review.Unfinished {
				remark = "  (NOT the keys in bm)"
			}
		}
		clearBar(in.bar)
		defer setBar(in.bar, int64(in.good))
		if an.asJSON {
			return json.NewEncoder(an.cmd.OutOrStdout()).Encode(problemJSON{place, p})
		}
		line := fmt.Sprintf("%-10s #%-2d %-11s %6.2fs  %s", cmp.Or(position.ID, fmt.Sprint("line ", position.Line)), p.Mate, p.Verdict, float64(p.TimeMS)/1000, keyList(p))
		_, err = fmt.Fprintln(an.cmd.OutOrStdout(), strings.TrimSpace(line)+remark)
		return err
	})
	summary := fmt.Sprintf("Sound: %d of %d", sound, in.good)
	if stated > 0 {
		summary += fmt.Sprintf("\nThe keys are exactly those in bm: %d of %d", matched, stated)
	}
	if in.good > 0 {
		an.printSummary(in, summary)
	}
	return err
}

func keyList(p review.Problem) string {
	var keys []string
	for _, key := range p.Keys {
		if keys = append(keys, key.SAN); key.MateIn < p.Mate {
			keys = append(keys, fmt.Sprintf("(in %d)", key.MateIn))
		}
	}
	return strings.Join(keys, " ")
}

// solutionText numbers the moves from 1, as problemists do.
func solutionText(p review.Problem, restricted bool) string {
	var text strings.Builder
	for _, key := range p.Keys {
		remark := "!"
		if key.MateIn < p.Mate {
			remark += fmt.Sprintf(" (short: mate in %d)", key.MateIn)
		}
		writeAttack(&text, key, 1, "", remark)
		text.WriteString("\n")
	}
	if slices.ContainsFunc(p.Keys, isCutShort) {
		fmt.Fprintf(&text, "The play is cut short, at the limit of %d listed moves. Every key is listed.\n\n", problem.MaxListedMoves)
	}
	if len(p.Tries) > 0 {
		text.WriteString("Tries:\n")
		for _, try := range p.Tries {
			fmt.Fprintf(&text, "  1. %s? but 1... %s!\n", try.SAN, try.Refutation.SAN)
		}
		text.WriteString("\n")
	}
	if restricted {
		text.WriteString("Only the chosen first moves were tried.\n")
	}
	keys := plural(len(p.Keys), "key", "keys")
	text.WriteString(map[review.Verdict]string{
		review.Sound:      fmt.Sprintf("Sound: mate in %d has one key, %s.", p.Mate, keyList(p)),
		review.Cooked:     fmt.Sprintf("Cooked: mate in %d has %s: %s.", p.Mate, keys, keyList(p)),
		review.Short:      fmt.Sprintf("Short: there is a mate in fewer than %d, among %s: %s.", p.Mate, keys, keyList(p)),
		review.NoSolution: fmt.Sprintf("No solution: there is no mate in %d.", p.Mate),
		review.Unfinished: fmt.Sprintf("Unfinished: it was stopped with %s found.", keys),
	}[p.Verdict])
	return fmt.Sprintf("%s (%.2fs, %s nodes)\n", &text, float64(p.TimeMS)/1000, abbreviate(p.Nodes))
}

func isCutShort(a review.Attack) bool {
	return a.Omitted || slices.ContainsFunc(a.Threats, isCutShort) ||
		slices.ContainsFunc(a.Replies, func(r review.Reply) bool { return r.Defends && slices.ContainsFunc(r.Continuations, isCutShort) })
}

const solutionIndent = "    "

func writeAttack(text *strings.Builder, a review.Attack, number int, indent, remark string) {
	if a.Zugzwang {
		remark += " (zugzwang)"
	}
	fmt.Fprintf(text, "%s%d. %s%s\n", indent, number, a.SAN, remark)
	indent += solutionIndent
	if len(a.Threats) > 0 {
		writeContinuations(text, "threat:", a.Threats, number+1, indent, "")
	}
	// Replies that are met alike share a line, and those that do not defend come last.
	for _, defends := range []bool{true, false} {
		rest := slices.DeleteFunc(slices.Clone(a.Replies), func(r review.Reply) bool { return r.Defends != defends })
		for len(rest) > 0 {
			first, names, remark := rest[0], []string{rest[0].SAN}, ""
			rest = slices.DeleteFunc(rest[1:], func(r review.Reply) bool {
				alike := areLeaves(first.Continuations) && areLeaves(r.Continuations) && moveList(r.Continuations) == moveList(first.Continuations)
				if alike {
					names = append(names, r.SAN)
				}
				return alike
			})
			label := fmt.Sprintf("%d... %s", number, strings.Join(names, ", "))
			if !defends {
				label += " (no defence)"
			} else if first.Dual {
				remark = " (dual)"
			}
			writeContinuations(text, label, first.Continuations, number+1, indent, remark)
		}
	}
}

func writeContinuations(text *strings.Builder, label string, attacks []review.Attack, number int, indent, remark string) {
	if areLeaves(attacks) {
		fmt.Fprintf(text, "%s%s %d. %s%s\n", indent, label, number, moveList(attacks), remark)
		return
	}
	fmt.Fprintf(text, "%s%s\n", indent, label)
	for _, a := range attacks {
		writeAttack(text, a, number, indent+solutionIndent, remark)
	}
}

// areLeaves reports whether no play follows any of some moves.
func areLeaves(attacks []review.Attack) bool {
	return !slices.ContainsFunc(attacks, func(a review.Attack) bool { return len(a.Replies) > 0 })
}

func moveList(attacks []review.Attack) string {
	var names []string
	for _, a := range attacks {
		names = append(names, a.SAN)
	}
	return strings.Join(names, ", ")
}
