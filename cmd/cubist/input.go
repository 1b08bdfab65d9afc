package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

// input is a file of games or positions that a command works through. It tells
// the user of each bad one, and goes on.
type input struct {
	io.Reader
	cmd     *cobra.Command
	name    string
	rules   engine.Rules
	file    *os.File // nil for stdin
	bar     *progressbar.ProgressBar
	assumed map[string]bool
	good    int
	bad     int
}

// openInput opens a file, or stdin for "-".
func (a *app) openInput(cmd *cobra.Command, path string) (*input, error) {
	in := &input{Reader: cmd.InOrStdin(), cmd: cmd, name: "stdin", rules: a.rules, assumed: map[string]bool{}}
	if path == "-" {
		return in, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		file.Close()
		return nil, fmt.Errorf("%s is a folder, not a file", path)
	}
	in.Reader, in.file, in.name = file, file, path
	return in, nil
}

func (in *input) close() {
	clearBar(in.bar)
	if in.file != nil {
		in.file.Close()
	}
}

// showProgress shows how much of the file has been read.
func (in *input) showProgress() {
	if in.file == nil {
		return
	}
	if info, err := in.file.Stat(); err == nil && info.Size() > 0 {
		if in.bar = newBar(info.Size(), in.name, progressbar.OptionShowBytes(true)); in.bar != nil {
			in.Reader = io.TeeReader(in.Reader, in.bar)
		}
	}
}

func (in *input) printErr(words ...any) {
	clearBar(in.bar)
	in.cmd.PrintErrln(words...)
}

// accept counts a good record and passes on its warnings. It says which variant
// was assumed the first time that it is.
func (in *input) accept(g *engine.Game, line int, assumed bool, warnings []string) {
	in.good++
	for _, warning := range warnings {
		in.printErr("warning:", warning)
	}
	if variant := g.Rules().Variant; assumed && !in.assumed[variant] {
		in.assumed[variant] = true
		in.printErr(fmt.Sprintf("note: %s:%d: %s", in.name, line, assumedVariantNote(variant)))
	}
}

// repeatAssumed says again which variant was assumed, for a result that comes
// long after the first note.
func (in *input) repeatAssumed() {
	for _, variant := range slices.Sorted(maps.Keys(in.assumed)) {
		in.printErr("note:", assumedVariantNote(variant))
	}
}

func assumedVariantNote(variant string) string {
	var names []string
	for _, v := range engine.Variants() {
		if v.Name != variant {
			names = append(names, "--variant "+v.Name)
		}
	}
	return fmt.Sprintf("no variant is named, so %s was assumed; for another, give %s", variant, strings.Join(names, " or "))
}

// readRecords passes each record to use, and reports each error of type E and
// goes on. At the end it fails if any record was bad, or if there were none.
func readRecords[T any, E error](in *input, what string, next func() (T, error), use func(T) error) error {
	for in.cmd.Context().Err() == nil {
		record, err := next()
		if _, recoverable := errors.AsType[E](err); recoverable {
			in.bad++
			in.printErr(err)
			continue
		}
		switch {
		case err == nil:
			if err := use(record); err != nil {
				return err
			}
		case !errors.Is(err, io.EOF):
			return err
		case in.bad > 0:
			return fmt.Errorf("%s: %d of %d %s could not be read", in.name, in.bad, in.bad+in.good, what)
		case in.good == 0:
			return fmt.Errorf("%s holds no %s", in.name, what)
		default:
			return nil
		}
	}
	return in.cmd.Context().Err()
}

func (in *input) eachGame(use func(*pgn.Record) error) error {
	return readRecords[*pgn.Record, *pgn.GameError](in, "games", pgn.NewReader(in, in.name, in.rules).Next, func(r *pgn.Record) error {
		in.accept(r.Final, r.StartLine, r.Assumed, r.Warnings)
		return use(r)
	})
}

func (in *input) eachPosition(use func(*epd.Position) error) error {
	return readRecords[*epd.Position, *epd.LineError](in, "positions", epd.NewReader(in, in.name, in.rules).Next, func(p *epd.Position) error {
		in.accept(p.Game, p.Line, p.Assumed, p.Warnings)
		return use(p)
	})
}

// holdsPositions reports whether the input is EPD rather than PGN.
func (in *input) holdsPositions() (positions bool) {
	in.Reader, positions = epd.Detect(in.Reader)
	return positions
}

// sameFile reports whether two paths name one file, whether or not it exists yet.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB) || filepath.Clean(a) == filepath.Clean(b)
}
