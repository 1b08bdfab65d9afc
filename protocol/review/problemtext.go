package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/search/problem"
)

// KeyList writes the keys on one line.
func (p Problem) KeyList() string {
	var keys []string
	for _, key := range p.Keys {
		keys = append(keys, key.SAN)
		if key.MateIn < p.Mate {
			keys = append(keys, fmt.Sprintf("(in %d)", key.MateIn))
		}
	}
	return strings.Join(keys, " ")
}

// Text writes the whole solution for people, with the moves numbered from 1, as problemists do.
// restricted says that only some first moves were tried.
func (p Problem) Text(restricted bool) string {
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
	keys := plain.Count(len(p.Keys), "key", "keys")
	text.WriteString(map[Verdict]string{
		Sound:      fmt.Sprintf("Sound: mate in %d has one key, %s.", p.Mate, p.KeyList()),
		Cooked:     fmt.Sprintf("Cooked: mate in %d has %s: %s.", p.Mate, keys, p.KeyList()),
		Short:      fmt.Sprintf("Short: there is a mate in fewer than %d, among %s: %s.", p.Mate, keys, p.KeyList()),
		NoSolution: fmt.Sprintf("No solution: there is no mate in %d.", p.Mate),
		Unfinished: fmt.Sprintf("Unfinished: it was stopped with %s found.", keys),
	}[p.Verdict])
	return fmt.Sprintf("%s (%.2fs, %s nodes)\n", &text, float64(p.TimeMS)/1000, plain.Abbreviate(p.Nodes))
}

func isCutShort(a Attack) bool {
	return a.Omitted || slices.ContainsFunc(a.Threats, isCutShort) ||
		slices.ContainsFunc(a.Replies, func(r Reply) bool { return r.Defends && slices.ContainsFunc(r.Continuations, isCutShort) })
}

const solutionIndent = "    "

func writeAttack(text *strings.Builder, a Attack, number int, indent, remark string) {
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
		rest := slices.DeleteFunc(slices.Clone(a.Replies), func(r Reply) bool { return r.Defends != defends })
		for len(rest) > 0 {
			first := rest[0]
			names := []string{rest[0].SAN}
			remark := ""
			rest = slices.DeleteFunc(rest[1:], func(r Reply) bool {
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

func writeContinuations(text *strings.Builder, label string, attacks []Attack, number int, indent, remark string) {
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
func areLeaves(attacks []Attack) bool {
	return !slices.ContainsFunc(attacks, func(a Attack) bool { return len(a.Replies) > 0 })
}

func moveList(attacks []Attack) string {
	var names []string
	for _, a := range attacks {
		names = append(names, a.SAN)
	}
	return strings.Join(names, ", ")
}
