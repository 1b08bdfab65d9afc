// Package screen draws on a terminal: text that is replaced in place, and a line that is being typed.
package screen

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/cubist-engine/cubist/internal/sys/plain"
)

// IsTerminal reports whether a stream is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(interface{ Fd() uintptr })
	return ok && term.IsTerminal(int(file.Fd()))
}

// CanDraw reports whether a stream is a terminal that can move its cursor. It makes a Windows console one.
func CanDraw(stream any) bool {
	return IsTerminal(stream) && os.Getenv("TERM") != "dumb" && enableEscapes(stream.(interface{ Fd() uintptr }).Fd())
}

// WantsColour reports whether the user has not asked for text without colour.
func WantsColour() bool { return os.Getenv("NO_COLOR") == "" }

// sizeOf returns a terminal's columns and rows, or the usual ones if it does not say.
func sizeOf(file *os.File) (columns, rows int) {
	if columns, rows, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 && rows > 0 {
		return columns, rows
	}
	return 80, 24
}

// RedrawInterval is how often a [Live] block is worth replacing.
const RedrawInterval = 100 * time.Millisecond

// Live is a block of text at the bottom of a terminal, of which each version replaces the last.
type Live struct {
	terminal *os.File
	out      io.Writer
	// rows is the height of the version that is shown.
	rows int
}

// NewLive returns a block that is empty so far.
func NewLive(terminal *os.File) *Live { return &Live{terminal: terminal, out: terminal} }

// Show replaces the block. It cuts the text to fit the terminal, since what has scrolled away cannot be erased.
func (l *Live) Show(text string) {
	const rowsKeptFree = 2
	columns, rows := sizeOf(l.terminal)
	var frame strings.Builder
	if l.rows > 0 {
		fmt.Fprintf(&frame, "\r\x1b[%dA\x1b[J", l.rows) // Up to the block's first row, and erase from there.
	}
	l.rows = 0
	for line := range strings.Lines(text) {
		if l.rows < rows-rowsKeptFree {
			fmt.Fprintln(&frame, clip(plain.Text(strings.TrimSuffix(line, "\n")), columns-1))
			l.rows++
		}
	}
	_, _ = io.WriteString(l.out, frame.String()) // A terminal that has gone also fails the next read, or the final output.
}

// Clear erases the block.
func (l *Live) Clear() { l.Show("") }

// clip cuts a line that is too long, after a word.
func clip(line string, columns int) string {
	characters := []rune(line)
	if len(characters) <= columns {
		return line
	}
	line = string(characters[:max(columns-1, 0)])
	return line[:strings.LastIndex(line, " ")+1] + "…"
}
