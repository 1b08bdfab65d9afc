package player

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// thinkingReader collects what an XBoard engine writes in one turn.
type thinkingReader struct {
	Reply
	side engine.Color
	// sent has the moves that the engine was just sent, and legs those of its own move so far.
	sent, legs []string
	// err is what it did in place of a move.
	err error
}

var (
	// A thinking line is the depth, the score, centiseconds and nodes, and then the line of play.
	thinkingLine = regexp.MustCompile(`^(\d+)[.&]?\s+([-+]?\d+)\s+(\d+)\s+(\d+)(?:\s|$)`)
	// The older form of a move is "12. ... e7e5", for either side.
	moveLine  = regexp.MustCompile(`^(?:move|\d+\.?\s+\.\.\.)\s+(\S+)`)
	claimLine = regexp.MustCompile(`^(?:resign|1-0|0-1|1/2-1/2)\b`)
)

// read takes a line, and reports whether it ends the turn.
func (r *thinkingReader) read(line []byte) (done bool) {
	if parts := thinkingLine.FindSubmatch(line); parts != nil {
		r.update(parts, bytes.HasSuffix(line, []byte("!")) || bytes.HasSuffix(line, []byte("?")))
		return false
	}
	if parts := moveLine.FindSubmatch(line); parts != nil {
		leg, more := strings.CutSuffix(string(parts[1]), ",")
		r.legs = append(r.legs, strings.Split(leg, ",")...)
		if !more {
			r.Move = joinLegs(r.legs)
		}
		return !more
	}
	// The referee ends a game that is over before it asks for a move, so no claim here is true.
	switch claim := string(claimLine.Find(line)); {
	case claim == "resign", claim == string(engine.LossFor(r.side)):
		r.err = ErrResigned
	case claim != "", isRejection(line, r.sent):
		r.err = fmt.Errorf("%w, %s", ErrFalseClaim, game.Quote(string(line)))
	}
	return r.err != nil
}

// xboardMateScore is the score of a mate in no moves. One in N moves is N further from zero.
const xboardMateScore = 100000

// update takes the numbers of a thinking line. A bound is no score, as in UCI.
func (r *thinkingReader) update(parts [][]byte, isBound bool) {
	depth, _ := number(parts[1])
	centiseconds, _ := number(parts[3])
	if nodes, _ := number(parts[4]); nodes > 0 {
		r.Nodes, r.searchTime = nodes, time.Duration(centiseconds)*10*time.Millisecond
	}
	if score, ok := number(parts[2]); ok && !isBound {
		r.Score = score % xboardMateScore
		r.HasScore = true
		r.IsMate = score/xboardMateScore != 0
		r.Depth = depth
	}
}

// joinLegs writes a move of several legs as UCI does. Two legs that go out and back are
// how XBoard is shown a move that stays on its square.
func joinLegs(legs []string) string {
	const square = len("a1")
	if slices.ContainsFunc(legs, func(leg string) bool { return len(leg) < 2*square }) {
		return strings.Join(legs, ",")
	}
	move := legs[0]
	if len(legs) == 2 && legs[1][square:2*square] == move[:square] {
		return move[:square] + legs[1][square:]
	}
	for _, leg := range legs[1:] {
		move += leg[square:]
	}
	return move
}

// isRejection reports whether a line calls a position, or one of some moves, illegal. Old
// engines also say "Illegal move" of any command that they do not know.
func isRejection(line []byte, moves []string) bool {
	if bytes.HasPrefix(line, []byte("tellusererror Illegal position")) {
		return true
	}
	return bytes.HasPrefix(line, []byte("Illegal move")) && slices.ContainsFunc(moves, func(move string) bool { return bytes.HasSuffix(line, []byte(move)) })
}
