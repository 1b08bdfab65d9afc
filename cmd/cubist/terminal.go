package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/cubist-engine/cubist/internal/sys/plain"
)

// isTerminal reports whether a stream is a terminal.
func isTerminal(stream any) bool {
	file, ok := stream.(interface{ Fd() uintptr })
	return ok && term.IsTerminal(int(file.Fd()))
}

// newBar returns a progress bar on stderr, or nil if that is not a terminal. A
// total of -1 is unknown.
func newBar(total int64, description string, options ...progressbar.Option) *progressbar.ProgressBar {
	if !isTerminal(os.Stderr) {
		return nil
	}
	return progressbar.NewOptions64(total, append(options,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetDescription(plain.Text(description)),
		progressbar.OptionSetWidth(20),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionClearOnFinish(),
	)...)
}

// clearBar erases a bar, for a line of output; its next update draws it again. Like
// setBar it accepts a nil bar, and ignores errors, which should not stop the work.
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

// lazyBar is a progress bar that is created by its first update, for work whose total is not known before.
type lazyBar struct {
	cmd         *cobra.Command
	description string
	bar         *progressbar.ProgressBar
	created     bool
}

func newLazyBar(cmd *cobra.Command, description string) *lazyBar {
	return &lazyBar{cmd: cmd, description: description}
}

func (b *lazyBar) set(done, total int64) {
	if !b.created {
		b.created, b.bar = true, newBar(total, b.description)
	}
	setBar(b.bar, done)
}

func (b *lazyBar) clear() { clearBar(b.bar) }
