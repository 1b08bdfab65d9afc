package book

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

// Job makes a book's file from some sources, or adds to the book that is there.
type Job struct {
	Output string
	// Sources are Cubist books, folders or files of self-play, and files for ReadGames.
	Sources []string
	// ReadGames passes each game of a file to add. If only some could be read, it returns a [SkippedGames].
	ReadGames func(path string, add func(played *engine.Game, result engine.Result, variations ...*engine.Game) error) error
	// Plies is the longest line. A move with fewer than MinGames games, and no score, is left out.
	Plies, MinGames int
	// Replace lets the sources' games take the place of those in an output that exists.
	Replace bool
	// Only is as in a [Builder].
	Only func(game.Board) []engine.Move
	// Grow, if set, grows the book once the sources are in it. It may call save now and then.
	Grow func(builder *Builder, save func() error) error

	builder Builder
}

// SkippedGames is the error for a file of which only some games could be read. The job goes on.
type SkippedGames struct{ Err error }

func (s SkippedGames) Error() string { return s.Err.Error() }

// Run returns the book if it has been written, even with an error: growing may have been interrupted, or games skipped.
func (j *Job) Run(ctx context.Context) (*Book, error) {
	if err := CheckSave(j.Output); err != nil {
		return nil, err
	}
	unlock, err := store.Lock(j.Output)
	if err != nil {
		return nil, err
	}
	defer unlock()
	j.builder.Only = j.Only
	skipped, err := j.gather(ctx)
	if err != nil {
		return nil, err
	}
	var interrupted error
	if j.Grow != nil {
		interrupted = j.Grow(&j.builder, func() error { return j.builder.Book(j.MinGames).Save(j.Output) })
		if interrupted != nil && !errors.Is(interrupted, context.Canceled) {
			return nil, interrupted
		}
	}
	made := j.builder.Book(j.MinGames)
	if _, moves, _ := made.Size(); moves == 0 {
		return nil, cmp.Or(interrupted, skipped, fmt.Errorf("no move is in %s or more, so no book is written", plain.Count(j.MinGames, "game", "games")))
	}
	if err := made.Save(j.Output); err != nil {
		return nil, err
	}
	return made, cmp.Or(interrupted, skipped)
}

// gather puts the earlier book and the sources into the builder. It refuses to lose any of the earlier book's games.
func (j *Job) gather(ctx context.Context) (skipped, err error) {
	earlier, err := j.openEarlier()
	if err == nil && earlier != nil {
		err = j.addBook(j.Output, earlier, len(j.Sources) == 0)
	}
	if err != nil {
		return nil, err
	}
	for _, source := range j.Sources {
		if err := j.add(ctx, source); errors.As(err, new(SkippedGames)) {
			skipped = errors.Join(skipped, err)
		} else if err != nil {
			return nil, err
		}
	}
	// The same job may run again, to go on growing, since its sources then give the games that the book has.
	if earlier != nil && !j.Replace && !j.builder.Book(j.MinGames).HasGamesOf(earlier) {
		return nil, fmt.Errorf("%s has games that this would drop; name it as a source too, to add to them, or give --replace", j.Output)
	}
	return skipped, nil
}

// openEarlier returns the output, if that is a Cubist book already. It refuses a Polyglot one, of which nothing could be kept.
func (j *Job) openEarlier() (*Book, error) {
	if IsCubist(j.Output) {
		return Open(j.Output)
	}
	if info, err := os.Stat(j.Output); err == nil && info.Size() > 0 && !j.Replace {
		return nil, fmt.Errorf("%s exists, and is not overwritten; name another file, or give --replace", j.Output)
	}
	return nil, nil
}

func (j *Job) add(ctx context.Context, source string) error {
	if IsCubist(source) {
		from, err := Open(source)
		if err != nil {
			return err
		}
		return j.addBook(source, from, true)
	}
	if IsPolyglotName(source) {
		return fmt.Errorf("%s: a Polyglot book has no games or scores to build from", source)
	}
	if info, err := os.Stat(source); err == nil && info.IsDir() || filepath.Ext(source) == ".games" {
		_, err := j.builder.AddSelfPlay(ctx, source, j.Plies)
		return err
	}
	return j.ReadGames(source, func(g *engine.Game, result engine.Result, variations ...*engine.Game) error {
		return j.builder.AddGame(g, result, j.Plies, variations...)
	})
}

func (j *Job) addBook(path string, from *Book, withGames bool) error {
	var err error
	if withGames {
		err = j.builder.AddBook(from)
	} else {
		err = j.builder.AddScores(from)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
