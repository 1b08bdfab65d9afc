package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/bench"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/screen"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/protocol"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/search"
)

// app is what every command shares.
type app struct {
	cores int
	// rules has no variant unless a flag names one.
	rules engine.Rules
}

// listTuning is the default of --list-tuning. The Makefile has the linker set it to
// "true", because OpenBench can pass an engine no flags.
var listTuning string

func newRoot(cores int) *cobra.Command {
	a := &app{cores: cores}
	var (
		logPath string
		config  protocol.Config
	)
	root := &cobra.Command{
		Use:   "cubist",
		Short: "An engine for Cubic Chess, Rubik's Checkers Challenge and chess",
		Long: `Cubist plays and analyses Cubic Chess, Rubik's Checkers Challenge and chess.

With no command it talks to a GUI or a tournament manager on stdin and stdout.`,
		Example:       `  cubist analyze --moves "1.d4 b5 2.e4 b4 3.e5 d6 4.f4 e6 5.Be2 Bb7 6.Bf3 Bxf3 7.Qxf3"`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          run(func(cmd *cobra.Command, _ []string) error { return a.serveProtocol(cmd, config, logPath) }),
	}
	root.SetOut(os.Stdout)
	root.SetVersionTemplate("cubist {{.Version}}\n")
	root.Flags().StringVar(&logPath, "log", "", "add the dialogue to `FILE`")
	root.Flags().String("syzygy", "", syzygyUsage)
	root.Flags().BoolVar(&config.ListTuning, "list-tuning", listTuning == "true", "list the search parameters as Tune.NAME options, for a tuner")
	a.addRuleFlags(root)
	root.AddCommand(a.analysisCommands()...)
	root.AddCommand(a.testingCommands()...)
	root.AddCommand(a.serveCommand(), a.perftCommand(), a.benchCommand(), a.tablebaseCommand(), a.bookCommand(), a.solveCommand(), a.trainCommand(), manualCommand())
	return root
}

// scriptOf returns arguments as lines for the protocol loop, if they are such:
// OpenBench runs cubist "genfens 10 seed 1 book None" quit.
func scriptOf(args []string) (script string, ok bool) {
	if len(args) == 0 || !strings.HasPrefix(args[0], "genfens ") && !strings.HasPrefix(args[0], "setoption ") {
		return "", false
	}
	// The end of the input waits for the work, and quit might not.
	if last := len(args) - 1; args[last] == "quit" {
		args = args[:last]
	}
	return strings.Join(args, "\n") + "\n", true
}

// openLog opens a file to append to, unless it holds something other than a log.
// It takes no lock, since the engines of a tournament may share one.
func openLog(path string) (*os.File, error) {
	log := store.Kind{Name: "log", Matches: func(head []byte) bool {
		return bytes.HasPrefix(head, []byte(`{"level":"info","in":`)) || bytes.HasPrefix(head, []byte(`{"level":"info","out":`))
	}}
	stderr, _ := os.Stderr.Stat() // /dev/stderr may lead to a file of other messages
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 && !os.SameFile(info, stderr) {
		if err := log.Check(path); err != nil {
			return nil, fmt.Errorf("--log: %w", err)
		}
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
}

func (a *app) serveProtocol(cmd *cobra.Command, config protocol.Config, logPath string) (err error) {
	config.Version = version()
	config.Options = control.RuleOptions(a.rules)
	config.Openings = bench.Openings
	if path := cmd.Flags().Lookup("syzygy").Value.String(); path != "" {
		config.Options[control.SyzygyOption] = path
	}
	config.Bench = func(ctx context.Context, variant string, out io.Writer) error {
		return bench.Run(ctx, engine.Rules{Variant: variant}, bench.DefaultDepth, search.Options{}, out)
	}
	if logPath != "" {
		log, err := openLog(logPath)
		if err != nil {
			return err
		}
		defer log.Close()
		config.Log = log
	}
	if screen.IsTerminal(cmd.InOrStdin()) {
		cmd.PrintErrf("Cubist %s is waiting for UCI commands. Type help, or quit.\n", version())
	}
	return protocol.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), config)
}
