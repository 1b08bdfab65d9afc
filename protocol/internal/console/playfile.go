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

// printUnsaved prints the game before it is left, so that none is lost.
func (s *session) printUnsaved() {
	if text, err := s.toPGN().AppendText(nil); err == nil && s.game.Plies() > 0 && string(text) != s.saved {
		s.conn.Sendf("\n%s", strings.TrimSpace(string(text)))
	}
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
		s.conn.Sendf("Saved in %s.", path)
	}
	return err
}

// load starts from a FEN, or from the first game or position of a file. The person takes the side to move.
func (s *session) load(source string) error {
	if source == "" {
		return errors.New("give a FEN or a file, as in: load game.pgn")
	}
	g, warnings, err := s.read(source)
	if err == nil {
		err = s.controller.CheckEvaluation(g)
	}
	if err != nil {
		return err
	}
	s.printUnsaved()
	for _, warning := range warnings {
		s.conn.Sendf("warning: %s", warning)
	}
	s.start(g, g.Turn(), "")
	return nil
}

func (s *session) read(source string) (g *engine.Game, warnings []string, err error) {
	file, err := os.Open(source)
	if err != nil {
		if _, isFEN := epd.Detect(strings.NewReader(source)); !isFEN {
			return nil, nil, err
		}
		rules := s.game.Rules()
		rules.Variant = cmp.Or(engine.DeclaredVariant(source), rules.Variant)
		if g, err = engine.NewGame(rules, source); err != nil {
			return nil, nil, err
		}
		return g, g.Warnings(), nil
	}
	defer file.Close()
	in, positions := epd.Detect(file)
	if positions {
		p, err := epd.NewReader(in, source, s.Rules).Next()
		if err != nil {
			return nil, nil, err
		}
		return p.Game, p.Warnings, nil
	}
	record, err := pgn.NewReader(in, source, s.Rules).Next()
	if errors.Is(err, io.EOF) {
		return nil, nil, errors.New("that file holds no game")
	} else if err != nil {
		return nil, nil, err
	}
	return record.Final, record.Warnings, nil
}
