package review

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/records"
)

// SelfPlayExtension ends the name of a file of self-play games.
const SelfPlayExtension = "games"

// Miner writes the puzzles that it finds in some files of games, positions or self-play.
type Miner struct {
	Config
	Filter PuzzleFilter
	Files  records.Batch
	// Format is one of [PuzzleFormats].
	Format string
	// OutputPath, if set, is a file that takes the puzzles, and that an earlier run may have begun. Otherwise Out takes them.
	OutputPath string
	Out        io.Writer
	// Wanted, unless zero, ends the work once the output has so many puzzles.
	Wanted int
	// OnGame is called after each game or position.
	OnGame func()

	// Games and Found count what this run has searched and written.
	Games, Found int
}

// Run looks for puzzles. A file that is bad does not stop the rest, and is in Files.Err afterwards.
func (m *Miner) Run(ctx context.Context) (err error) {
	if m.OutputPath != "" {
		var file *PuzzleOutput
		if file, err = OpenPuzzleOutput(m.OutputPath, m.Format); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		m.Out, m.Filter.Earlier = file, file.Earlier
	}
	if earlier := len(m.Filter.Earlier); earlier > 0 {
		m.Files.Say("note: the output already has " + plain.Count(earlier, "puzzle", "puzzles"))
	}
	if m.hasEnough() {
		return nil
	}
	sources := func(yield func(Source) bool) {
		m.Files.EachPath(ctx, func(path string) error { return m.readSources(ctx, path, yield) })
	}
	if err = Mine(ctx, m.Config, m.Filter, sources, m.write); errors.Is(err, records.ErrStop) {
		return nil
	}
	return cmp.Or(err, ctx.Err())
}

func (m *Miner) hasEnough() bool { return m.Wanted > 0 && len(m.Filter.Earlier)+m.Found >= m.Wanted }

func (m *Miner) write(found []Puzzle) error {
	m.Games++
	for _, p := range found {
		text, err := p.Text(m.Format)
		if err == nil {
			_, err = m.Out.Write(text)
		}
		if err != nil {
			return err
		}
		m.Found++
		if m.hasEnough() {
			return records.ErrStop
		}
	}
	m.OnGame()
	return nil
}

func (m *Miner) readSources(ctx context.Context, path string, yield func(Source) bool) error {
	if records.Extension(path) == SelfPlayExtension {
		sources, err := SelfPlay(path)
		for i := 0; err == nil && i < len(sources); i++ {
			err = records.StopUnless(yield(sources[i]))
		}
		return err
	}
	return m.Files.Read(ctx, path, func(in *records.File) error {
		if in.HoldsPositions() {
			return in.EachPosition(func(p *epd.Position) error { return records.StopUnless(yield(Source{Game: p.Game})) })
		}
		return in.EachGame(func(r *pgn.Record) error { return records.StopUnless(yield(Source{Game: r.Final})) })
	})
}
