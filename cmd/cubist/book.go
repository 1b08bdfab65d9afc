package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/book"
)

func (a *app) bookCommand() *cobra.Command {
	cmd := groupCommand("book", "Build and read opening books")
	cmd.AddCommand(a.bookBuildCommand(), a.bookProbeCommand(), a.bookTreeCommand(), a.bookOpeningsCommand(), a.bookExtractCommand())
	return cmd
}

// bookPosition is the flags that choose a book and a position in it.
type bookPosition struct {
	*positionFlags
	bookPath string
}

const bookUsage = "a Cubist or Polyglot `FILE` (default: the book that is built in)"

func (a *app) addBookFlags(cmd *cobra.Command) *bookPosition {
	f := &bookPosition{positionFlags: a.addPositionFlags(cmd)}
	cmd.Flags().StringVar(&f.bookPath, "book", "", bookUsage)
	return f
}

// open plays by the book's rules unless something names others.
func (f *bookPosition) open() (b *book.Book, g *engine.Game, err error) {
	if f.bookPath != "" {
		if b, err = book.Open(f.bookPath); err != nil {
			return nil, nil, err
		}
		f.Likely = b.Rules()
	}
	p, err := f.positionFlags.open()
	if err != nil {
		return nil, nil, err
	}
	if b != nil {
		return b, p.Game, checkBook(f.bookPath, b, p.Game)
	}
	if b = book.BuiltIn(p.Game); b == nil {
		return nil, nil, fmt.Errorf("no book for %s with these options is built in; name one with --book", p.Rules().Variant)
	}
	return b, p.Game, nil
}

func checkBook(path string, b *book.Book, g *engine.Game) error {
	if !b.Suits(g) {
		return fmt.Errorf("%s is for other rules: it is a book for %s", path, b.Rules().Variant)
	}
	return nil
}

func (a *app) bookProbeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "probe [FILE]",
		Short:   "List a position's book moves, with their games and scores",
		Example: "  cubist book probe --moves \"1.e4 e5\"\n  cubist book probe games.pgn --at 4 --book chess.bin --json",
	}
	position := a.addBookFlags(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) error {
		b, g, err := position.open()
		if err != nil {
			return err
		}
		return printAnswer(cmd, review.ProbeBook(g, b), *asJSON)
	})
	return cmd
}

func (a *app) bookTreeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tree [FILE]",
		Short: "Print a book as one PGN game with variations",
		Long: `Tree prints all that a book has from a position on, as one game in which the
heaviest move comes first. A position that comes again is continued only once.`,
		Example: "  cubist book tree --plies 6 > openings.pgn\n  cubist book tree --book repertoire.book --moves 1.e4",
	}
	position, plies := a.addBookFlags(cmd), 0
	cmd.Flags().Var(ranged(&plies, 1, engine.MaxPlies), "plies", "the longest line (default: all)")
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) error {
		b, g, err := position.open()
		if err != nil {
			return err
		}
		text, err := review.BookTree(cmd.Context(), g, b, cmp.Or(plies, engine.MaxPlies))
		cmd.Print(string(text))
		return err
	})
	return cmd
}

func (a *app) bookOpeningsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "openings [FILE]",
		Short: "Print different lines of a book as PGN, for matches",
		Long: `Openings draws lines from a book by weight. With --lead, each ends in one random
move, and is kept only if a search then puts a side that many centipawns ahead.`,
		Example: "  cubist book openings --count 100 --lead 80,160 > unbalanced.pgn",
	}
	position := a.addBookFlags(cmd)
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
		b, g, err := position.open()
		if err != nil {
			return err
		}
		searcher, err := search.New(search.Options{IgnoreOpening: true})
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
