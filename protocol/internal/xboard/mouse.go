package xboard

import (
	"errors"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/internal/game"
)

// mouse follows a move as the user enters it, in a game that XBoard does not know.
type mouse struct {
	// lifted is the man that was picked up, and turnings its rotations.
	lifted   uint8
	turnings []turning
	// chosen is set once it has been put on a turning's square.
	chosen *turning
}

// The colours of a highlight, which also tell XBoard how a move goes on.
const (
	plainColour    = 'Y'
	captureColour  = 'R'
	onwardColour   = 'C' // the move has another leg
	dictatedColour = 'B' // the engine's choice command gives the face
)

func readSquare(text string) (uint8, error) {
	square, ok := game.ParseSquare(text)
	if !ok {
		return 0, errors.New("a square must follow")
	}
	return square, nil
}

// lift marks where a man can go. A pawn has one more square for each face that
// it can rotate to, and from there the only way is back.
func (s *session) lift(argument string) error {
	square, err := readSquare(argument)
	l := layoutOf(s.game)
	if err != nil || l.Stocks == nil {
		return err
	}
	marks := game.Layout{Files: l.Files, Ranks: l.Ranks}
	if m := s.mouse; m.chosen != nil && square == m.chosen.via {
		marks.Cells[m.lifted] = dictatedColour
		s.conn.Say("highlight %s", marks.AppendBoard(nil))
		return nil
	}
	s.mouse = mouse{lifted: square, turnings: turnings(s.game, square)}
	for _, t := range s.mouse.turnings {
		marks.Cells[t.via] = onwardColour
	}
	for _, move := range s.game.LegalMoves() {
		switch step := stepOf(s.game, move); {
		case step.from != square || step.isRotation():
		case step.staysPawn(&l):
			marks.Cells[step.to] = dictatedColour
		case l.Cells[step.to] != game.EmptyCell:
			marks.Cells[step.to] = captureColour
		default:
			marks.Cells[step.to] = plainColour
		}
	}
	s.conn.Say("highlight %s", marks.AppendBoard(nil))
	return nil
}

func (s *session) put(argument string) error {
	square, err := readSquare(argument)
	l, m := layoutOf(s.game), &s.mouse
	switch i := slices.IndexFunc(m.turnings, func(t turning) bool { return t.via == square }); {
	case err != nil || l.Stocks == nil:
	case i >= 0:
		m.chosen = &m.turnings[i]
	case m.chosen != nil && square == m.lifted:
		s.conn.Say("choice %s", strings.ToUpper(m.chosen.face))
	case step{from: m.lifted, to: square}.staysPawn(&l):
		s.conn.Say("choice P")
	}
	return err
}
