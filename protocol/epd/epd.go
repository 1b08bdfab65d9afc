// Package epd reads files of positions, one a line, in Extended Position
// Description or as plain FENs. It imports the games and nothing above them.
package epd

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/internal/text"
)

// Position is one line of a file.
type Position struct {
	Game *engine.Game
	// ID is the id operation.
	ID string
	// Best and Avoid are the moves of the bm and am operations.
	Best, Avoid []engine.Move
	// Mate is the dm operation: the side to move wins in this many moves.
	Mate int
	// Line counts the file's lines from 1.
	Line int
	// Assumed is set if nothing named the variant, so that it is the default.
	Assumed bool
	// Warnings lists what is odd about the line, each with its place.
	Warnings []string
}

// LineError is why one line could not be read. The lines after it still can be.
type LineError struct {
	File string
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }

func (e *LineError) Unwrap() error { return e.Err }

// Reader reads the positions of a file one by one.
type Reader struct {
	name    string
	rules   engine.Rules
	scanner *bufio.Scanner
	line    int
	started bool // a position has been seen
}

// NewReader returns a reader whose messages call the input by a name. If rules
// has no variant, each position is of the one that its FEN declares.
func NewReader(in io.Reader, name string, rules engine.Rules) *Reader {
	scanner := bufio.NewScanner(text.Decode(in))
	scanner.Buffer(nil, text.MaxRecord+1)
	return &Reader{name: name, rules: rules, scanner: scanner}
}

// Next returns the next position, or io.EOF after the last. After a
// [*LineError] it may be called again; any other error is final.
func (r *Reader) Next() (*Position, error) {
	var titles []*LineError
	for r.scanner.Scan() {
		r.line++
		line := strings.TrimSpace(r.scanner.Text())
		if isRemark(line) {
			continue
		}
		p, err := parse(line, r.rules)
		if err != nil && !r.started && strings.Count(line, "/") < leastSlashes && len(titles) < mostTitles {
			titles = append(titles, &LineError{r.name, r.line, err})
			continue
		}
		if r.started = true; err != nil {
			return nil, &LineError{r.name, r.line, err}
		}
		p.Line = r.line
		for _, title := range titles {
			p.Warnings = append(p.Warnings, fmt.Sprintf("%s:%d: skipped the text above the first position", r.name, title.Line))
		}
		for _, warning := range p.Game.Warnings() {
			p.Warnings = append(p.Warnings, fmt.Sprintf("%s:%d: %s", r.name, r.line, warning))
		}
		return p, nil
	}
	switch err := r.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("%s:%d: the line is longer than the limit of 1 MiB", r.name, r.line+1)
	case err != nil:
		return nil, fmt.Errorf("%s:%d: %w", r.name, r.line+1, err)
	case len(titles) > 0:
		return nil, titles[0]
	}
	return nil, io.EOF
}

const (
	// leastSlashes is in the FEN of the smallest board.
	leastSlashes = 3
	mostTitles   = 20
)

func isRemark(line string) bool {
	return line == "" || strings.IndexByte("#;%", line[0]) >= 0 || strings.HasPrefix(line, "//")
}

var (
	positionLine = regexp.MustCompile(`^[ "]*(?:[0-9A-Za-z]+/){3,}[0-9A-Za-z]+ ?(?:\[[^\]]*\])? +[wbWB]\b`)
	gameLine     = regexp.MustCompile(`^ *(?:\[|\{|1 ?\. ?[A-Za-z]{1,2}[1-8])`)
)

// Detect looks at the start of a file, and reports whether it holds positions
// rather than games. It returns the file from its start.
func Detect(in io.Reader) (whole io.Reader, positions bool) {
	const sample = 1 << 14
	buffered := bufio.NewReaderSize(text.Decode(in), sample)
	start, _ := buffered.Peek(sample) // an error will come again when the file is read
	for line := range bytes.Lines(start) {
		if positions = positionLine.Match(line); positions || gameLine.Match(line) {
			break
		}
	}
	return buffered, positions
}
