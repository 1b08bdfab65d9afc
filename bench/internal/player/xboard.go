package player

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// xboard speaks version 2 of the Chess Engine Communication Protocol.
type xboard struct {
	*Player
	features map[string]string
	// commands has the command for each option that is not set by "option".
	commands map[string]string
	// variant is empty for orthodox chess.
	variant string
	pings   int

	// game has the moves that the engine was sent or has made.
	game *engine.Game
	// playing is set once it has left force mode, after which it answers each move unasked.
	playing bool
	// sent has the moves of the latest request, as they were written.
	sent []string
}

// request sends commands and waits until the engine has executed them, if it has ping.
func (x *xboard) request(text []byte, onLine func(line []byte)) error {
	if !x.has("ping") {
		return x.process.send(text, x.timeout)
	}
	x.pings++
	return x.process.request(fmt.Appendln(text, "ping", x.pings), x.timeout, func(line []byte) bool {
		onLine(line)
		word, rest := cutWord(line)
		return string(word) == "pong" && string(rest) == strconv.Itoa(x.pings)
	})
}

func (x *xboard) checkLimits(l Limits) error {
	switch {
	case l.Nodes > 0 && !x.has("nps"):
		return errors.New("lacks XBoard's nps, which a limit on nodes needs")
	case l.Nodes > 0 && max(l.Base, l.MoveTime) > 0, l.Base > 0 && l.MoveTime > 0:
		return errors.New("can be told only one of a clock, a time for each move and nodes in XBoard's protocol")
	case l.MoveTime%time.Second != 0 && !x.has("time"):
		return errors.New("lacks XBoard's time, which a fraction of a second for each move needs")
	}
	return nil
}

func (x *xboard) startGame(turn *Turn, side engine.Color) error {
	limits := turn.Limits[side]
	if err := x.checkLimits(limits); err != nil {
		return err
	}
	x.playing, x.sent = false, x.sent[:0]
	text := []byte("new\n")
	if x.variant != "" {
		text = fmt.Appendln(text, "variant", x.variant)
	}
	text, err := x.appendOpening(append(text, "force\n"...), turn, limits)
	if err != nil {
		return err
	}
	text = x.appendLevel(text, limits)
	text = fmt.Appendf(text, "post\n%s\n", map[bool]string{false: "easy", true: "hard"}[x.engine.Ponder])
	var rejection error
	err = x.request(text, func(line []byte) {
		if rejection == nil && isRejection(line, x.sent) {
			rejection = fmt.Errorf("%w, %s", ErrFalseClaim, game.Quote(string(line)))
		}
	})
	return cmp.Or(err, rejection)
}

// appendOpening appends the commands that bring the engine to the end of the opening.
func (x *xboard) appendOpening(text []byte, turn *Turn, limits Limits) (_ []byte, err error) {
	// Engines count a period's moves from the start of the game, and the referee from the
	// end of the opening. They agree if the game starts there, at move 1.
	if limits.Moves > 0 {
		x.game = turn.Game.Clone()
		fields := strings.Fields(x.game.FEN())
		fields[len(fields)-1] = "1"
		return x.appendBoard(text, strings.Join(fields, " ")), nil
	}
	if x.game, err = engine.NewGame(turn.Game.Rules(), turn.FEN); err != nil {
		return nil, err
	}
	if turn.FEN != "" {
		text = x.appendBoard(text, turn.FEN)
	}
	return x.appendMoves(text, turn.Moves)
}

// appendBoard sets up the position of x.game, which is fen.
func (x *xboard) appendBoard(text []byte, fen string) []byte {
	if x.has("setboard") {
		return fmt.Appendln(text, "setboard", fen)
	}
	// Edit keeps the side to move, so this is the protocol's own way to give Black the turn.
	if x.game.Turn() == engine.Black {
		text = x.appendMove(text, "a2a3")
	}
	board, _ := x.game.Snapshot(0)
	var pieces [2][]byte
	for square, cell := range board.Diagram().Cells {
		if name := game.SquareName(uint8(square)); cell >= 'A' && cell <= 'Z' {
			pieces[engine.White] = fmt.Appendf(pieces[engine.White], "%c%s\n", cell, name)
		} else if cell >= 'a' && cell <= 'z' {
			pieces[engine.Black] = fmt.Appendf(pieces[engine.Black], "%c%s\n", cell-'a'+'A', name)
		}
	}
	return fmt.Appendf(text, "edit\n#\n%sc\n%s.\n", pieces[engine.White], pieces[engine.Black])
}

