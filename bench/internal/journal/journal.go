// Package journal appends a match's games to its PGN file, and reads them back when
// the match resumes. The PGN is the only record of the results, so no other can
// disagree with it.
package journal

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

// Event is the Event tag of every game. Only a game that has it is ever cut off.
const Event = "Cubist match"

// Journal is a locked PGN file that only this process adds to.
type Journal struct {
	*store.Appender
	// Trimmed is set if Resume cut off a game that was only partly written.
	Trimmed bool
}

// Create makes a new, empty file, and never touches one that exists.
func Create(path string) (*Journal, error) {
	if _, err := os.Lstat(path); err == nil {
		return nil, fmt.Errorf("%s exists, and is never overwritten; add --resume to go on with its match, or name another file", path)
	}
	file, err := store.NewAppender(path)
	if err != nil {
		return nil, err
	}
	if _, err := file.Write(nil); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Journal{Appender: file}, nil
}

// Resume opens a file, however it has been saved since, and passes each game to
// count. It cuts off a last game that was only partly written. If anything else
// cannot be read or counted, it fails and leaves the file as it was.
func Resume(path string, rules engine.Rules, count func(*pgn.Record) error) (*Journal, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	file, earlier, err := store.ResumeAppender(path, store.Records{Newlines: 2, Whole: trimTornWrite})
	if err != nil {
		return nil, err
	}
	j := &Journal{Appender: file}
	if err = readGames(earlier, path, rules, count); err == nil {
		j.Trimmed, err = file.DropUnfinished()
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return j, nil
}

func readGames(in io.Reader, path string, rules engine.Rules, count func(*pgn.Record) error) error {
	for reader := pgn.NewReader(in, path, rules); ; {
		game, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			if err = checkWhole(game); err == nil {
				err = count(game)
			}
			if err != nil {
				err = fmt.Errorf("%s:%d: game %d: %w", path, game.StartLine, game.Number, err)
			}
		}
		if err != nil {
			return fmt.Errorf("%w; the file is unchanged: mend or remove that game, and resume again", err)
		}
	}
}

// checkWhole refuses a game that has lost its end, which the reader would let pass.
func checkWhole(game *pgn.Record) error {
	if game.Tag("Termination") == "" {
		return errors.New("it has no Termination tag")
	}
	if plies, err := strconv.Atoi(game.Tag("PlyCount")); err == nil && len(game.Line.Plies) < plies {
		return fmt.Errorf("it has only %d of its %d plies", len(game.Line.Plies), plies)
	}
	return nil
}
