package main

import (
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/syzygy"
	"github.com/cubist-engine/cubist/search/tablebase"
)

// addEngineFlags adds the flags that set an engine up.
func addEngineFlags(cmd *cobra.Command, options *search.Options, threadsUsage string) {
	flags := cmd.Flags()
	flags.Var(engineOption(control.ThreadsOption, options, options.Threads), "threads", threadsUsage)
	flags.Var(engineOption(control.HashOption, options, options.HashMB), "hash", "size of the hash table in `MB`")
	addEvaluationFlags(cmd, &options.Evaluation)
	addSyzygyFlag(cmd, &options.Syzygy)
}

const syzygyUsage = "use the Syzygy tables in these `FOLDERS`, separated by " + string(os.PathListSeparator)

// addSyzygyFlag opens the tables before the command runs. Damage may be found then, or during its work.
func addSyzygyFlag(cmd *cobra.Command, tables **syzygy.Tablebase) {
	path, earlier := cmd.Flags().String("syzygy", "", syzygyUsage), cmd.PreRunE
	cmd.PostRun = func(cmd *cobra.Command, _ []string) {
		for _, warning := range (*tables).Warnings() {
			cmd.PrintErrln("warning:", warning)
		}
	}
	cmd.PreRunE = run(func(cmd *cobra.Command, args []string) (err error) {
		if err = earlier(cmd, args); err == nil && *path != "" {
			*tables, err = syzygy.Open(*path)
			cmd.PostRun(cmd, args)
		}
		return err
	})
}

func addEvaluationFlags(cmd *cobra.Command, model *eval.Model) {
	var kinds []string
	for _, kind := range eval.Kinds() {
		kinds = append(kinds, string(kind))
	}
	model.Kind = eval.Kinds()[0]
	addChoiceFlag(cmd, (*string)(&model.Kind), "evaluation", "how positions are scored", kinds)
	path := cmd.Flags().String("eval-file", "", "evaluate with this `FILE` from train fit")
	cmd.PreRunE = run(func(cmd *cobra.Command, _ []string) (err error) {
		if *path == "" {
			return nil
		}
		if model.File, err = eval.Open(*path); err == nil && !cmd.Flags().Changed("evaluation") {
			model.Kind = model.File.Kind()
		}
		return err
	})
}

func addConcurrencyFlag(cmd *cobra.Command, games *int) {
	cmd.Flags().Var(ranged(games, 1, search.MaxThreads), "concurrency", "games played at once")
}

// searchFlags is how long, and with what, a command searches each position.
type searchFlags struct {
	options      search.Options
	depth, nodes int
	moveTime     time.Duration
	defaultTime  time.Duration
	tablebase    string
	// fitsHash is set if the hash table is for one search at a time, and the user has named no size.
	fitsHash bool
	// warned has the rules for which the tables have been checked.
	warned map[engine.Rules]bool
}

const (
	analysisHashMB = 128
	maxNodes       = 1 << 50
)

func addThinkingFlags(cmd *cobra.Command, defaultTime time.Duration) *searchFlags {
	f := &searchFlags{options: search.Options{HashMB: analysisHashMB}, defaultTime: defaultTime, warned: map[engine.Rules]bool{}}
	flags := cmd.Flags()
	flags.Var(ranged(&f.depth, 1, search.MaxDepth), "depth", "search to this depth")
	flags.Var(ranged(&f.nodes, 1, maxNodes), "nodes", "search this many nodes")
	flags.Var(span(&f.moveTime), "movetime", fmt.Sprintf("search for this long (default %v)", defaultTime))
	addTablebaseFlag(cmd, &f.tablebase)
	cmd.MarkFlagsMutuallyExclusive("depth", "nodes", "movetime")
	addEngineFlags(cmd, &f.options, "search threads (default: every core, but one with --depth or --nodes, so that the result repeats)")
	return f
}

// resolve fills in the defaults that depend on other flags, and opens the tablebases.
func (f *searchFlags) resolve(cores int) (options search.Options, limits search.Limits, err error) {
	options = f.options
	limits = search.Limits{Depth: f.depth, Nodes: uint64(f.nodes), MoveTime: f.moveTime}
	if !limits.Bounded() {
		limits.MoveTime = f.defaultTime
	}
	if options.Threads == 0 && limits.MoveTime > 0 {
		options.Threads = min(cores, search.MaxThreads)
	}
	if f.fitsHash {
		options.HashMB = hashFor(limits, options)
	}
	options.Tablebase, err = openTablebase(f.tablebase)
	return options, limits, err
}

// hashFor returns as many megabytes as one search within some limits can use, at most analysisHashMB. A short search would spend longer clearing more.
func hashFor(limits search.Limits, options search.Options) int {
	const nodesPerMB, timePerMB, depthOfFirstMB = 1 << 14, 8 * time.Millisecond, 8
	megabytes := uint64(analysisHashMB)
	switch threads := uint64(max(options.Threads, 1)); {
	case limits.Nodes > 0:
		megabytes = limits.Nodes / nodesPerMB
	case limits.MoveTime > 0:
		megabytes = uint64(limits.MoveTime/timePerMB) * threads
	case limits.Depth < 2*depthOfFirstMB:
		megabytes = uint64(options.MultiPV) * threads << max(limits.Depth-depthOfFirstMB, 0)
	}
	return int(min(max(megabytes, 1), analysisHashMB))
}

// start returns a controller, which the caller must close, and the limits for its searches.
func (f *searchFlags) start(cores int) (*control.Controller, search.Limits, error) {
	options, limits, err := f.resolve(cores)
	if err != nil {
		return nil, limits, err
	}
	controller, err := control.New(control.Settings{Search: options})
	return controller, limits, err
}

// warnOfTables says, once for any rules, if the tables that the flags name are of no use in a game.
func (f *searchFlags) warnOfTables(say func(string), options search.Options, g *engine.Game) {
	if f.warned[g.Rules()] {
		return
	}
	f.warned[g.Rules()] = true
	warnOfTablebase(say, f.tablebase, options.Tablebase, g)
	if options.Syzygy != nil && g.Rules().Variant == engine.Rubiks {
		say("warning: --syzygy is not used: those tables are not for " + engine.Rubiks)
	}
}

func warnOfTablebase(say func(string), dir string, tables *tablebase.Set, g *engine.Game) {
	if tables == nil {
		return
	}
	if err := tables.Check(g); err != nil {
		say(fmt.Sprintf("warning: %s is not used: %v", dir, err))
	}
}

func addTablebaseFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "tablebase", "", "use the tablebases in this `FOLDER`")
}

// openTablebase returns nil if no folder is named.
func openTablebase(dir string) (set *tablebase.Set, err error) {
	if dir != "" {
		set, err = tablebase.Open(dir)
	}
	return set, err
}
