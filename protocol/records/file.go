// Package records reads the files that a user names, of games or of positions. It tells of each
// record that is odd or bad, and goes on to the next.
package records

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

// Opener says how files are read.
type Opener struct {
	// Rules are for every record. What they leave out, the record says.
	Rules engine.Rules
	// Stdin is read for the path "-".
	Stdin io.Reader
	// Say is given each warning, each note, and the error of each bad record.
	Say func(message string)
}

// File is an open file of games or positions.
type File struct {
	// Name is for messages.
	Name string
	// Good and Bad count the records so far.
	Good, Bad int

	Opener
	ctx  context.Context
	in   io.Reader
	file *os.File // nil for stdin
	// assumed has the variants that were assumed for a record that named none.
	assumed map[string]bool
}

// Open opens a file, or stdin for "-". Reading stops when ctx ends. The caller must Close the file.
func (o Opener) Open(ctx context.Context, path string) (*File, error) {
	f := &File{Name: "stdin", Opener: o, ctx: ctx, in: o.Stdin, assumed: map[string]bool{}}
	if path == "-" {
		return f, nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder, not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f.Name, f.in, f.file = path, file, file
	return f, nil
}

// Close closes the file.
func (f *File) Close() {
	if f.file != nil {
		f.file.Close()
	}
}

// Size returns the file's bytes, or 0 if that is unknown.
func (f *File) Size() int64 {
	if info, err := f.file.Stat(); err == nil {
		return info.Size()
	}
	return 0
}

// Tee has all that is read from now on written to w too, as a progress bar needs.
func (f *File) Tee(w io.Writer) { f.in = io.TeeReader(f.in, w) }

// HoldsPositions reports whether the file is EPD rather than PGN.
func (f *File) HoldsPositions() (positions bool) {
	f.in, positions = epd.Detect(f.in)
	return positions
}

// EachGame passes each game of a PGN file to use. At the end it fails if any was bad, or if there were none.
func (f *File) EachGame(use func(*pgn.Record) error) error {
	return MapGames(f, func(r *pgn.Record) *pgn.Record { return r }, func(r, _ *pgn.Record) error { return use(r) })
}

// MapGames is [File.EachGame] with a first step, prepare, that runs on every core. The games still come to use in order.
func MapGames[T any](f *File, prepare func(*pgn.Record) T, use func(*pgn.Record, T) error) error {
	games := pgn.NewPipeline(pgn.NewReader(f.in, f.Name, f.Rules), prepare)
	var prepared T
	next := func() (r *pgn.Record, err error) {
		r, prepared, err = games.Next()
		return r, err
	}
	return each[*pgn.GameError](f, "games", next, func(r *pgn.Record) error {
		f.acceptGame(r)
		return use(r, prepared)
	})
}

// EachHeader is EachGame for only the tags and the result of each game.
func (f *File) EachHeader(use func(*pgn.Header)) error {
	return each[*pgn.GameError](f, "games", pgn.NewReader(f.in, f.Name, f.Rules).NextHeader, func(h *pgn.Header) error {
		f.accept(h.Warnings)
		use(h)
		return nil
	})
}

// EachPosition is EachGame for an EPD file.
func (f *File) EachPosition(use func(*epd.Position) error) error {
	return each[*epd.LineError](f, "positions", epd.NewReader(f.in, f.Name, f.Rules).Next, func(p *epd.Position) error {
		f.acceptPosition(p)
		return use(p)
	})
}

// Game returns one game of a PGN file, counting from 1. The games before it may be bad.
func (f *File) Game(number int) (*pgn.Record, error) {
	reader, read := pgn.NewReader(f.in, f.Name, f.Rules), 0
	record, err := nth[*pgn.GameError](f, number, "game", func() (*pgn.Record, error) {
		read++
		if read < number {
			return nil, reader.Skip()
		}
		return reader.Next()
	})
	if err == nil {
		f.acceptGame(record)
	}
	return record, err
}

// Reject counts the last record as bad after all, and says why.
func (f *File) Reject(line int, why error) {
	f.Good--
	f.Bad++
	f.Say(fmt.Sprintf("%s:%d: %v", f.Name, line, why))
}

// each passes each record to use. It reports each error of the type Recoverable, and goes on.
func each[Recoverable error, Record any](f *File, what string, next func() (Record, error), use func(Record) error) error {
	for f.ctx.Err() == nil {
		record, err := next()
		if _, isRecoverable := errors.AsType[Recoverable](err); isRecoverable {
			f.Bad++
			f.Say(err.Error())
			continue
		}
		switch {
		case err == nil:
			if err := use(record); err != nil {
				return err
			}
		case !errors.Is(err, io.EOF):
			return err
		case f.Bad > 0:
			return fmt.Errorf("%s: %d of %d %s could not be read", f.Name, f.Bad, f.Bad+f.Good, what)
		case f.Good == 0:
			return fmt.Errorf("%s holds no %s", f.Name, what)
		default:
			return nil
		}
	}
	return f.ctx.Err()
}

func (f *File) accept(warnings []string) {
	f.Good++
	f.warn(warnings)
}

func (f *File) acceptPosition(p *epd.Position) {
	f.accept(p.Warnings)
	if p.Assumed {
		f.noteAssumed(p.Game, p.Line)
	}
}

func (f *File) acceptGame(r *pgn.Record) {
	f.accept(r.Warnings)
	if r.Assumed {
		f.noteAssumed(r.Final, r.StartLine)
	}
}

// noteAssumed says which variant was assumed, the first time that it is.
func (f *File) noteAssumed(g *engine.Game, line int) {
	if variant := g.Rules().Variant; !f.assumed[variant] {
		f.assumed[variant] = true
		f.Say(fmt.Sprintf("note: %s:%d: %s", f.Name, line, AssumedNote(variant)))
	}
}

// RepeatAssumed says again which variant was assumed, for a result that comes long after the first note.
func (f *File) RepeatAssumed() {
	for _, variant := range slices.Sorted(maps.Keys(f.assumed)) {
		f.Say("note: " + AssumedNote(variant))
	}
}

// AssumedNote tells the user that a variant was assumed, and how to name another.
func AssumedNote(variant string) string {
	var names []string
	for _, v := range engine.Variants() {
		if v.Name != variant {
			names = append(names, "--variant "+v.Name)
		}
	}
	return fmt.Sprintf("no variant is named, so %s was assumed; for another, give %s", variant, strings.Join(names, " or "))
}
