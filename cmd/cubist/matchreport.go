package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/bench/match"
	"github.com/cubist-engine/cubist/internal/sys/chart"
	"github.com/cubist-engine/cubist/internal/sys/plain"
)

func eloText(s match.Score) string { return estimateText(s.Elo, s.Margin) }

func estimateText(elo, margin *float64) string {
	if elo == nil {
		return "n/a"
	}
	text := strings.Replace(fmt.Sprintf("%+.1f", *elo), "-0.0", "+0.0", 1)
	if margin == nil {
		return text + " +/- n/a"
	}
	return fmt.Sprintf("%s +/- %.1f", text, max(*margin, 0.1)) // No margin is rounded down to none.
}

// rankedElo is eloText for the standings, in which a gauntlet's first engine is the zero.
func rankedElo(r *match.Report, s match.Score) string {
	if s.Engine == r.Reference {
		return "0 (reference)"
	}
	return eloText(s)
}

func progressLine(r *match.Report) string {
	s := r.Pairings[0]
	if len(r.Pairings) > 1 {
		s = r.Standings[0]
	}
	text := fmt.Sprintf("%.12s +%d =%d -%d, Elo %s", s.Engine, s.Wins, s.Draws, s.Losses, rankedElo(r, s))
	if r.SPRT != nil {
		text += fmt.Sprintf(", LLR %.2f", r.SPRT.LLR)
	}
	return text
}

func printMatch(cmd *cobra.Command, r *match.Report, asJSON bool) error {
	if asJSON {
		return printJSON(cmd, r)
	}
	out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	if r.Tournament == "" {
		printPairings(out, r)
	} else {
		printRounds(out, r)
	}
	if t := r.SPRT; t != nil {
		verdict := map[string]string{"H0": "H0 accepted", "H1": "H1 accepted"}[t.Verdict]
		fmt.Fprintf(out, "%s: LLR %.2f (%.2f, %.2f), %s\n", sprtTitle(t), t.LLR, t.Lower, t.Upper, cmp.Or(verdict, "no verdict yet"))
	}
	if r.RepeatedPairs > 0 {
		fmt.Fprintf(out, "Left out of the statistics: %s, move for move.\n", plain.Count(r.RepeatedPairs, "pair that repeats an earlier one", "pairs that repeat earlier ones"))
	}
	if r.OnlyRepeats {
		fmt.Fprintln(out, "The match has stopped, since it can only repeat itself. It needs more openings.")
	}
	var endings []string
	for _, kind := range slices.Sorted(maps.Keys(r.Terminations)) {
		endings = append(endings, fmt.Sprint(r.Terminations[kind], " ", kind))
	}
	fmt.Fprintf(out, "Variant: %s, seed: %d, endings: %s\n", r.Variant, r.Seed, cmp.Or(strings.Join(endings, ", "), "none"))
	return out.Flush()
}

func printPairings(out io.Writer, r *match.Report) {
	for _, s := range r.Pairings {
		los := "n/a"
		if s.LOS != nil {
			los = fmt.Sprintf("%.1f%%", 100**s.LOS)
		}
		fmt.Fprintf(out, "Score of %s vs %s: %d - %d - %d [%.3f] %d\n", s.Engine, s.Opponent, s.Wins, s.Losses, s.Draws, s.Share, s.Wins+s.Losses+s.Draws)
		fmt.Fprintf(out, "Elo: %s, LOS: %s, draws: %.1f%%, pairs (0-2): %v\n", eloText(s), los, 100*s.DrawRate, s.Pentanomial)
		if r.SPRT != nil {
			fmt.Fprintln(out, "nElo:", estimateText(s.NormalizedElo, s.NormalizedMargin))
		}
	}
	if len(r.Pairings) > 1 {
		fmt.Fprintln(out, "\nRank\tName\tElo\tGames\tScore\tDraws\tForfeits")
		for i, s := range r.Standings {
			fmt.Fprintf(out, "%d\t%s\t%s\t%d\t%.1f%%\t%.1f%%\t%d\n", i+1, s.Engine, rankedElo(r, s), s.Wins+s.Losses+s.Draws, 100*s.Share, 100*s.DrawRate, s.Forfeits)
		}
	}
}

// printRounds prints a Swiss or a knockout.
func printRounds(out io.Writer, r *match.Report) {
	for _, s := range r.Pairings {
		games, through := s.Wins+s.Draws+s.Losses, ""
		if s.Winner != "" {
			through = "\t" + s.Winner + " goes through"
		}
		if s.Winner != "" && s.Wins == s.Losses {
			through += " as the higher seed"
		}
		fmt.Fprintf(out, "Round %d\t%s vs %s\t%g - %g%s\n", s.Round, s.Engine, s.Opponent, s.Points, float64(games)-s.Points, through)
	}
	heading, cells := "Points\tBuchholz", func(s match.Score) string { return fmt.Sprintf("%g\t%g", s.Points, s.Buchholz) }
	if r.Tournament == match.Knockout {
		heading, cells = "Round", func(s match.Score) string { return fmt.Sprint(s.Round) }
	}
	fmt.Fprintf(out, "\nRank\tName\t%s\tGames\tByes\tScore\tDraws\tForfeits\n", heading)
	for i, s := range r.Standings {
		fmt.Fprintf(out, "%d\t%s\t%s\t%d\t%d\t%.1f%%\t%.1f%%\t%d\n", i+1, s.Engine, cells(s), s.Wins+s.Losses+s.Draws, s.Byes, 100*s.Share, 100*s.DrawRate, s.Forfeits)
	}
	if r.Winner != "" {
		fmt.Fprintln(out, "Winner:", r.Winner)
	}
}

func sprtTitle(t *match.SPRTStatus) string {
	return fmt.Sprintf("SPRT [%g, %g]%s", t.Elo0, t.Elo1, map[string]string{"normalized": " in nElo"}[t.Model])
}

func plotMatch(path string, r *match.Report) error {
	if path == "" {
		return nil
	}
	s := r.Pairings[0]
	elo := chart.Panel{Title: s.Engine + " vs " + s.Opponent, XLabel: "Games", YLabel: "Elo, with 95% interval", Levels: []float64{0}}
	llr := chart.Panel{XLabel: "Games", YLabel: "Log-likelihood ratio"}
	for _, p := range r.History {
		// The first few estimates are so wide that they would flatten the rest.
		if p.Games*20 >= r.Games {
			elo.Line = append(elo.Line, chart.Point{X: float64(p.Games), Y: p.Elo, Margin: p.Margin})
		}
		llr.Line = append(llr.Line, chart.Point{X: float64(p.Games), Y: p.LLR})
	}
	if r.SPRT == nil {
		return chart.Save(path, elo)
	}
	llr.Title, llr.Levels = sprtTitle(r.SPRT), []float64{r.SPRT.Lower, r.SPRT.Upper}
	return chart.Save(path, elo, llr)
}
