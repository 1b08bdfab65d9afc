package console

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/records"
)

func (s *session) toPGN() *pgn.Game {
	record := pgn.FromGame(s.game)
	record.Result = s.outcome().Result
	record.SetTag("Event", "Casual game")
	record.SetTag("Date", time.Now().Format("2006.01.02"))
	record.SetTag(s.human.String(), "You")
	record.SetTag((1 - s.human).String(), fmt.Sprint("Cubist, level ", s.skill()))
	if s.clock == nil {
		return record
	}
	record.SetTag("TimeControl", fmt.Sprintf("%g+%g", s.Clock.Remaining.Seconds(), s.Clock.Increment.Seconds()))
	if s.flagFell {
		record.SetTag("Termination", "time forfeit")
	}
	plies, mover := record.Line.Plies, 1-s.game.Turn()
	for back := 1; back < len(s.clock.left); back, mover = back+1, 1-mover {
		left := s.clock.left[len(s.clock.left)-back][mover]
		plies[len(plies)-back].Annotate().Comments = []string{"[%clk " + formatTime(left) + "]"}
	}
	return record
}

// unsavedGame is a game that is about to be left, so that none is lost.
type unsavedGame struct {
	PGN string `json:"pgn"`
}

func (u unsavedGame) Text() string { return "\n" + strings.TrimSpace(u.PGN) + "\n" }

// unsaved returns the game if it has moves that are in no file.
func (s *session) unsaved() []answer {
	if text, err := s.toPGN().AppendText(nil); err == nil && s.game.Plies() > 0 && string(text) != s.saved {
		return []answer{unsavedGame{string(text)}}
	}
	return nil
}

// save replaces only a file that still holds this game as it was last saved.
func (s *session) save(path string) error {
	if path == "" {
		path = s.savedAs
		if path == "" {
			return errors.New("name a file, as in: save game.pgn")
		}
	}
	write := store.WriteNew
	if path == s.savedAs {
		if content, err := os.ReadFile(path); err == nil {
			if string(content) != s.saved {
				return fmt.Errorf("%s has changed since it was saved, and is not overwritten; name another file", path)
			}
			write = store.WriteFile
		}
	}
	text, err := s.toPGN().AppendText(nil)
	if err != nil {
		return err
	}
	err = write(path, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
	if err == nil {
		s.savedAs, s.saved = path, string(text)
		s.sayf("Saved in %s.", path)
	}
	return err
}

// load starts from a FEN, or from the first game or position of a file. The person takes the side to move.
func (s *session) load(source string) error {
	if source == "" {
		return errors.New("give a FEN or a file, as in: load game.pgn")
	}
	named := records.Source{Path: source}
	if _, err := os.Stat(source); err != nil || source == "-" {
		if _, isFEN := epd.Detect(strings.NewReader(source)); !isFEN {
			return cmp.Or(err, errors.New("that is where your moves are read from"))
		}
		named = records.Source{FEN: source, Likely: s.game.Rules()}
	}
	opener := records.Opener{Rules: s.Rules, Say: func(message string) { s.sayf("%s", message) }}
	if declared := engine.DeclaredVariant(named.FEN); declared != "" {
		opener.Rules.Variant = declared
	}
	loaded, err := opener.Position(s.ctx, named)
	if err == nil {
		err = s.controller.CheckEvaluation(loaded.Game)
	}
	if err != nil {
		return err
	}
	for _, game := range s.unsaved() {
		s.say(game)
	}
	s.start(loaded.Game, loaded.Turn(), "")
	return nil
}
