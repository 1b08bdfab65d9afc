package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// isTerminal reports whether a stream is a terminal that a person is at.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// newBar returns a progress bar on stderr, or nil if that is not a terminal. A
// total of -1 is unknown.
func newBar(cmd *cobra.Command, total int64, description string, options ...progressbar.Option) *progressbar.ProgressBar {
	if !isTerminal(cmd.ErrOrStderr()) {
		return nil
	}
	return progressbar.NewOptions64(total, append(options,
		progressbar.OptionSetWriter(cmd.ErrOrStderr()),
		progressbar.OptionSetDescription(description),
		progressbar.OptionSetWidth(20),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionClearOnFinish(),
	)...)
}

// clearBar makes room for a line of output; the bar comes back when it next
// moves. Like setBar it takes a nil bar, and a terminal that fails stops no work.
func clearBar(bar *progressbar.ProgressBar) {
	if bar != nil {
		_ = bar.Clear()
	}
}

func setBar(bar *progressbar.ProgressBar, done int64) {
	if bar != nil {
		_ = bar.Set64(done)
	}
}
