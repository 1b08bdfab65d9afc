package main

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/syzygy"
	"github.com/cubist-engine/cubist/search/tablebase"
)

// checkedFlag is a flag that is checked as it is read, so that a bad value is a usage error.
type checkedFlag struct {
	kind, text string
	set        func(string) error
}

func (f *checkedFlag) String() string { return f.text }
func (f *checkedFlag) Type() string   { return f.kind }

func (f *checkedFlag) Set(text string) error {
	f.text = text
	return f.set(text)
}

// ranged is a whole number within limits. Its default is what target holds.
func ranged(target *int, lowest, highest int) *checkedFlag {
	f := &checkedFlag{kind: "N", set: func(text string) (err error) {
		if *target, err = strconv.Atoi(text); err != nil || *target < lowest || *target > highest {
			return fmt.Errorf("it must be a number from %d to %d", lowest, highest)
		}
		return nil
	}}
	if *target != 0 {
		f.text = strconv.Itoa(*target)
	}
	return f
}

// engineOption is a flag for one of the numbers in the table of options. Its default, unless it is zero, is set at once.
func engineOption(name string, options *search.Options, defaultValue int) *checkedFlag {
	option, n := control.Number(name), defaultValue
	f := ranged(&n, option.Min, option.Max)
	parse := f.set
	f.set = func(text string) error {
		if err := parse(text); err != nil {
			return err
		}
		return option.SetNumber(options, n)
	}
	if defaultValue != 0 {
		_ = option.SetNumber(options, defaultValue) // A default is in range.
	}
	return f
}

// span is a positive length of time. Its default is what target holds.
func span(target *time.Duration) *checkedFlag {
	f := &checkedFlag{kind: "TIME", set: func(text string) (err error) {
		if *target, err = time.ParseDuration(text); err != nil || *target <= 0 {
			return fmt.Errorf("it must be a time with a unit, such as 500ms, 2s or 1m")
		}
		return nil
	}}
	if *target != 0 {
		f.text = target.String()
	}
	return f
}

// complete offers a flag's choices to the shell.
func complete(cmd *cobra.Command, flag string, choices []string) {
	// It fails only for a flag that does not exist or already has choices.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// addChoiceFlag adds a flag that takes one of some words. Its default is what target holds.
func addChoiceFlag(cmd *cobra.Command, target *string, name, usage string, choices []string) {
	list := strings.Join(choices, ", ")
	cmd.Flags().Var(&checkedFlag{kind: "NAME", text: *target, set: func(text string) error {
		*target = strings.ToLower(text)
		if !slices.Contains(choices, *target) {
			return fmt.Errorf("it must be one of %s", list)
		}
		return nil
	}}, name, usage+": "+list)
	complete(cmd, name, choices)
}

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
}

const (
	analysisHashMB = 128
	maxNodes       = 1 << 50
)

func addThinkingFlags(cmd *cobra.Command, defaultTime time.Duration) *searchFlags {
	f := &searchFlags{options: search.Options{HashMB: analysisHashMB}, defaultTime: defaultTime}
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
	options.Tablebase, err = openTablebase(f.tablebase)
	return options, limits, err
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

// groupCommand returns a command that only holds others.
func groupCommand(name, short string) *cobra.Command {
	return &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
		var names []string
		for _, c := range cmd.Commands() {
			names = append(names, c.Name())
		}
		return usagef("%s needs a command: %s", name, strings.Join(names, ", "))
	}}
}

// require makes it a usage error to leave a flag out.
func require(cmd *cobra.Command, flag string) {
	_ = cmd.MarkFlagRequired(flag) // it fails only for a flag that does not exist
}

func addFENFlag(cmd *cobra.Command, fen *string) {
	cmd.Flags().StringVar(fen, "fen", "", "the position, as a `FEN` (default: the start)")
}

// openPosition starts a game from a --fen flag, and prints its warnings.
func (a *app) openPosition(cmd *cobra.Command, fen string) (*engine.Game, error) {
	g, err := engine.NewGame(a.rules, fen)
	if err != nil {
		return nil, err
	}
	for _, warning := range g.Warnings() {
		cmd.PrintErrln("warning:", warning)
	}
	return g, nil
}
