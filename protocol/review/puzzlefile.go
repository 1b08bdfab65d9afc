package review

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

type puzzleFormat struct {
	// write is given the game at the end of the solution.
	write func(Puzzle, *engine.Game) ([]byte, error)
	// record matches one puzzle at the start of some text, and captures its ID.
	record string
	// newlines end a puzzle.
	newlines int
}

var puzzleFormats = map[string]puzzleFormat{
	"epd":  {writeEPD, `^.* id "(\S+)"; c0 "rating .*\n`, 1},
	"pgn":  {writePGN, `^(?:\[.*\n)+?\[PuzzleId "(\S+)"\]\n(?:\[.*\n)*\n(?:.+\n)+\n`, 2},
	"json": {writeJSON, `^\{"variant":"\w+","id":"(\S+?)","fen":.*\n`, 1},
}

// PuzzleFormats lists the formats that [Puzzle.Text] writes.
func PuzzleFormats() []string { return slices.Sorted(maps.Keys(puzzleFormats)) }

func findPuzzleFormat(name string) (puzzleFormat, error) {
	format, ok := puzzleFormats[name]
	if !ok {
		return format, fmt.Errorf("%q is not a format of puzzles; those are %s", name, strings.Join(PuzzleFormats(), ", "))
	}
	return format, nil
}

// Text writes the puzzle as a line of EPD or JSON, or as a game of PGN.
func (p Puzzle) Text(formatName string) ([]byte, error) {
	format, err := findPuzzleFormat(formatName)
	if err != nil {
		return nil, err
	}
	g, err := engine.NewGame(p.Rules, p.FEN)
	if err != nil {
		return nil, err
	}
	if len(p.Solution) == 0 {
		return nil, errors.New("the puzzle has no solution")
	}
	if err := g.Play(p.Solution...); err != nil {
		return nil, err
	}
	return format.write(p, g)
}

func writePGN(p Puzzle, g *engine.Game) ([]byte, error) {
	record := pgn.FromGame(g)
	record.SetTag("Event", "Puzzle")
	record.SetTag("PuzzleId", p.ID)
	record.SetTag("PuzzleRating", strconv.Itoa(p.Rating))
	record.SetTag("PuzzleThemes", strings.Join(p.Themes, " "))
	return record.AppendText(nil)
}

func writeEPD(p Puzzle, g *engine.Game) ([]byte, error) {
	moves := g.Moves()
	for range moves {
		g.Undo()
	}
	fields, line := strings.Fields(g.FEN()), g.SANLine(moves)
	return fmt.Appendf(nil, "%s bm %s; pv %s; hmvc %s; fmvn %s; id %q; c0 \"rating %d\"; c1 %q;%s\n",
		strings.Join(fields[:4], " "), line[0], strings.Join(line, " "), fields[4], fields[5], p.ID, p.Rating, strings.Join(p.Themes, " "),
		epd.RuleOperations(g.Rules())), nil
}

func writeJSON(p Puzzle, g *engine.Game) ([]byte, error) {
	options := map[string]string{}
	for _, o := range engine.Options() {
		if value := g.Rules().Option(o.Name); value != "" {
			options[o.Name] = value
		}
	}
	line, err := json.Marshal(struct {
		Variant string `json:"variant"`
		Puzzle
		Options map[string]string `json:"options,omitempty"`
	}{g.Rules().Variant, p, options})
	return append(line, '\n'), err
}

// PuzzleOutput is a locked file that grows by whole puzzles.
type PuzzleOutput struct {
	file *store.Appender
	// Earlier holds the IDs of the puzzles that the file had, for [PuzzleFilter].
	Earlier []string
}

// maxPuzzleFile is the size of about a million puzzles.
const maxPuzzleFile = 256 << 20

// OpenPuzzleOutput opens a new file, or one with nothing but puzzles in a format. The caller must Close it.
func OpenPuzzleOutput(path, formatName string) (*PuzzleOutput, error) {
	format, err := findPuzzleFormat(formatName)
	if err != nil {
		return nil, err
	}
	file, earlier, err := store.ResumeAppender(path, store.Records{Newlines: format.newlines})
	if err != nil {
		return nil, err
	}
	o := &PuzzleOutput{file: file}
	if earlier == nil {
		return o, nil
	}
	text, err := io.ReadAll(io.LimitReader(earlier, maxPuzzleFile))
	isTooLong := len(text) == maxPuzzleFile
	// An editor may have changed the ends of the lines, and dropped the last.
	text = append(bytes.TrimRight(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), "\n"), strings.Repeat("\n", format.newlines)...)
	for record := regexp.MustCompile(format.record); err == nil && len(text) > 0; {
		if match := record.FindSubmatch(text); match != nil && !isTooLong {
			o.Earlier = append(o.Earlier, string(match[1]))
			text = text[len(match[0]):]
		} else {
			err = fmt.Errorf("%s exists, and is not overwritten: it is not a file of puzzles as %s, under 256 MiB, to resume; name another file", path, formatName)
		}
	}
	if err != nil {
		return nil, errors.Join(err, o.Close())
	}
	return o, nil
}

// Write adds one puzzle: all of it, or after an error none of it.
func (o *PuzzleOutput) Write(puzzle []byte) (int, error) { return o.file.Write(puzzle) }

// Close closes the file and unlocks it.
func (o *PuzzleOutput) Close() error { return o.file.Close() }
