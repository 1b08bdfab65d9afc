// Package player runs a UCI or XBoard engine as a child process, and turns a crash, a
// hang or a flood of output into an error.
package player

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"
)

// The ways in which an engine fails. After any of them it has been killed.
var (
	ErrCrashed = errors.New("crashed")
	ErrStalled = errors.New("stopped responding")
	ErrFlooded = errors.New("flooded its output")
)

const (
	// maxLineBytes and maxReplyBytes are far beyond any real engine's.
	maxLineBytes  = 1 << 20
	maxReplyBytes = 64 << 20
	// quitGrace is how long an engine has to exit after quit, before it is killed.
	quitGrace = 500 * time.Millisecond
)

// process is a child that is written to and read from in turn, with no goroutine in
// between unless it ponders. A watchdog kills it to end any wait that goes on too long.
type process struct {
	cmd                 *exec.Cmd
	in, out             *os.File
	lines               *bufio.Scanner
	watchdog            *time.Timer
	stalled             atomic.Bool
	kill                func()
	stopWatchingContext func() bool
	wait                func() error
	transcript          *Transcript
	// background is set from readInBackground until the next line is asked for.
	background *backgroundReader
}

func startProcess(ctx context.Context, command string, args []string, dir string, transcript *Transcript) (*process, error) {
	childIn, in, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childIn.Close()
	out, childOut, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, in.Close())
	}
	defer childOut.Close()

	cmd := exec.Command(command, args...)
	cmd.Dir = dir
	cmd.Stdin = childIn
	cmd.Stdout = childOut
	cmd.Stderr = stderrWriter{transcript}
	cmd.WaitDelay = quitGrace // a surviving grandchild may hold stderr open
	var killGroup func()
	transcript.begin(func() int {
		if killGroup, err = startProcessGroup(cmd); err != nil {
			return 0
		}
		return cmd.Process.Pid
	})
	if err != nil {
		return nil, errors.Join(err, in.Close(), out.Close())
	}
	p := &process{cmd: cmd, in: in, out: out, lines: bufio.NewScanner(out), transcript: transcript}
	p.wait = sync.OnceValue(func() error {
		defer stderrWriter{transcript}.flush()
		return cmd.Wait()
	})
	p.lines.Buffer(make([]byte, 1<<14), maxLineBytes)
	p.kill = sync.OnceFunc(func() {
		killGroup()
		// Closing the pipes ends a blocked read or write, even if a surviving grandchild holds them open.
		in.Close()
		out.Close()
	})
	p.watchdog = time.AfterFunc(time.Hour, func() {
		p.stalled.Store(true)
		p.kill()
	})
	p.watchdog.Stop()
	p.stopWatchingContext = context.AfterFunc(ctx, p.kill)
	return p, nil
}

// send writes some text that needs no reply.
func (p *process) send(text []byte, timeout time.Duration) error {
	return p.request(text, timeout, nil)
}

// request sends some text, and passes each line of the reply to onLine until it returns true.
func (p *process) request(text []byte, timeout time.Duration, onLine func(line []byte) (done bool)) error {
	p.background.stop()
	p.transcript.sent(text)
	p.watchdog.Reset(timeout)
	defer p.watchdog.Stop()
	if _, err := p.in.Write(text); err != nil {
		return p.fail(nil)
	}
	if onLine == nil {
		return nil
	}
	for budget := maxReplyBytes; p.scan(); {
		line := p.lines.Bytes()
		trimmed := bytes.TrimSpace(line)
		p.transcript.received(trimmed)
		if onLine(trimmed) {
			return nil
		}
		budget -= len(line) + 1
		if budget < 0 {
			return p.fail(ErrFlooded)
		}
	}
	if errors.Is(p.lines.Err(), bufio.ErrTooLong) {
		return p.fail(ErrFlooded)
	}
	return p.fail(nil)
}

// fail ends the process, and returns the known fault or works out which it was.
func (p *process) fail(known error) error {
	p.kill()
	p.stopWatchingContext()
	status := p.wait()
	switch {
	case known != nil:
		return known
	case p.stalled.Load():
		return ErrStalled
	}
	return fmt.Errorf("%w (%w)", ErrCrashed, cmp.Or(status, errors.New("exit status 0")))
}

// close asks the engine to quit, and makes sure that it and its children have.
func (p *process) close() {
	_ = p.request([]byte("quit\n"), quitGrace, func([]byte) bool { return false }) // the reply to quit is the end of the output
}
