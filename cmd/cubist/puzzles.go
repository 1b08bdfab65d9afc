package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/records"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search"
)

// puzzleHashMB is small because the table is cleared before each of many short searches.
const puzzleHashMB = 2

func (a *app) puzzlesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "puzzles FILE|FOLDER...",
		Short: "Find positions with exactly one winning move in games or self-play",
		Long: `Puzzles looks through PGN, EPD and self-play games for positions in which exactly
one move wins, at each step of a line. It confirms each step by a longer search,
and rates the puzzle by the nodes that the search needed to find the moves.
Run it again with the same --output to resume.`,
		Example: "  cubist puzzles games.pgn\n  cubist puzzles selfplay --theme rotation --count 100 --output rotations.pgn",
		Args:    cobra.MinimumNArgs(1),
	}
	m := review.Miner{Config: review.Config{Options: search.Options{HashMB: puzzleHashMB}, Cores: a.cores}}
	nodes, asJSON := review.DefaultPuzzleNodes, false
	flags := cmd.Flags()
	flags.Var(ranged(&nodes, 1, maxNodes), "nodes", "confirm each step with this many nodes")
	flags.Var(ranged(&m.Wanted, 1, maxNodes), "count", "stop after this many puzzles")
	flags.Var(ranged(&m.Filter.MinRating, 1, maxNodes), "min-rating", "leave out easier puzzles")
	flags.StringVarP(&m.OutputPath, "output", "o", "", "write the puzzles to this `FILE`, or resume it (default: stdout)")
	flags.BoolVar(&asJSON, "json", false, "the same as --to json")
	addChoiceFlag(cmd, &m.Format, "to", "what to write, if not epd or what --output ends in", review.PuzzleFormats())
	addChoiceFlag(cmd, &m.Filter.Theme, "theme", "keep only this theme", review.Themes())
	addConcurrencyFlag(cmd, &m.Cores)
	flags.Lookup("concurrency").Usage = "games searched at once"
	flags.Var(engineOption(control.HashOption, &m.Options, m.Options.HashMB), "hash", "size of each engine's hash table in `MB`")
	addEvaluationFlags(cmd, &m.Options.Evaluation)
	cmd.MarkFlagsMutuallyExclusive("to", "json")
	cmd.RunE = run(func(cmd *cobra.Command, paths []string) (err error) {
		m.Limits.Nodes = uint64(nodes)
		if asJSON {
			m.Format = "json"
		} else if ending := records.Extension(m.OutputPath); slices.Contains(review.PuzzleFormats(), ending) {
			m.Format = cmp.Or(m.Format, ending)
		}
		m.Format = cmp.Or(m.Format, "epd")
		if m.Files.Paths, err = records.List(paths, m.OutputPath, "pgn", "epd", review.SelfPlayExtension); err != nil {
			return err
		}
		if slices.ContainsFunc(m.Files.Paths, func(file string) bool { return records.SameFile(file, m.OutputPath) }) {
			return usagef("the input and --output must be different files")
		}
		bar := newProgress(cmd, "games").start(unknownTotal)
		m.Files.Opener, m.Out, m.OnGame = a.opener(bar), bar, func() { bar.add(1, 0) }
		err = m.Run(cmd.Context())
		bar.clear()
		if m.Games > 0 {
			cmd.PrintErrf("Found %s in %s\n", plain.Count(m.Found, "puzzle", "puzzles"), plain.Count(m.Games, "game", "games"))
		}
		return cmp.Or(err, m.Files.Err())
	})
	return cmd
}
