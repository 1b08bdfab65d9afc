package console

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/search"
)

const playHelp = `Type a move, or:
  moves      list your legal moves
  hint       ask for a good one
  undo       take back your last move
  board      draw the board again; flip turns it round
  save FILE  write the game as PGN
  load FILE  go on from a PGN file; or load FEN
  resign, quit`

// PlayConfig describes a game between a person and Cubist.
type PlayConfig struct {
	// Game is where play starts, and Person the side that the person takes.
	Game    *engine.Game
	Person  engine.Color
	Options search.Options
	// Limits is for each of Cubist's moves, and for hints.
	Limits search.Limits
	// Clock, unless nil, is each player's time. MovesToGo is not used.
	Clock *search.Clock
	// Rules is for the files that the person loads. What it leaves out, the file says.
	Rules engine.Rules
	// OwnBook has Cubist open from the built-in book, in a game that has one.
	OwnBook bool
}

type session struct {
	PlayConfig
	*console
	controller *control.Controller
	gameState
}

// gameState is what a loaded game replaces.
type gameState struct {
	game               *engine.Game
	human, orientation engine.Color
	clock              *clock
	resigned, flagFell bool
	// savedAs is the file that this game was last saved in, and saved its text then.
	savedAs, saved string
}

// Play plays a game, and any that are loaded after it.
func Play(ctx context.Context, streams Streams, controller *control.Controller, config PlayConfig) error {
	c, err := openConsole(ctx, streams)
	if err != nil {
		return err
	}
	s := &session{PlayConfig: config, console: c, controller: controller}
	s.start(config.Game, config.Person, "\n"+playHelp)
	for s.serveLine() {
	}
	return c.close(s.unsaved()...)
}

// completions returns what Tab offers: moves and commands, as the first word.
func (s *session) completions() func(before []string) []string {
	words := append(legalMovesOf(s.game).names(), strings.Fields("moves hint undo board flip save load resign help quit")...)
	return func(before []string) []string {
		if len(before) > 0 {
			return nil
		}
		return slices.Clone(words)
	}
}

func (s *session) start(g *engine.Game, human engine.Color, advice string) {
	s.gameState = gameState{game: g, human: human, orientation: human, clock: newClock(s.Clock)}
	// There is nothing to save until a move is played.
	if text, err := s.toPGN().AppendText(nil); err == nil {
		s.saved = string(text)
	}
	variant, _ := engine.FindVariant(g.Rules().Variant) // a game's variant exists
	s.sayf("%s. You are %s, and Cubist plays at level %d.%s", variant.Title, human, s.skill(), advice)
	s.playEngineMove()
}

func (s *session) skill() int { return search.MaxHandicap - s.controller.Settings().Search.Handicap }

func (s *session) outcome() engine.Outcome {
	if s.resigned {
		return engine.Outcome{Result: engine.LossFor(s.human), Reason: "resignation"}
	}
	if s.flagFell {
		return s.game.Timeout()
	}
	return s.game.Outcome()
}

// play makes a move, unless its player's time has run out.
func (s *session) play(m engine.Move) error {
	mover := s.game.Turn()
	s.flagFell = s.clock.hasFallen(mover)
	if s.flagFell {
		return nil
	}
	err := s.game.Make(m)
	if err == nil {
		s.clock.press(mover)
	}
	return err
}

// limits is for a search by the side to move.
func (s *session) limits() search.Limits {
	limits := s.Limits
	if s.clock != nil {
		limits.Clock = &search.Clock{Remaining: s.clock.remaining(s.game.Turn()), Increment: s.Clock.Increment}
	}
	return limits
}

// playEngineMove makes Cubist's move if it is its turn, and draws the board.
func (s *session) playEngineMove() {
	if s.game.Turn() != s.human && !s.outcome().Over() {
		m := s.controller.Search(s.ctx, s.game, s.limits(), nil).Best()
		if text := s.game.NumberedLine([]engine.Move{m}); s.ctx.Err() == nil && s.play(m) == nil && !s.flagFell {
			s.sayf("Cubist plays %s", text)
		}
	}
	s.showBoard()
}

// standing is how the game stands.
type standing struct {
	position
	// ClocksMS has White's time and Black's.
	ClocksMS []int64 `json:"clocks_ms,omitempty"`

	text string
}

func (s standing) Text() string { return s.text }

func (s *session) showBoard() {
	outcome := s.outcome()
	st := standing{position: positionOf(s.game, outcome)}
	if outcome.Over() {
		st.text = fmt.Sprintf("%s (%s). You can undo, save or quit.\n", outcome, outcome.Result)
	} else if s.clock != nil {
		left := s.clock.last()
		left[s.game.Turn()] = s.clock.remaining(s.game.Turn())
		st.ClocksMS = []int64{left[engine.White].Milliseconds(), left[engine.Black].Milliseconds()}
		st.text = fmt.Sprintf("White %s, Black %s\n", formatTime(left[engine.White]), formatTime(left[engine.Black]))
	}
	s.drawBoard(s.game, s.orientation)
	s.say(st)
}

// serveLine executes one line, and reports whether to go on.
func (s *session) serveLine() bool {
	var flagFall <-chan time.Time
	if !s.outcome().Over() {
		flagFall = s.clock.flagFall(s.game.Turn())
	}
	select {
	case <-s.ctx.Done():
		return false
	case <-flagFall:
		s.flagFell = true
		s.showBoard()
		return true
	case line, isOpen := <-s.prompt(s.completions()).line:
		if !isOpen {
			return false
		}
		c := s.take(line)
		if c.isQuit() {
			return false
		}
		if err := s.execute(c); err != nil {
			s.say(refusal{c.line, err.Error()})
		}
		return true
	}
}

var errOver = errors.New("the game is over; you can undo, save or quit")

func (s *session) execute(c command) error {
	switch c.word {
	case "":
	case "help", "?":
		s.sayf("%s", playHelp)
	case "flip":
		s.orientation = 1 - s.orientation
		s.showBoard()
	case "board":
		s.showBoard()
		s.sayf("FEN: %s", s.game.FEN())
	case "undo":
		return s.undo()
	case "save":
		return s.save(c.path())
	case "load":
		return s.load(c.path())
	default:
		if s.outcome().Over() {
			return errOver
		}
		return s.executeInPlay(c)
	}
	return nil
}

func (s *session) executeInPlay(c command) error {
	switch c.word {
	case "moves":
		s.say(legalMovesOf(s.game))
	case "hint":
		s.sayf("Try %s.", s.game.SAN(s.controller.SearchAtFullStrength(s.ctx, s.game, s.limits()).Best()))
	case "resign":
		s.resigned = true
		s.showBoard()
	default:
		m, err := readMove(s.game, c.line)
		if err == nil {
			err = s.play(m)
		}
		if err != nil {
			return err
		}
		s.playEngineMove()
	}
	return nil
}

// undo takes back a resignation or the human's loss on time, or else goes back to the human's last turn.
func (s *session) undo() error {
	plies := 1
	if s.game.Turn() == s.human {
		plies = 2
	}
	if s.resigned || s.flagFell && s.game.Turn() == s.human {
		plies = 0
	}
	if s.game.Plies() < plies {
		return errors.New("you have not moved yet")
	}
	s.clock.takeBack(plies)
	s.resigned, s.flagFell = false, false
	for range plies {
		s.game.Undo()
	}
	s.showBoard()
	return nil
}