// appendMoves appends moves in the notation that the engine asked for, and makes them in x.game.
func (x *xboard) appendMoves(text []byte, moves []string) ([]byte, error) {
	for _, move := range moves {
		m, err := x.game.Parse(move)
		if err != nil {
			return nil, err
		}
		if san := x.game.SAN(m); x.has("san") {
			move = san
		} else if x.game.Rules().Chess960 && strings.HasPrefix(san, "O-O") {
			move = strings.TrimRight(san, "+#")
		}
		text = x.appendMove(text, move)
		if x.game.Make(m) != nil {
			return nil, errors.New("the game is too long")
		}
	}
	return text, nil
}

func (x *xboard) appendMove(text []byte, move string) []byte {
	x.sent = append(x.sent, move)
	if x.has("usermove") {
		text = append(text, "usermove "...)
	}
	return append(append(text, move...), '\n')
}

// moveTime returns the time for each move of an engine that has no clock.
func (x *xboard) moveTime(l Limits) time.Duration {
	switch {
	case l.Nodes > 0:
		return time.Second // at a node rate of l.Nodes
	case l.MoveTime > 0:
		return l.MoveTime
	}
	// The protocol has no search without a time, so one to a depth gets what cannot pass for a hang.
	return max((x.timeout / 2).Truncate(time.Second), time.Second)
}

// appendLevel appends the limits. Many engines read only whole seconds here, so a
// fraction is rounded up, and the time command gives the truth before each move.
func (x *xboard) appendLevel(text []byte, l Limits) []byte {
	level := func(moves int, base time.Duration) []byte {
		seconds := int((base + time.Second - 1) / time.Second)
		return fmt.Appendf(text, "level %d %d:%02d %s\n", moves, seconds/60, seconds%60, strconv.FormatFloat(float64(l.Increment.Milliseconds())/1000, 'f', -1, 64))
	}
	switch moveTime := x.moveTime(l); {
	case l.Base > 0:
		text = level(l.Moves, l.Base)
	case moveTime%time.Second == 0:
		text = fmt.Appendln(text, "st", int(moveTime/time.Second))
	default:
		text = level(1, moveTime)
	}
	if l.Nodes > 0 {
		text = fmt.Appendln(text, "nps", l.Nodes)
	}
	if l.Depth > 0 {
		text = fmt.Appendln(text, "sd", l.Depth)
	}
	return text
}

func (x *xboard) appendClocks(text []byte, turn *Turn) []byte {
	if !x.has("time") {
		return text
	}
	side := turn.Game.Turn()
	own := x.moveTime(turn.Limits[side])
	if turn.Limits[side].Base > 0 {
		own = turn.Limits[side].Remaining
	}
	other := own
	if turn.Limits[1-side].Base > 0 {
		other = turn.Limits[1-side].Remaining
	}
	const centisecond = 10 * time.Millisecond
	return fmt.Appendf(text, "time %d\notim %d\n", max(own/centisecond, 1), max(other/centisecond, 1))
}

func (x *xboard) move(turn *Turn, timeout time.Duration) (Reply, error) {
	if x.playing { // it knows its own last move
		if err := x.game.Play(turn.Moves[x.game.Plies()]); err != nil {
			return Reply{}, err
		}
	}
	x.sent = x.sent[:0]
	text, err := x.appendMoves(x.appendClocks(nil, turn), turn.Moves[x.game.Plies():])
	if err != nil {
		return Reply{}, err
	}
	r := thinkingReader{side: turn.Game.Turn(), sent: x.sent}
	if !x.playing {
		text, x.playing = append(text, "go\n"...), true
	}
	err = x.process.request(text, timeout, r.read)
	return r.Reply, cmp.Or(err, r.err)
}

// ponder only reads, since an XBoard engine starts by itself. What it prints meanwhile
// may be about a move that is never played, so it gives no score.
func (x *xboard) ponder(*Turn) error {
	x.process.readInBackground(func(line []byte) bool { return !new(thinkingReader).read(line) })
	return nil
}

// Without ping, a line from one game could be taken for a move of the next.
func (x *xboard) endGame(result engine.Result) bool {
	err := x.request(fmt.Appendf(nil, "result %s {game over}\nforce\n", result), func([]byte) {})
	return err == nil && x.has("reuse") && x.has("ping")
}
