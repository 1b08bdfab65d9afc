// Package xboard adapts the Chess Engine Communication Protocol, version 2, to
// the controller. Every quirk of XBoard's stays in this package.
package xboard

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/internal/wire"
)

// session is owned by the goroutine that called Run.
type session struct {
	name       string
	options    []control.Option
	ctx        context.Context
	conn       *wire.Conn
	controller *control.Controller
	commands   map[string]func(argument string) error

	// game is nil after a rejected setboard, and every move is then illegal.
	game *engine.Game
	mode mode
	// side is the engine's, while it is playing.
	side          engine.Color
	clock         clock
	ponderEnabled bool
	excluded      map[engine.Move]bool
	mouse         mouse
	// firstLeg is the start of a move whose last leg has yet to come.
	firstLeg string
	detours  detours
	quitting bool
	searchState
}

type mode uint8

const (
	forceMode mode = iota // moves are only recorded
	playMode
	analyzeMode
)

// Run executes the lines that follow "xboard".
func Run(ctx context.Context, conn *wire.Conn, controller *control.Controller, name string, options []control.Option) {
	s := &session{name: name, options: options, ctx: ctx, conn: conn, controller: controller, clock: defaultClock()}
	s.commands = s.handlers()
	s.conn.Sendf("")
	s.sendError("xboard", s.startFirstGame())
	s.mode, s.side = playMode, engine.Black
	for lines := conn.Lines; !s.quitting && (lines != nil || s.task == thinking); {
		select {
		case line, open := <-lines:
			if open {
				s.execute(line)
			} else {
				lines = nil
			}
		case result := <-s.results:
			s.playBestMove(result)
		case <-ctx.Done():
			s.quitting = true
		}
	}
	s.abortSearch()
}

var errUnknown = errors.New("unknown command")

func (s *session) execute(line wire.Line) {
	first := strings.Fields(line.Text)[0]
	name := strings.ToLower(first)
	argument := strings.TrimSpace(line.Text[len(first):])
	switch command, known := s.commands[name]; {
	case line.TooLong:
		if name == "setboard" {
			s.abortSearch()
			s.game = nil
		}
		s.sendError(fmt.Sprintf("%.40s", first), wire.ErrTooLong)
	case known:
		s.sendError(line.Text, command(argument))
	case argument == "" && strings.ContainsAny(first, "12345678-"):
		s.userMove(first) // a GUI of version 1 sends moves bare
	default:
		s.sendError(line.Text, errUnknown)
	}
}

func (s *session) sendError(command string, err error) {
	if err != nil {
		s.conn.Sendf("Error (%s): %.200s", reason(err), command)
	}
}

// reason is an error as it can stand in parentheses: one inside would end it early.
func reason(err error) string { return strings.NewReplacer("(", "[", ")", "]").Replace(err.Error()) }

// firstWord adapts a command that takes one number, and ignores any words after it.
func firstWord(command func(string) error) func(string) error {
	return func(argument string) error { return command(append(strings.Fields(argument), "")[0]) }
}

func (s *session) setLevel(argument string) error {
	ply := 0
	if s.game != nil {
		ply = s.game.Plies()
	}
	return s.clock.setLevel(argument, ply)
}

func (s *session) handlers() map[string]func(string) error {
	do := func(action func()) func(string) error {
		return func(string) error { action(); return nil }
	}
	set := func(command, option string) func(string) error {
		return firstWord(func(value string) error { s.setOption(command+" "+value, option, value); return nil })
	}
	handlers := map[string]func(string) error{
		"protover":  do(s.sendFeatures),
		"new":       s.newGame,
		"variant":   s.setVariant,
		"setboard":  s.setBoard,
		"usermove":  func(move string) error { s.userMove(move); return nil },
		"force":     do(func() { s.setMode(forceMode) }),
		"result":    do(func() { s.setMode(forceMode) }),
		"go":        s.withGame(func(string) error { s.side = s.game.Turn(); s.setMode(playMode); return nil }),
		"playother": s.withGame(func(string) error { s.side = 1 - s.game.Turn(); s.setMode(playMode); return nil }),
		"?":         do(s.moveNow),
		"ping":      func(n string) error { s.afterMove(func() { s.conn.Sendf("pong %.200s", n) }); return nil },
		"undo":      s.withGame(func(string) error { return s.takeBack(1) }),
		"remove":    s.withGame(func(string) error { return s.takeBack(2) }),
		"level":     s.setLevel,
		"st":        firstWord(s.clock.setMoveTime),
		"sd":        firstWord(s.clock.setDepth),
		"time":      firstWord(s.clock.setRemaining),
		"nps":       firstWord(s.clock.setNodeRate),
		"hard":      do(func() { s.ponderEnabled = true }),
		"easy":      do(s.stopPondering),
		"post":      do(func() { s.postEnabled.Store(true) }),
		"nopost":    do(func() { s.postEnabled.Store(false) }),
		"analyze":   do(func() { s.setMode(analyzeMode) }),
		"exit":      do(func() { s.setMode(forceMode); clear(s.excluded) }),
		"exclude":   s.withGame(func(move string) error { return s.exclude(move, true) }),
		"include":   s.withGame(func(move string) error { return s.exclude(move, false) }),
		".":         do(s.sendStatus),
		"hint":      s.withGame(s.hint),
		"bk":        s.withGame(s.listBookMoves),
		"egtpath":   s.setTablePath,
		"memory":    set("memory", "Hash"),
		"cores":     set("cores", "Threads"),
		"option":    s.setNamedOption,
		"lift":      s.withGame(s.lift),
		"put":       s.withGame(s.put),
		"quit":      do(func() { s.quitting = true }),
	}
	// These need no answer. A draw offer is declined by silence.
	for name := range strings.FieldsSeq("xboard accepted rejected random computer name rating ics otim draw hover white black") {
		handlers[name] = do(func() {})
	}
	return handlers
}

