package main

import (
	"encoding/json"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/book"
)

func (a *app) bookCommand() *cobra.Command {
	cmd := groupCommand("book", "Build and read opening books")
	cmd.AddCommand(a.bookBuildCommand(), a.bookProbeCommand(), a.bookOpeningsCommand())
	return cmd
}

// bookPosition is the flags that choose a book and a position in it.
type bookPosition struct{ path, fen, moves string }

func addBookFlags(cmd *cobra.Command) *bookPosition {
	f := &bookPosition{}
	cmd.Flags().StringVar(&f.path, "book", "", "a Cubist or Polyglot `FILE` (default: the book that is built in)")
	cmd.Flags().StringVar(&f.moves, "moves", "", "play these `MOVES` first")
	addFENFlag(cmd, &f.fen)
	return f
}

// open plays by the book's rules unless a flag names others.
func (f *bookPosition) open(cmd *cobra.Command, rules engine.Rules) (b *book.Book, g *engine.Game, err error) {
	if f.path != "" {
		if b, err = book.Open(f.path); err != nil {
			return nil, nil, err
		}
		if rules == (engine.Rules{}) {
			rules = b.Rules()
		}
	}
	record, err := pgn.ReadMoves(f.moves, f.fen, rules)
	if err != nil {
		return nil, nil, err
	}
	for _, warning := range record.Warnings {
		cmd.PrintErrln("warning:", warning)
	}
	g = record.Final
	if b == nil {
		b = book.BuiltIn(g)
		if b == nil {
			return nil, nil, fmt.Errorf("no book for %s with these options is built in; name one with --book", g.Rules().Variant)
		}
	} else if !b.Suits(g) {
		return nil, nil, fmt.Errorf("%s is for other rules: it is a book for %s", f.path, b.Rules().Variant)
	}
	return b, g, nil
}

func (a *app) bookProbeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "probe",
		Short:   "List a position's book moves, with their games and scores",
		Example: "  cubist book probe --moves \"1.e4 e5\"\n  cubist book probe --book chess.bin --json",
		Args:    cobra.NoArgs,
	}
	position := addBookFlags(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) error {
		b, g, err := position.open(cmd, a.rules)
		if err != nil {
			return err
		}
		if *asJSON {
			return printEntriesAsJSON(cmd, g, b.Entries(g))
		}
		return printEntries(cmd, g, b.Entries(g))
	})
	return cmd
}

func printEntries(cmd *cobra.Command, g *engine.Game, entries []book.Entry) error {
	if len(entries) == 0 {
		cmd.Println("The position is not in the book.")
		return nil
	}
	total := 0
	for _, e := range entries {
		total += e.Weight
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "move\tweight\tshare\tgames\twins\tdraws\tlosses\tscore\t")
	for _, e := range entries {
		score := "-"
		if e.Scored {
			score = search.Score(e.Score).String()
		}
		fmt.Fprintf(table, "%s\t%d\t%.0f%%\t%d\t%d\t%d\t%d\t%s\t\n", g.SAN(e.Move), e.Weight, 100*float64(e.Weight)/float64(max(total, 1)), e.Games, e.Wins, e.Draws, e.Losses, score)
	}
	return table.Flush()
}

func printEntriesAsJSON(cmd *cobra.Command, g *engine.Game, entries []book.Entry) error {
	return json.NewEncoder(cmd.OutOrStdout()).Encode(map[string]any{"variant": g.Rules().Variant, "fen": g.FEN(), "moves": book.List(g, entries)})
}

func (a *app) bookOpeningsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "openings",
		Short: "Print different lines of a book as PGN, for matches",
		Long: `Openings draws lines from a book by weight. With --lead, each ends in one random
move, and is kept only if a search then puts a side that many centipawns ahead.`,
		Example: "  cubist book openings --count 100 --lead 80,160 > unbalanced.pgn",
		Args:    cobra.NoArgs,
	}
	position := addBookFlags(cmd)
	suite := book.Suite{Count: 100, Plies: 8}
	nodes := 100_000
	var lead []float64
	flags := cmd.Flags()
	flags.Var(ranged(&suite.Count, 1, book.MaxEntries), "count", "openings to print")
	flags.Var(ranged(&suite.Plies, 1, engine.MaxPlies), "plies", "the longest opening")
	flags.Uint64Var(&suite.Seed, "seed", 1, "chooses the openings")
	flags.Var(numberList(func(n []float64) { lead = n }, "least", "most"), "lead", "centipawns by which an opening favours one side")
	flags.Var(ranged(&nodes, 1, maxNodes), "nodes", "nodes for the search that judges a lead")
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) error {
		if lead != nil && lead[0] > lead[1] {
			return usagef("--lead goes from least to most")
		}
		b, g, err := position.open(cmd, a.rules)
		if err != nil {
			return err
		}
		searcher, err := search.New(search.Options{})
		if err != nil {
			return err
		}
		defer searcher.Close()
		if lead != nil {
			suite.Accept = book.WithLead(int(lead[0]), int(lead[1]), nodes, func(g *engine.Game, nodes int) int {
				return int(searcher.Search(cmd.Context(), g, search.Limits{Nodes: uint64(nodes)}, nil).Lines[0].Score)
			})
		}
		return b.Openings(cmd.Context(), g, suite, func(opening *engine.Game) error {
			text, err := pgn.FromGame(opening).AppendText(nil)
			cmd.Print(string(text))
			return err
		})
	})
	return cmd
}
