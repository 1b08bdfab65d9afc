package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/bench/match"
	"github.com/cubist-engine/cubist/internal/sys/plain"
)

// pace shows how far a run of games has got: as a bar on a terminal, and
// elsewhere as a line now and then.
type pace struct {
	*progress
	started, lastLine time.Time
	doneAtStart       int
}

func newPace(cmd *cobra.Command) *pace { return &pace{progress: newProgress(cmd, "")} }

const progressLineInterval = 10 * time.Second

// show takes the status as a function, since most calls print nothing. A total
// of match.MaxGames or more means that the total is unknown.
func (p *pace) show(done, total int, status func() string) {
	if p.started.IsZero() {
		p.started = time.Now()
		p.lastLine = time.Now()
		p.doneAtStart = done
	}
	if total >= match.MaxGames {
		total = unknownTotal
	}
	p.set(int64(done-p.doneAtStart), int64(max(total-p.doneAtStart, unknownTotal)))
	if p.bar != nil {
		p.bar.Describe(fmt.Sprintf("%d games %s", done, plain.Text(status())))
		return
	}
	if time.Since(p.lastLine) < progressLineInterval || done == p.doneAtStart {
		return
	}
	p.lastLine = time.Now()
	left := ""
	if total > 0 {
		left = fmt.Sprintf(", %v left", (time.Since(p.started) / time.Duration(done-p.doneAtStart) * time.Duration(total-done)).Round(time.Second))
	}
	p.cmd.PrintErrf("%d games%s: %s\n", done, left, cmp.Or(status(), "running"))
}

func (p *pace) warn(message string) { p.say("warning: " + message) }
