package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/records"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/book"
)

// bookBuild is the flags and the state of one book build.
type bookBuild struct {
	*app
	book.Job
	cmd                        *cobra.Command
	fen                        string
	searches, nodes            int
	withVariations, onlyProved bool
	deepen                     bool
	options                    search.Options
}

func (a *app) bookBuildCommand() *cobra.Command {
	b := &bookBuild{app: a, Job: book.Job{Plies: 20, MinGames: 1}, nodes: 1_000_000}
	b.cmd = &cobra.Command{
		Use:   "build [SOURCE...]",
		Short: "Make a book from games, and grow it by searching",
		Long: `Build makes a book from PGN files ("-" is stdin), folders of self-play and other
Cubist books. With --searches it then searches the most promising leaves.

If the output is a Cubist book already, its scores are kept, so the same command
resumes. Its games are kept too; only --replace lets the sources' games take their
place. An output whose name ends in .bin is written in the Polyglot format, which
is for chess, and one that exists needs --replace too.`,
		Example: `  cubist book build games.pgn --min-games 3 --output chess.bin
  cubist book build repertoire.pgn --variations --output repertoire.book
  cubist book build --variant cubic --searches 1000 --output cubic.book`,
		RunE: run(func(_ *cobra.Command, sources []string) error { return b.run(sources) }),
	}
	flags := b.cmd.Flags()
	flags.StringVar(&b.Output, "output", "", "the book's `FILE`")
	require(b.cmd, "output")
	flags.Var(ranged(&b.Plies, 1, engine.MaxPlies), "plies", "the longest line")
	flags.Var(ranged(&b.MinGames, 1, book.MaxEntries), "min-games", "leave out a move with fewer games and no score")
	flags.Var(ranged(&b.searches, 1, book.MaxEntries), "searches", "search until this many moves have a score")
	flags.BoolVar(&b.deepen, "deepen", false, "use the searches to follow the book's best lines up to --plies, and add no other moves")
	flags.Var(ranged(&b.nodes, 1, maxNodes), "nodes", "nodes for each search")
	flags.StringVar(&b.fen, "fen", "", "search below this `FEN` (default: the start)")
	flags.BoolVar(&b.withVariations, "variations", false, "take the variations of PGN games too, as for a repertoire")
	flags.BoolVar(&b.onlyProved, "proved", false, "add only moves that the built-in opening of Rubik's Checkers proves to hold")
	flags.BoolVar(&b.Replace, "replace", false, "let the sources replace the games of an output that exists")
	addEngineFlags(b.cmd, &b.options, "search threads (default: one, so that the book repeats)")
	return b.cmd
}

func (b *bookBuild) run(sources []string) error {
	switch {
	case b.deepen && b.searches == 0:
		return usagef("--deepen needs --searches")
	case len(sources) == 0 && b.searches == 0:
		return usagef("name some games, or give --searches")
	case b.searches > 0 && book.IsPolyglotName(b.Output):
		return usagef("a Polyglot book cannot keep scores: grow a Cubist book, and then build the .bin from that")
	}
	b.Sources, b.ReadGames = sources, b.readGames
	if b.onlyProved {
		b.Only = b.options.SafeMoves
	}
	if b.searches > 0 {
		b.Grow = b.grow
	}
	made, err := b.Run(b.cmd.Context())
	if made != nil {
		positions, moves, scored := made.Size()
		b.cmd.Printf("%s: %s, %s, %d with a score\n", b.Output, plain.Count(positions, "position", "positions"), plain.Count(moves, "move", "moves"), scored)
	}
	return err
}

func (b *bookBuild) readGames(path string, add func(*engine.Game, engine.Result, ...*engine.Game) error) error {
	return b.readFile(b.cmd, path, true, func(in *records.File) error {
		var refused error
		err := in.EachGame(func(r *pgn.Record) error {
			var (
				variations []*engine.Game
				err        error
			)
			if b.withVariations {
				variations, err = r.Variations(b.Plies)
			}
			if err = cmp.Or(err, add(r.Final, r.Result, variations...)); err != nil {
				refused = fmt.Errorf("%s:%d: game %d: %w", in.Name, r.StartLine, r.Number, err)
			}
			return refused
		})
		if refused == nil && b.cmd.Context().Err() == nil && in.Bad > 0 && in.Good > 0 {
			return book.SkippedGames{Err: err}
		}
		return err
	})
}

const bookSaveInterval = time.Minute

func (b *bookBuild) grow(builder *book.Builder, save func() error) error {
	root, err := b.opener(newProgress(b.cmd, "")).Position(b.cmd.Context(), records.Source{FEN: b.fen, Likely: builder.Rules()})
	if err != nil {
		return err
	}
	searcher, err := search.New(b.options)
	if err != nil {
		return err
	}
	defer searcher.Close()
	if err := b.options.Evaluation.CheckFor(root.Game); err != nil {
		return err
	}
	bar, saved := newProgress(b.cmd, "searching"), time.Now()
	defer bar.clear()
	return builder.Grow(b.cmd.Context(), root.Game, book.Growth{
		Scored: b.searches, Plies: b.Plies, Deepen: b.deepen,
		Search: func(ctx context.Context, g *engine.Game, moves []engine.Move) (engine.Move, int) {
			r := searcher.Search(ctx, g, search.Limits{Nodes: uint64(b.nodes), Moves: moves}, nil)
			return r.Best(), int(r.Lines[0].Score)
		},
		Progress: func(scored int) error {
			bar.set(int64(scored), int64(b.searches))
			if time.Since(saved) < bookSaveInterval {
				return nil
			}
			saved = time.Now()
			return save()
		},
	})
}
