package xboard

import (
	"errors"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/internal/game"
)

// mouse follows a move as the user enters it, in a game that XBoard does not know.
type mouse struct {
	// pawn was lifted last and can rotate, by way of the square via, to faces.
	pawn, via uint8
	faces     string
	// turning is set once it has been put on via.
	turning bool
}

// The colours of a highlight, which also tell XBoard how a move goes on.
const (
	plainColour     = 'Y'
	captureColour   = 'R'
	onwardColour    = 'C' // the move has another leg
	promotionColour = 'M' // the user chooses a face
	dictatedColour  = 'B' // the engine's choice command gives the face
)

func readSquare(text string) (uint8, error) {
	square, ok := game.ParseSquare(text)
	if !ok {
		return 0, errors.New("a square must follow")
	}
	return square, nil
}

// lift marks where a man can go. For a pawn that can rotate, one more square
// starts the rotation, and from there the only way is back.
func (s *session) lift(argument string) error {
	square, err := readSquare(argument)
	l := layoutOf(s.game)
	if err != nil || l.Stocks == nil {
		return err
	}
	marks := game.Layout{Files: l.Files, Ranks: l.Ranks}
	if m := &s.mouse; m.turning && square == m.via {
		marks.Cells[m.pawn] = promotionColour
		s.conn.Say("highlight %s\nchoice %s", marks.AppendBoard(nil), m.faces)
		return nil
	}
	s.mouse = mouse{pawn: square}
	for _, move := range s.game.LegalMoves() {
		switch step := stepOf(s.game, move); {
		case step.from != square:
		case step.isRotation():
			s.mouse.faces += strings.ToUpper(step.suffix)
		case step.staysPawn(&l):
			marks.Cells[step.to] = dictatedColour
		case l.Cells[step.to] != game.EmptyCell:
			marks.Cells[step.to] = captureColour
		default:
			marks.Cells[step.to] = plainColour
		}
	}
	if m := &s.mouse; m.faces != "" {
		m.faces = string(slices.DeleteFunc([]rune("QRBN"), func(face rune) bool { return !strings.ContainsRune(m.faces, face) }))
		m.via = turningSquare(&l, square)
		marks.Cells[m.via] = onwardColour
	}
	s.conn.Say("highlight %s", marks.AppendBoard(nil))
	return nil
}

func (s *session) put(argument string) error {
	square, err := readSquare(argument)
	l := layoutOf(s.game)
	switch m := &s.mouse; {
	case err != nil || l.Stocks == nil:
	case m.faces != "" && square == m.via:
		m.turning = true
	case m.turning && square == m.pawn:
		s.conn.Say("choice %s", m.faces)
	case step{from: m.pawn, to: square}.staysPawn(&l):
		s.conn.Say("choice P")
	}
	return err
}
