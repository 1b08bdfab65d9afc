package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/bench/match"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/perft"
	"github.com/cubist-engine/cubist/internal/sys/screen"
	"github.com/cubist-engine/cubist/protocol/records"
	"github.com/cubist-engine/cubist/search"
)

// perfter runs the perft command.
type perfter struct {
	cmd            *cobra.Command
	depth          int
	divide, asJSON bool
	options        perft.Options
	// other is nil without --against.
	other *match.PerftComparer
}

// comparedDepth is the default of --depth with --against.
const comparedDepth = 4

func (a *app) perftCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "perft [FILE]",
		Short: "Count the legal move sequences of a length, and check another engine's counts",
		Long: `Perft counts the legal move sequences of the length --depth. Given only a FILE of
positions, it checks each count such as ";D1 20 ;D2 400", up to any --depth.

With --against it asks a UCI engine for "go perft", and follows the counts that
differ down to a position in which the two disagree about the moves.
If anything differs, the exit status is 1.`,
		Example: `  cubist perft --depth 6
  cubist perft --variant chess --depth 5 --divide
  cubist perft suite.epd --depth 4
  cubist perft --against "cmd=./mine variant=assume" --depth 5`,
	}
	p := &perfter{cmd: cmd, options: perft.Options{Threads: 1}}
	position, flags, timeout := a.addPositionFlags(cmd), cmd.Flags(), time.Minute
	flags.Var(ranged(&p.depth, 0, perft.MaxDepth), "depth", fmt.Sprintf("the length, in plies (default %d with --against)", comparedDepth))
	flags.BoolVar(&p.divide, "divide", false, "print the count below each first move")
	flags.BoolVar(&p.asJSON, "json", false, "print one line of JSON for each position")
	flags.Var(ranged(&p.options.Threads, 1, search.MaxThreads), "threads", "counting threads")
	flags.Var(ranged(&p.options.HashMB, 0, search.MaxHashMB), "hash", "size of a hash table in `MB` (default none)")
	against := flags.String("against", "", "compare with the engine of this `DESCRIPTION`, as for match")
	flags.Var(span(&timeout), "timeout", "how long that engine may take for one count")
	cmd.MarkFlagsMutuallyExclusive("against", "divide")
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) error {
		if flags.Changed("against") {
			p.other = &match.PerftComparer{Options: p.options, Timeout: timeout}
			defer p.other.Close()
			if err := p.other.Engine.Describe(*against); err != nil {
				return usagef("--against: %w", err)
			}
		}
		if position.Path == "" || position.choosesOne() {
			return p.countPosition(position.open())
		}
		if err := position.check(); err != nil {
			return err
		}
		return a.readFile(cmd, position.Path, false, func(in *records.File) error {
			if in.HoldsPositions() {
				return p.checkSuite(in)
			}
			return p.countPosition(in.Position(position.Source))
		})
	})
	return cmd
}

func (p *perfter) hasDepth() bool { return p.cmd.Flags().Changed("depth") }

// perftJSON is a line of --json output.
type perftJSON struct {
	placeJSON
	Variant string            `json:"variant"`
	FEN     string            `json:"fen"`
	Depth   int               `json:"depth"`
	Nodes   *uint64           `json:"nodes,omitempty"`
	Moves   map[string]uint64 `json:"moves,omitempty"`
	// Agrees is set if there is a count to check, or an engine. Expected is a suite's count that is wrong.
	Agrees     *bool             `json:"agrees,omitempty"`
	Expected   *uint64           `json:"expected,omitempty"`
	Difference *match.Difference `json:"difference,omitempty"`
}

// count returns the moves that it has finished, also with an error.
func (p *perfter) count(g *engine.Game, depth int) (perftJSON, error) {
	out := perftJSON{Variant: g.Rules().Variant, FEN: g.FEN(), Depth: depth, Nodes: new(uint64(1)), Moves: map[string]uint64{}}
	if depth == 0 {
		return out, nil
	}
	board, _ := g.Snapshot(0)
	branches, err := perft.Divide(p.cmd.Context(), board, depth, p.options)
	for _, b := range branches {
		if p.divide || err != nil {
			out.Moves[board.UCI(b.Move)] = b.Leaves
		}
	}
	*out.Nodes = perft.Total(branches)
	return out, err
}

func (p *perfter) printMoves(out perftJSON) {
	for _, move := range slices.Sorted(maps.Keys(out.Moves)) {
		p.cmd.Printf("%s: %d\n", move, out.Moves[move])
	}
}

func (p *perfter) countPosition(position records.Position, err error) error {
	switch {
	case err != nil:
		return err
	case p.other != nil:
		return p.compare(position.Game, placeJSON{}, "")
	case !p.hasDepth():
		return usagef("give the length with --depth")
	}
	started := time.Now()
	out, err := p.count(position.Game, p.depth)
	if !p.asJSON {
		p.printMoves(out)
	}
	switch seconds := time.Since(started).Seconds(); {
	case err != nil:
		return err
	case p.asJSON:
		return printJSON(p.cmd, out)
	case screen.IsTerminal(os.Stderr):
		p.cmd.PrintErrf("%.2f s, %.0f million nodes a second\n", seconds, float64(*out.Nodes)/seconds/1e6)
	}
	p.cmd.Printf("Nodes searched: %d\n", *out.Nodes)
	return nil
}
