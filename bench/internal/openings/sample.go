package openings

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/epd"
)

// SampleBook returns a random sample of an EPD or a PGN file, in a random order.
// Unlike [LoadBook] it parses only the sample, so that a book of millions takes
// about as long as reading its bytes, and it finds out if the book is of Chess960.
func SampleBook(ctx context.Context, path string, rules engine.Rules, size int, seed uint64) (*Book, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	entries, err := sampleEntries(ctx, file, size, rand.New(rand.NewPCG(seed, 1)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	text := joinEntries(entries)
	rules.Chess960 = rules.Chess960 || chess960Name.MatchString(filepath.Base(path)) || holdsChess960(text, rules)
	return readBook(ctx, bytes.NewReader(text), path, rules, Selection{Max: size, Shuffle: true, Seed: seed})
}

// entry is the text of one opening, and the index of its first line in the file.
type entry struct {
	line int
	text []byte
}

// maxLine is above the limit of both file readers, which report such a line themselves.
const maxLine = 2 << 20

// sampleEntries picks openings by reservoir sampling. In EPD one is a line with a
// board. In PGN one runs from an Event tag to the next, so that a file without
// those tags is taken whole.
func sampleEntries(ctx context.Context, file io.Reader, size int, random *rand.Rand) ([]entry, error) {
	in, isEPD := epd.Detect(file)
	lines := bufio.NewScanner(in)
	lines.Buffer(make([]byte, 1<<16), maxLine)
	var (
		sample  []entry
		current *entry // nil while the opening being read is not in the sample
		line    int
	)
	for count := 0; lines.Scan(); line++ {
		if line%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		text := lines.Bytes()
		switch {
		case isEPD && !hasBoard(text):
			continue
		case isEPD || line == 0 || bytes.HasPrefix(text, []byte("[Event ")):
			count++
			slot := len(sample)
			if slot < size {
				sample = append(sample, entry{})
			} else {
				slot = random.IntN(count)
			}
			current = nil
			if slot < size {
				sample[slot] = entry{line: line}
				current = &sample[slot]
			}
		}
		if current != nil {
			current.text = append(append(current.text, text...), '\n')
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d is longer than the limit of 1 MiB", line+1)
	}
	return sample, lines.Err()
}

// hasBoard tells a position from a blank line, a title or a comment, without parsing it.
func hasBoard(line []byte) bool {
	const minSlashes = 3
	line = bytes.TrimSpace(line)
	return bytes.Count(line, []byte("/")) >= minSlashes && strings.IndexByte("#;%/", line[0]) < 0
}

// joinEntries returns the file with all but the entries left blank, so that an
// error names the true line.
func joinEntries(entries []entry) (text []byte) {
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.line, b.line) })
	line := 0
	for _, e := range entries {
		for ; line < e.line; line++ {
			text = append(text, '\n')
		}
		text = append(text, e.text...)
		line += bytes.Count(e.text, []byte("\n"))
	}
	return text
}

// chess960Name is how OpenBench tells a Chess960 book, whose games it then plays as such.
var chess960Name = regexp.MustCompile(`(?i)frc|960|fischer`)

// holdsChess960 reports whether at least half of the openings that have castling
// rights have one that only Chess960 allows. A single one proves nothing, since an
// orthodox book may have a stale KQkq after the king has moved.
func holdsChess960(text []byte, rules engine.Rules) bool {
	const maxOpenings, castlingField = 100, 2
	rules.Chess960 = true
	next := gamesOf(bytes.NewReader(text), "", rules)
	majority := 0
	found := false
	for range maxOpenings {
		g, _, err := next()
		if err != nil {
			break // the end, or an error that reading the book will report
		}
		orthodox, err := engine.NewGame(engine.Rules{Variant: g.Rules().Variant}, g.StartFEN())
		switch {
		case err != nil || strings.Fields(g.StartFEN())[castlingField] == "-":
		case len(orthodox.Warnings()) > 0:
			majority, found = majority+1, true
		default:
			majority--
		}
	}
	return found && majority >= 0
}
