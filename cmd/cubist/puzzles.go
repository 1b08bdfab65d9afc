package main

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search"
)

// puzzleHashMB is small because the table is cleared before each of many short searches.
const puzzleHashMB = 2

// puzzleMiner runs the puzzles command.
type puzzleMiner struct {
	config         review.Config
	filter         review.PuzzleFilter
	format, output string
	count          int
}

func (a *app) puzzlesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "puzzles FILE|FOLDER...",
		Short: "Find positions with exactly one winning move in games or self-play",
		Long: `Puzzles looks through PGN, EPD and self-play games for positions in which exactly
one move wins, at each step of a line. It confirms each step by a longer search,
and rates the puzzle by the nodes that the search needed to find the moves.
Run it again with the same --output to resume.`,
		Example: "  cubist puzzles testdata/cubic-sample.txt\n  cubist puzzles selfplay --theme rotation --count 100 --output rotations.pgn",
		Args:    cobra.MinimumNArgs(1),
	}
	m := puzzleMiner{config: review.Config{Options: search.Options{HashMB: puzzleHashMB}, Cores: a.cores}}
	nodes, asJSON := review.DefaultPuzzleNodes, false
	flags := cmd.Flags()
	flags.Var(ranged(&nodes, 1, maxNodes), "nodes", "confirm each step with this many nodes")
	flags.Var(ranged(&m.count, 1, maxNodes), "count", "stop after this many puzzles")
	flags.Var(ranged(&m.filter.MinRating, 1, maxNodes), "min-rating", "leave out easier puzzles")
	flags.StringVarP(&m.output, "output", "o", "", "write the puzzles to this `FILE`, or resume it (default: stdout)")
	flags.BoolVar(&asJSON, "json", false, "the same as --to json")
	addChoiceFlag(cmd, &m.format, "to", "what to write, if not epd or what --output ends in", review.PuzzleFormats())
	addChoiceFlag(cmd, &m.filter.Theme, "theme", "keep only this theme", review.Themes())
	addConcurrencyFlag(cmd, &m.config.Cores)
	flags.Lookup("concurrency").Usage = "games searched at once"
	flags.Var(ranged(&m.config.Options.HashMB, 1, search.MaxHashMB), "hash", "size of each engine's hash table in `MB`")
	addEvaluationFlags(cmd, &m.config.Options.Evaluation)
	cmd.MarkFlagsMutuallyExclusive("to", "json")
	cmd.RunE = run(func(cmd *cobra.Command, paths []string) (err error) {
		if m.config.Limits.Nodes = uint64(nodes); asJSON {
			m.format = "json"
		} else if ending := extension(m.output); slices.Contains(review.PuzzleFormats(), ending) {
			m.format = cmp.Or(m.format, ending)
		}
		m.format = cmp.Or(m.format, "epd")
		files, err := listFiles(paths, m.output, "pgn", "epd", selfPlayExtension)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(files, func(file string) bool { return sameFile(file, m.output) }) {
			return usagef("the input and --output must be different files")
		}
		return m.mine(a, cmd, files)
	})
	return cmd
}

var errEnough = errors.New("enough puzzles")

func (m *puzzleMiner) mine(a *app, cmd *cobra.Command, files []string) (err error) {
	out := cmd.OutOrStdout()
	if m.output != "" {
		var file *review.PuzzleOutput
		if file, err = review.OpenPuzzleOutput(m.output, m.format); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		out, m.filter.Earlier = file, file.Earlier
	}
	games, puzzles, earlier := 0, 0, len(m.filter.Earlier)
	if earlier > 0 {
		cmd.PrintErrf("note: the output already has %s\n", plural(earlier, "puzzle", "puzzles"))
	}
	if m.count > 0 && earlier >= m.count {
		return nil
	}
	batch := &inputs{app: a, cmd: cmd, bar: newBar(-1, "games")}
	err = review.Mine(cmd.Context(), m.config, m.filter, puzzleSources(batch, files), func(found []review.Puzzle) error {
		games++
		for _, p := range found {
			clearBar(batch.bar)
			text, err := p.Text(m.format)
			if err == nil {
				_, err = out.Write(text)
			}
			if err != nil {
				return err
			}
			if puzzles++; earlier+puzzles == m.count {
				return errEnough
			}
		}
		setBar(batch.bar, int64(games))
		return nil
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	if clearBar(batch.bar); games > 0 {
		cmd.PrintErrf("Found %s in %s\n", plural(puzzles, "puzzle", "puzzles"), plural(games, "game", "games"))
	}
	return cmp.Or(err, batch.err())
}

const selfPlayExtension = "games"

func puzzleSources(batch *inputs, files []string) iter.Seq[review.Source] {
	return func(yield func(review.Source) bool) {
		batch.each(files, func(path string) error {
			if extension(path) == selfPlayExtension {
				sources, err := review.SelfPlay(path)
				for i := 0; err == nil && i < len(sources); i++ {
					err = stopUnless(yield(sources[i]))
				}
				return err
			}
			return batch.open(path, func(in *input) error {
				if in.holdsPositions() {
					return in.eachPosition(func(p *epd.Position) error { return stopUnless(yield(review.Source{Game: p.Game})) })
				}
				return in.eachGame(func(r *pgn.Record) error { return stopUnless(yield(review.Source{Game: r.Final})) })
			})
		})
	}
}
