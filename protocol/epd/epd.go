// Package epd reads files of positions, one a line, in Extended Position
// Description or as plain FENs.
package epd

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/plain"
)

// Position is one line of a file.
type Position struct {
	Game *engine.Game
	// ID is the id operation.
	ID string
	// Best and Avoid are the moves of the bm and am operations.
	Best, Avoid []engine.Move
	// Mate is the dm operation, or a bm such as #3: the side to move wins in
	// this many moves or, if it is negative, loses in that many.
	Mate int
	// Perft has the counts of the operations D1, D2 and so on, by depth.
	Perft map[int]uint64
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
	name  string
	rules engine.Rules
	in    *bufio.Reader
	// skipping is set while the rest of a line over the limit is still to come.
	skipping bool
	line     int
	started  bool // a position has been seen
}

// NewReader returns a reader whose messages call the input by a name. If rules
// has no variant, each position is of the one that its FEN declares.
func NewReader(in io.Reader, name string, rules engine.Rules) *Reader {
	return &Reader{name: name, rules: rules, in: bufio.NewReader(plain.Decode(in))}
}

// Next returns the next position, or io.EOF after the last. After a
// [*LineError] it may be called again; any other error is final.
func (r *Reader) Next() (*Position, error) {
	var titles []*LineError
	for {
		line, err := r.readLine()
		switch {
		case errors.Is(err, errTooLong):
			return nil, &LineError{r.name, r.line, err}
		case errors.Is(err, io.EOF) && len(titles) > 0:
			return nil, titles[0]
		case errors.Is(err, io.EOF):
			return nil, io.EOF
		case err != nil:
			return nil, fmt.Errorf("%s:%d: %w", r.name, r.line, err)
		}
		if isComment(line) {
			continue
		}
		p, err := parse(line, r.rules)
		if err != nil && !r.started && strings.Count(line, "/") < minSlashes && len(titles) < maxTitles {
			titles = append(titles, &LineError{r.name, r.line, err})
			continue
		}
		r.started = true
		if err != nil {
			return nil, &LineError{r.name, r.line, err}
		}
		p.Line = r.line
		for i, warning := range p.Warnings {
			p.Warnings[i] = fmt.Sprintf("%s:%d: %s", r.name, r.line, warning)
		}
		for i, title := range titles {
			p.Warnings = slices.Insert(p.Warnings, i, fmt.Sprintf("%s:%d: skipped the text above the first position", r.name, title.Line))
		}
		return p, nil
	}
}

var errTooLong = errors.New("the line is longer than the limit of 1 MiB")

// readLine returns the next line without the space around it. Unlike a
// bufio.Scanner, it can go on after a line that is too long.
func (r *Reader) readLine() (string, error) {
	for r.skipping {
		_, err := r.in.ReadSlice('\n')
		r.skipping = errors.Is(err, bufio.ErrBufferFull)
		if err != nil && !r.skipping {
			return "", err
		}
	}
	r.line++
	for line := []byte(nil); ; {
		part, err := r.in.ReadSlice('\n')
		line = append(line, bytes.TrimSuffix(part, []byte("\n"))...)
		more := errors.Is(err, bufio.ErrBufferFull)
		switch {
		case len(line) > plain.MaxRecord:
			r.skipping = more
			return "", errTooLong
		case more:
		case errors.Is(err, io.EOF) && len(line) > 0:
			return string(bytes.TrimSpace(line)), nil
		default:
			return string(bytes.TrimSpace(line)), err
		}
	}
}

const (
	// minSlashes is the count in the FEN of the smallest board. A line with fewer,
	// above the first position, is a title.
	minSlashes = 3
	maxTitles  = 20
)

func isComment(line string) bool {
	return line == "" || strings.IndexByte("#;%", line[0]) >= 0 || strings.HasPrefix(line, "//")
}
