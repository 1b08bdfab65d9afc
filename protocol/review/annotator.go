package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/records"
)

// Annotator annotates the games of some files.
type Annotator struct {
	Config
	Files records.Batch
	// OutputPath, if set, is a file that takes the annotated games, and that an earlier run may have begun. Otherwise Out takes them.
	OutputPath string
	Out        io.Writer
	// Progress is told of positions that have been searched, and of more that are to be. Any goroutine may call it.
	Progress func(searched, toSearch int)
	// OnGame is given each game in order, also those of an earlier run.
	OnGame func(Annotated) error

	// Totals sums up the games so far, and Resumed counts those that an earlier run had annotated.
	Totals  Totals
	Resumed int

	output *Output
	// pending holds the places of the games that have been read and not yet reported.
	pending map[*pgn.Record]Place
}

// Place is a game's file, and its number among the games of all the files.
type Place struct {
	File    string
	Overall int
}

// Annotated is a finished game.
type Annotated struct {
	Place
	Record *pgn.Record
	Report *Report
	// IsNew is set unless an earlier run annotated it.
	IsNew bool
}

// Run annotates the games. A file or a game that is bad does not stop the rest, and is in Files.Err afterwards.
func (a *Annotator) Run(ctx context.Context) (err error) {
	a.pending = map[*pgn.Record]Place{}
	if a.OutputPath != "" {
		if a.output, err = OpenOutput(a.OutputPath, a.Limits); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, a.output.Close()) }()
		if err := a.output.ExpectSetup(a.Options); err != nil {
			return err
		}
		a.Out = a.output
	}
	var resumeErr error
	unreviewed := func(yield func(*pgn.Record) bool) { resumeErr = a.readGames(ctx, yield) }
	err = Games(ctx, a.Config, unreviewed, func() { a.Progress(1, 0) }, a.write)
	return cmp.Or(err, resumeErr, ctx.Err())
}

// readGames reports the games that the output already has, and yields the rest. It fails if the output holds other games.
func (a *Annotator) readGames(ctx context.Context, yield func(*pgn.Record) bool) (resumeErr error) {
	overall := 0
	read := func(in *records.File) error {
		if in.HoldsPositions() {
			return fmt.Errorf("%s holds positions, not games; cubist analyze takes those", in.Name)
		}
		before := overall
		return in.EachGame(func(record *pgn.Record) error {
			overall = before + record.Number
			a.pending[record] = Place{in.Name, overall}
			var isDone bool
			if isDone, resumeErr = a.resume(record); isDone || resumeErr != nil {
				return records.StopUnless(resumeErr == nil)
			}
			a.Progress(0, record.Final.Plies()+1)
			return records.StopUnless(yield(record))
		})
	}
	a.Files.EachPath(ctx, func(path string) error { return a.Files.Read(ctx, path, read) })
	return resumeErr
}

// resume reports whether an earlier run has dealt with a game.
func (a *Annotator) resume(record *pgn.Record) (isDone bool, err error) {
	if a.output == nil {
		return false, nil
	}
	earlier, err := a.output.Earlier(record)
	switch {
	case errors.Is(err, errTooLong):
		a.leaveOut(record)
		return true, nil
	case earlier == nil:
		return false, err
	}
	record.Game = earlier.Game
	a.Resumed++
	return true, a.report(record, false)
}

func (a *Annotator) write(record *pgn.Record, _ *Review) error {
	text, err := record.AppendText(nil)
	if err != nil {
		return err
	}
	if len(text) > pgn.MaxGameText {
		a.leaveOut(record)
		return nil
	}
	if _, err := a.Out.Write(text); err != nil {
		return err
	}
	return a.report(record, true)
}

func (a *Annotator) leaveOut(record *pgn.Record) {
	a.Files.Fail(fmt.Errorf("%s:%d: game %d %w", a.pending[record].File, record.StartLine, record.Number, errTooLong))
	delete(a.pending, record)
}

func (a *Annotator) report(record *pgn.Record, isNew bool) error {
	defer delete(a.pending, record)
	report, err := NewReport(&record.Game)
	if err != nil {
		return err
	}
	a.Totals.Add(report)
	return a.OnGame(Annotated{a.pending[record], record, report, isNew})
}
