package main

import (
	"os"
	"runtime"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/internal/sys/screen"
	"github.com/cubist-engine/cubist/protocol"
	"github.com/cubist-engine/cubist/protocol/records"
)

// progress is a progress bar on stderr, if that is a terminal. It also prints the messages that must not be drawn over.
// Until it is started it has no bar. It ignores errors in drawing, which should not stop the work.
type progress struct {
	cmd         *cobra.Command
	description string
	bar         *progressbar.ProgressBar
	isStarted   bool
}

func newProgress(cmd *cobra.Command, description string) *progress {
	return &progress{cmd: cmd, description: description}
}

// unknownTotal makes a bar that only counts.
const unknownTotal = -1

func (p *progress) start(total int64, options ...progressbar.Option) *progress {
	p.isStarted = true
	if screen.IsTerminal(os.Stderr) {
		p.bar = progressbar.NewOptions64(total, append(options,
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetDescription(plain.Text(p.description)),
			progressbar.OptionSetWidth(20),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetSpinnerChangeInterval(0),
			progressbar.OptionClearOnFinish(),
		)...)
	}
	return p
}

// set starts the bar if need be, for work whose total is not known before.
func (p *progress) set(done, total int64) {
	if !p.isStarted {
		p.start(total)
	}
	if p.bar != nil {
		_ = p.bar.Set64(done)
	}
}

// add adds to what is done, and to the total.
func (p *progress) add(done, total int) {
	if p.bar != nil && total > 0 {
		p.bar.AddMax(total)
	}
	if p.bar != nil && done > 0 {
		_ = p.bar.Add(done)
	}
}

// follow starts the bar, to show how much of a file has been read.
func (p *progress) follow(file *records.File) {
	if size := file.Size(); size > 0 {
		p.description = file.Name
		if p.start(size, progressbar.OptionShowBytes(true)).bar != nil {
			file.Tee(p.bar)
		}
	}
}

// clear erases the bar, for a line of output. Its next update draws it again.
func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// Write prints to stdout, clear of the bar.
func (p *progress) Write(text []byte) (int, error) {
	p.clear()
	return p.cmd.OutOrStdout().Write(text)
}

func (p *progress) say(message string) {
	p.clear()
	p.cmd.PrintErrln(message)
}

// opener returns how a command reads files, with its messages beside a bar.
func (a *app) opener(p *progress) records.Opener {
	return records.Opener{Rules: a.rules, Stdin: p.cmd.InOrStdin(), Say: p.say}
}

// readFile passes a file to read, and shows how much of it has been read.
func (a *app) readFile(cmd *cobra.Command, path string, showProgress bool, read func(*records.File) error) error {
	// Reading makes much garbage and keeps little. This memory is never touched, but spaces the collections out.
	defer runtime.KeepAlive(make([]byte, 24<<20))
	p := newProgress(cmd, "")
	defer p.clear()
	return a.opener(p).Read(cmd.Context(), path, func(file *records.File) error {
		if showProgress {
			p.follow(file)
		}
		return read(file)
	})
}

// consoleStreams gives a console the terminal itself, if there is one, since it draws there and does its own filtering.
func consoleStreams(cmd *cobra.Command, asJSON bool) protocol.Streams {
	streams := protocol.Streams{In: cmd.InOrStdin(), Out: cmd.OutOrStdout(), JSON: asJSON}
	if !asJSON && screen.IsTerminal(streams.In) && screen.CanDraw(streams.Out) {
		streams.Out = os.Stdout
	}
	return streams
}
