package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/bench/ratings"
	"github.com/cubist-engine/cubist/protocol/records"
)

func (a *app) ratingsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ratings FILE...",
		Short: "Make a rating list and a cross-table from games",
		Long: `Ratings reads who played and who won from PGN files, or from stdin for "-", and
finds the ratings under which those results are likeliest, each with its 95%
interval. The mean rating is 0 unless there is an anchor. --variant leaves out
the games of any other.`,
		Example: `  cubist ratings out.pgn older.pgn --anchor "Cubist 1.0=2800"`,
		Args:    cobra.MinimumNArgs(1),
	}
	anchor := cmd.Flags().String("anchor", "", "fix one player's rating, as `NAME[=ELO]`; with no ELO it is 0")
	asJSON := cmd.Flags().Bool("json", false, "print the list as JSON")
	cmd.RunE = run(func(cmd *cobra.Command, paths []string) error {
		results := &ratings.Results{Variant: a.rules.Variant}
		var unread error
		for i, path := range paths {
			if slices.ContainsFunc(paths[:i], func(earlier string) bool { return records.SameFile(earlier, path) }) {
				return usagef("%s is named twice, which would count its games twice", path)
			}
			isOpen := false
			err := a.readFile(cmd, path, true, func(in *records.File) error {
				isOpen = true
				return in.EachHeader(results.Add)
			})
			if !isOpen || cmd.Context().Err() != nil {
				return cmp.Or(cmd.Context().Err(), err)
			}
			unread = errors.Join(unread, err)
		}
		list, err := results.Rate(readAnchor(*anchor, results))
		if err != nil {
			return errors.Join(unread, err)
		}
		if *asJSON {
			return errors.Join(printJSON(cmd, list), unread)
		}
		return errors.Join(printRatings(cmd.OutOrStdout(), list), unread)
	})
	return cmd
}

// readAnchor takes the whole text for a name if a player has it, since names such as "depth=4" are common.
func readAnchor(text string, results *ratings.Results) ratings.Anchor {
	const maxElo = 1e6
	if i := strings.LastIndex(text, "="); i > 0 && !results.Has(text) {
		if elo, err := strconv.ParseFloat(strings.TrimSpace(text[i+1:]), 64); err == nil && math.Abs(elo) <= maxElo {
			return ratings.Anchor{Name: strings.TrimSpace(text[:i]), Elo: elo}
		}
	}
	return ratings.Anchor{Name: text}
}

func printRatings(w io.Writer, list *ratings.List) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	manyPools := slices.ContainsFunc(list.Players, func(p ratings.Player) bool { return p.Pool > 1 })
	fmt.Fprintf(out, "No.\tName\tElo\t+/-\tGames\tScore\tDraws%s\n", map[bool]string{true: "\tPool"}[manyPools])
	for i, p := range list.Players {
		elo, margin, pool := "n/a", "n/a", ""
		if p.Elo != nil {
			elo = fmt.Sprintf("%.1f", math.Round(*p.Elo*10)/10+0)
			margin = fmt.Sprintf("%.1f", max(*p.Margin, 0.1)) // Adding zero turns -0 into 0.
		}
		if p.Name == list.Anchor {
			margin = "anchor"
		}
		if manyPools && p.Pool > 0 {
			pool = fmt.Sprint("\t", p.Pool)
		}
		fmt.Fprintf(out, "%d\t%s\t%s\t%s\t%d\t%.1f%%\t%.1f%%%s\n", i+1, p.Name, elo, margin, p.Games(), 100*p.Share, 100*float64(p.Draws)/float64(p.Games()), pool)
	}
	printCrossTable(out, list.Players)
	if len(list.Notes) > 0 {
		fmt.Fprintf(out, "\nNote: %s.\n", strings.Join(list.Notes, ".\nNote: "))
	}
	return out.Flush()
}

// printCrossTable gives points and games, for the player of each row.
func printCrossTable(out io.Writer, players []ratings.Player) {
	const maxPlayers = 20
	fmt.Fprintln(out)
	if len(players) > maxPlayers {
		fmt.Fprintf(out, "The first %d of %d; --json has them all.\n", maxPlayers, len(players))
		players = players[:maxPlayers]
	}
	fmt.Fprint(out, "No.\tName")
	for i := range players {
		fmt.Fprint(out, "\t", i+1)
	}
	for i, p := range players {
		fmt.Fprintf(out, "\n%d\t%s", i+1, p.Name)
		for _, opponent := range players {
			cell := "."
			if j := slices.IndexFunc(p.Opponents, func(o ratings.Opponent) bool { return o.Name == opponent.Name }); j >= 0 {
				cell = fmt.Sprint(strconv.FormatFloat(p.Opponents[j].Points(), 'f', -1, 64), "/", p.Opponents[j].Games())
			}
			fmt.Fprint(out, "\t", cell)
		}
	}
	fmt.Fprintln(out)
}
