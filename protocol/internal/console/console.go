// Package console adapts a person at a terminal to the controller.
package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/control"
	"github.com/cubist-engine/cubist/internal/game"
	"github.com/cubist-engine/cubist/internal/store"
	"github.com/cubist-engine/cubist/protocol/internal/wire"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/search"
)

const help = `Type a move, or:
  moves      list your legal moves
  hint       ask for a good one
  undo       take back your last move
  board      draw the board again; flip turns it round
  save FILE  write the game as PGN
  resign, quit`

type sitting struct {
	ctx            context.Context
	conn           *wire.Conn
	controller     *control.Controller
	game           *engine.Game
	person, viewer engine.Color
	limits         search.Limits
	resigned       bool
	// savedAs is the file that this game was last saved in, and saved its text then.
	savedAs, saved string
}

// Run plays a game.
func Run(ctx context.Context, conn *wire.Conn, controller *control.Controller, g *engine.Game, person engine.Color, limits search.Limits) {
	s := &sitting{ctx: ctx, conn: conn, controller: controller, game: g, person: person, viewer: person, limits: limits}
	variant, _ := engine.FindVariant(g.Rules().Variant) // a game's variant exists
	conn.Say("%s. You are %s, and Cubist plays at level %d.\n%s", variant.Title, person, s.skill(), help)
	s.answer()
	for open := true; open; {
		open = s.prompt()
	}
	// However the sitting ends, the game is not lost.
	if text, err := s.record().AppendText(nil); err == nil && g.Plies() > 0 && string(text) != s.saved {
		conn.Say("\n%s", strings.TrimSpace(string(text)))
	}
}

func (s *sitting) skill() int { return search.MaxHandicap - s.controller.Settings().Search.Handicap }

func (s *sitting) outcome() engine.Outcome {
	if s.resigned {
		return engine.Outcome{Result: engine.LossFor(s.person), Reason: "resignation"}
	}
	return s.game.Outcome()
}

// answer makes Cubist's move if it is its turn, and draws the board.
func (s *sitting) answer() {
	if s.game.Turn() != s.person && !s.outcome().Over() {
		m := s.controller.Search(s.ctx, s.game, s.limits, nil).Best()
		if text := s.game.NumberedLine([]engine.Move{m}); s.ctx.Err() == nil && s.game.Make(m) == nil {
			s.conn.Say("Cubist plays %s", text)
		}
	}
	s.draw()
}

func (s *sitting) draw() {
	s.conn.Say("\n%s", s.game.Diagram(s.viewer))
	if outcome := s.outcome(); outcome.Over() {
		s.conn.Say("%s (%s). You can undo, save or quit.", outcome, outcome.Result)
	}
}

// prompt obeys one line, and reports whether to go on.
func (s *sitting) prompt() bool {
	fmt.Fprint(s.conn, "> ")
	select {
	case <-s.ctx.Done():
		return false
	case line, open := <-s.conn.Lines:
		word, rest, _ := strings.Cut(line.Text, " ")
		word = strings.ToLower(word)
		if !open || word == "quit" || word == "exit" || word == "q" {
			return false
		}
		if err := s.obey(word, strings.Trim(rest, ` "'`), line.Text); err != nil {
			s.conn.Say("%s: %v", game.Quote(line.Text), err)
		}
		return true
	}
}

var errOver = errors.New("the game is over; you can undo, save or quit")

func (s *sitting) obey(word, argument, line string) error {
	switch word {
	case "help", "?":
		s.conn.Say("%s", help)
	case "flip":
		s.viewer = 1 - s.viewer
		s.draw()
	case "board":
		s.draw()
		s.conn.Say("FEN: %s", s.game.FEN())
	case "undo":
		return s.undo()
	case "save":
		return s.save(argument)
	default:
		if s.outcome().Over() {
			return errOver
		}
		return s.obeyInPlay(word, line)
	}
	return nil
}

func (s *sitting) obeyInPlay(word, line string) error {
	switch word {
	case "moves":
		var moves []string
		for _, m := range s.game.LegalMoves() {
			moves = append(moves, s.game.SAN(m))
		}
		slices.Sort(moves)
		s.conn.Say("%s", strings.Join(moves, " "))
	case "hint":
		s.conn.Say("Try %s.", s.game.SAN(s.controller.Advise(s.ctx, s.game, s.limits).Best()))
	case "resign":
		s.resigned = true
		s.draw()
	default:
		m, err := s.game.Parse(strings.ReplaceAll(line, " ", ""))
		if err == nil {
			err = s.game.Make(m)
		}
		if err != nil {
			return err
		}
		s.answer()
	}
	return nil
}

// undo takes back a resignation, or else goes back to the person's last turn.
func (s *sitting) undo() error {
	plies := 1
	if s.game.Turn() == s.person {
		plies = 2
	}
	if s.resigned {
		plies = 0
	}
	if s.game.Plies() < plies {
		return errors.New("you have not moved yet")
	}
	for s.resigned = false; plies > 0; plies-- {
		s.game.Undo()
	}
	s.draw()
	return nil
}

func (s *sitting) record() *pgn.Game {
	record := pgn.FromGame(s.game)
	record.Result = s.outcome().Result
	record.SetTag("Event", "Casual game")
	record.SetTag("Date", time.Now().Format("2006.01.02"))
	record.SetTag(s.person.String(), "You")
	record.SetTag((1 - s.person).String(), fmt.Sprint("Cubist, level ", s.skill()))
	return record
}

// save replaces only a file that this game was saved in before.
func (s *sitting) save(path string) error {
	if path == "" {
		if path = s.savedAs; path == "" {
			return errors.New("name a file, as in: save game.pgn")
		}
	}
	if _, err := os.Lstat(path); err == nil && path != s.savedAs {
		return errors.New("that file exists, and is not overwritten; name another")
	}
	text, err := s.record().AppendText(nil)
	if err != nil {
		return err
	}
	err = store.WriteFile(path, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
	if err == nil {
		s.savedAs, s.saved = path, string(text)
		s.conn.Say("Saved in %s.", path)
	}
	return err
}