func (s *session) withGame(command func(string) error) func(string) error {
	return func(argument string) error {
		if s.game == nil {
			return errors.New("the last position was rejected")
		}
		return command(argument)
	}
}

func (s *session) setMode(m mode) {
	s.abortSearch()
	s.mode = m
	s.startSearch()
}

// newGame goes back to orthodox chess, as the protocol says. Analyze mode stays on.
func (s *session) newGame(string) error {
	s.abortSearch()
	s.controller.Clear()
	s.clock.newGame()
	s.side = engine.Black
	if s.mode != analyzeMode {
		s.mode = playMode
	}
	return s.setVariant(normalVariant)
}

func (s *session) startGame(fen string) (err error) {
	s.abortSearch()
	s.game, err = engine.NewGame(s.controller.Settings().Rules, fen)
	s.clock.firstPly, s.detours = 0, detours{}
	s.resetPositionState()
	if s.mode == analyzeMode {
		s.startSearch()
	}
	return err
}

// resetPositionState clears what belonged to the last position.
func (s *session) resetPositionState() {
	s.excluded = map[engine.Move]bool{}
	s.mouse = mouse{}
	s.ponderMove = engine.NoMove
	s.firstLeg = ""
}

func (s *session) setBoard(fen string) error {
	if fen == "" {
		return errors.New("a FEN must follow")
	}
	if err := s.startGame(fen); err != nil {
		s.conn.Sendf("tellusererror Illegal position: %v", err)
		return nil
	}
	for _, warning := range s.game.Warnings() {
		s.conn.Sendf("# warning: %s", warning)
	}
	return nil
}

func (s *session) userMove(text string) {
	if s.game == nil {
		s.conn.Sendf("Illegal move (the last position was rejected): %.200s", text)
		return
	}
	// XBoard joins the legs with commas, but a relay from another engine sends one to a line.
	if s.firstLeg == "" && strings.HasSuffix(text, ",") {
		s.firstLeg = text
		return
	}
	text, s.firstLeg = s.firstLeg+text, ""
	if s.detours.skip(s.game) {
		return
	}
	m, err := readMove(s.game, text)
	if rotation := readDetour(s.game, text); rotation != engine.NoMove && s.mode != playMode {
		m, err = rotation, nil
		s.detours[s.game.Plies()+1] = 0
	}
	if err == nil && m == engine.NoMove {
		err = s.game.Pass()
	} else if err == nil {
		err = s.game.Make(m)
	}
	if err != nil {
		s.conn.Sendf("Illegal move (%s): %.200s", reason(err), text)
		return
	}
	ponderHit := s.task == pondering && m == s.ponderMove && s.clock.allows(s.ponderClock)
	s.resetPositionState()
	switch {
	// In force mode the GUI may be replaying a game in which no one claimed a draw.
	case s.mode == playMode && s.game.Outcome().Over(), s.mode == forceMode && len(s.game.LegalMoves()) == 0:
		s.abortSearch()
		s.claimResult()
	case ponderHit:
		s.task, s.started = thinking, time.Now()
		s.controller.PonderHit()
	default:
		s.abortSearch()
		s.startSearch()
	}
}

// claimResult tells the GUI if the game is over.
func (s *session) claimResult() {
	if outcome := s.game.Outcome(); outcome.Over() {
		s.conn.Sendf("%s {%s}", outcome.Result, outcome)
	}
}

func (s *session) takeBack(plies int) error {
	if s.game.Plies() < plies {
		return errors.New("there is no move to take back")
	}
	s.abortSearch()
	for range plies {
		s.detours.undo(s.game)
	}
	s.resetPositionState()
	if s.mode == analyzeMode {
		s.startSearch()
	}
	return nil
}

func (s *session) exclude(text string, excluded bool) error {
	moves := s.game.LegalMoves()
	if text != "all" {
		m, err := readMove(s.game, text)
		if err != nil {
			return fmt.Errorf("%s: %w", game.Quote(text), err)
		}
		moves = []engine.Move{m}
	}
	for _, m := range moves {
		s.excluded[m] = excluded
	}
	if s.mode == analyzeMode {
		s.setMode(analyzeMode)
	}
	return nil
}
