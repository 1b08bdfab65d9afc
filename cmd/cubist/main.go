// Command cubist plays and analyses Cubic Chess, Rubik's Checkers Challenge and
// chess. This package holds flags and printing only.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/internal/sys/plain"
)

// The exit statuses.
const (
	exitDone = iota
	exitFailure
	exitUsage
)

// spareThreads lets commands be read, and a move be sent, while every core is searching.
const spareThreads = 2

func main() {
	cores := runtime.GOMAXPROCS(0)
	runtime.GOMAXPROCS(cores + spareThreads)
	// The first interrupt cancels the work cleanly; a second one kills the process.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	root := newRoot(cores)
	if script, ok := scriptOf(os.Args[1:]); ok {
		root.SetArgs([]string{})
		root.SetIn(strings.NewReader(script))
	}
	os.Exit(execute(ctx, root))
}

// failure marks an error that arose while a command ran. Any other error is a usage error.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// usageError marks a misuse that only the running command could see.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported ends a command that has already said what went wrong.
var errReported = errors.New("reported")

// run adapts a command's body, so that its errors get the right exit status.
func run(body func(cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := body(cmd, args)
		if err == nil || errors.As(err, new(usageError)) {
			return err
		}
		return failure{err}
	}
}

func execute(ctx context.Context, root *cobra.Command) int {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stdout := newCheckedOutput(os.Stdout, cancel)
	root.SetOut(stdout)
	// Messages quote names of files, players and engines, which must not act on a terminal.
	root.SetErr(plain.NewWriter(os.Stderr))
	cmd, err := root.ExecuteContextC(ctx)
	var failed failure
	switch lost := stdout.err(); {
	case lost != nil:
		if err != nil && !errors.Is(err, lost) && !errors.Is(err, context.Canceled) && !errors.Is(err, errReported) {
			root.PrintErrln("cubist:", err)
		}
		root.PrintErrln("cubist: the output is incomplete:", lost)
	case err == nil:
		return exitDone
	case !errors.As(err, &failed):
		root.PrintErrf("cubist: %s\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
		return exitUsage
	case errors.Is(failed.error, context.Canceled):
		root.PrintErrln("cubist: interrupted")
	case !errors.Is(failed.error, errReported):
		root.PrintErrln("cubist:", err)
	}
	return exitFailure
}
