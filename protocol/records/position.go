package records

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

// Source is how every command names a position. The zero value is the start of a game.
type Source struct {
	// Path is a file of games or positions, of which Game, counting from 1, is taken. Zero is the first.
	Path string
	Game int
	// At is a turn of that game's main line. The zero Turn is its end.
	At pgn.Turn
	// FEN is the position if there is no Path.
	FEN string
	// Moves are played from there.
	Moves string
	// Likely are the rules that a FEN and moves are tried under first, if nothing names their variant.
	Likely engine.Rules
}

// Position is what a [Source] names.
type Position struct {
	// Game has been played up to the position.
	*engine.Game
	// Record is the whole game of the file, without the source's moves. It has no Number unless it is from a PGN file.
	Record *pgn.Record
}

// Position finds the position that a source names.
func (o Opener) Position(ctx context.Context, s Source) (p Position, err error) {
	if s.Path == "" {
		return o.typedPosition(s)
	}
	err = o.Read(ctx, s.Path, func(f *File) (err error) {
		p, err = f.Position(s)
		return err
	})
	return p, err
}

// Position is [Opener.Position] for a source whose file is open.
func (f *File) Position(s Source) (p Position, err error) {
	if p.Record, err = f.record(max(s.Game, 1)); err != nil {
		return p, err
	}
	if p.Game, err = positionAt(p.Record, s.At); err != nil {
		return p, fmt.Errorf("%s: game %d %w", f.Name, max(s.Game, 1), err)
	}
	more, err := pgn.ReadLine(p.Game, s.Moves)
	if err != nil {
		return p, err
	}
	f.warn(more.Warnings)
	for _, ply := range more.Line.Plies {
		if err := ply.Play(p.Game); err != nil {
			return p, err
		}
	}
	return p, nil
}

func (o Opener) warn(warnings []string) {
	for _, warning := range warnings {
		o.Say("warning: " + warning)
	}
}

// typedPosition reads a FEN and moves.
func (o Opener) typedPosition(s Source) (Position, error) {
	typed, err := o.readAsLikely(s)
	if err != nil {
		return Position{}, err
	}
	o.warn(typed.Warnings)
	if variant := typed.Rules.Variant; typed.Assumed && variant != engine.Cubic && s.Moves != "" {
		o.Say(fmt.Sprintf("note: no variant is named, and the moves are legal in %s, so that was assumed", variant))
	} else if typed.Assumed && s.FEN != "" {
		o.Say("note: " + AssumedNote(variant))
	}
	start := &pgn.Record{Game: pgn.Game{Rules: typed.Rules, FEN: typed.FEN, Result: engine.Unfinished}}
	start.Final, err = start.Replay()
	return Position{typed.Final, start}, err
}

func (o Opener) readAsLikely(s Source) (*pgn.Record, error) {
	declared := engine.DeclaredVariant(s.FEN)
	if o.Rules.Variant != "" || s.Likely.Variant == "" || declared != "" && declared != s.Likely.Variant {
		return pgn.ReadMoves(s.Moves, s.FEN, o.Rules)
	}
	likely := s.Likely
	for _, option := range engine.Options() {
		if value := o.Rules.Option(option.Name); value != "" {
			likely = likely.With(option.Name, value)
		}
	}
	record, likelyErr := pgn.ReadMoves(s.Moves, s.FEN, likely)
	if likelyErr == nil {
		return record, nil
	}
	record, err := pgn.ReadMoves(s.Moves, s.FEN, o.Rules)
	if _, notOfLikely := engine.NewGame(likely, s.FEN); err != nil && notOfLikely == nil {
		return nil, likelyErr
	}
	return record, err
}

// positionAt plays a record's main line up to a turn.
func positionAt(r *pgn.Record, at pgn.Turn) (*engine.Game, error) {
	g := r.Final.Clone()
	if at == (pgn.Turn{}) {
		return g, nil
	}
	back := pgn.TurnOf(g).PliesAfter(at)
	if back < 0 {
		return nil, fmt.Errorf("ends before move %s, so it does not reach move %s", pgn.TurnOf(g), at)
	}
	for range back {
		if !g.Undo() {
			return nil, fmt.Errorf("starts at move %s, so it has no move %s", pgn.TurnOf(g), at)
		}
	}
	return g, nil
}

// record returns one game of a file, or one position as a game with no moves.
func (f *File) record(number int) (*pgn.Record, error) {
	if !f.HoldsPositions() {
		return f.Game(number)
	}
	p, err := nth[*epd.LineError](f, number, "position", epd.NewReader(f.in, f.Name, f.Rules).Next)
	if err != nil {
		return nil, err
	}
	f.acceptPosition(p)
	return RecordOf(p), nil
}

// RecordOf returns a position of an EPD file as a game with no moves.
func RecordOf(p *epd.Position) *pgn.Record {
	r := &pgn.Record{Game: pgn.Game{Rules: p.Game.Rules(), FEN: p.Game.FEN(), Result: engine.Unfinished}, Final: p.Game, StartLine: p.Line}
	r.SetTag("Event", cmp.Or(p.ID, "?"))
	return r
}

// nth returns a record by its number. Those before it may have errors of the type Recoverable.
func nth[Recoverable error, Record any](f *File, number int, what string, next func() (Record, error)) (Record, error) {
	for n := 1; ; n++ {
		record, err := next()
		_, isRecoverable := errors.AsType[Recoverable](err)
		switch {
		case errors.Is(err, io.EOF):
			return record, fmt.Errorf("%s holds %s, so there is no %s %d", f.Name, plain.Count(n-1, what, what+"s"), what, number)
		case n == number, err != nil && !isRecoverable:
			return record, err
		case f.ctx.Err() != nil:
			return record, f.ctx.Err()
		}
	}
}
