// Package wire carries the lines of a text protocol, and logs them.
package wire

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/rs/zerolog"
)

// MaxLine is the longest line that is accepted, in bytes.
const MaxLine = 1 << 20

// ErrTooLong is the reason to refuse a line.
var ErrTooLong = errors.New("the line is longer than the limit of 1 MiB")

// Line is a line of input that is not blank, without its ending.
type Line struct {
	Text string
	// TooLong is set if Text is only the start of the line.
	TooLong bool
}

// Conn is a connection to a host: lines in, and lines out.
type Conn struct {
	// Lines is closed when the input ends.
	Lines <-chan Line

	log      zerolog.Logger
	mutex    sync.Mutex
	out      io.Writer
	firstErr error
	cancel   context.CancelFunc
}

// Open starts reading. The context that it returns ends with the given one, on
// Close, or when the output can no longer be written.
func Open(ctx context.Context, in io.Reader, out io.Writer, log zerolog.Logger) (context.Context, *Conn) {
	ctx, cancel := context.WithCancel(ctx)
	lines := make(chan Line)
	c := &Conn{Lines: lines, log: log, out: out, cancel: cancel}
	go c.read(ctx, bufio.NewReaderSize(crToLF{in}, MaxLine+1), lines)
	return ctx, c
}

// Close ends the connection, and returns the first error in reading or writing.
func (c *Conn) Close() error {
	c.cancel()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.firstErr
}

// read sends on each line that is not blank, without any byte-order mark. The
// reader's buffer holds the longest line and its ending.
func (c *Conn) read(ctx context.Context, in *bufio.Reader, lines chan<- Line) {
	defer close(lines)
	for {
		text, err := in.ReadSlice('\n')
		line := Line{strings.TrimSpace(strings.ReplaceAll(string(text), "\ufeff", "")), errors.Is(err, bufio.ErrBufferFull)}
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = in.ReadSlice('\n')
		}
		if line.Text != "" {
			c.log.Info().Str("in", line.Text).Send()
			select {
			case lines <- line:
			case <-ctx.Done():
				return
			}
		}
		if err != nil {
			c.recordReadError(err)
			return
		}
	}
}

// crToLF makes a carriage return end a line, as UCI requires. CRLF becomes a
// line and a blank one, so that a command never waits for the byte after its CR.
type crToLF struct{ io.Reader }

func (r crToLF) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n")))
	return n, err
}

func (c *Conn) recordReadError(err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !errors.Is(err, io.EOF) && c.firstErr == nil {
		c.firstErr = fmt.Errorf("reading commands: %w", err)
	}
}

// Write sends whole lines. Lines from different goroutines are never mixed.
func (c *Conn) Write(text []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.log.GetLevel() != zerolog.Disabled {
		for line := range strings.Lines(string(text)) {
			c.log.Info().Str("out", strings.TrimSuffix(line, "\n")).Send()
		}
	}
	n, err := c.out.Write(text)
	if err != nil && c.firstErr == nil {
		c.firstErr = fmt.Errorf("writing replies: %w", err)
		c.cancel()
	}
	return n, err
}

// Sendf sends a formatted line. A failure ends the connection, and Close reports it.
func (c *Conn) Sendf(format string, args ...any) {
	_, _ = c.Write(append(fmt.Appendf(nil, format, args...), '\n'))
}
