package game

import (
	"fmt"
	"strconv"
	"strings"
)

// FENFields is the part of a FEN that all games read alike.
type FENFields struct {
	Board, Castling, EnPassant string
	Side                       uint8
	HalfmoveClock              uint16
	MoveNumber                 int
}

// maxCounter bounds a FEN's counters, so that no game can overflow them.
const maxCounter = 30000

// SplitFEN reads the fields of a FEN. Those after the side to move are optional.
func SplitFEN(fen string) (FENFields, error) {
	f := FENFields{Castling: "-", EnPassant: "-", MoveNumber: 1}
	fields := strings.Fields(fen)
	if len(fields) > 1 && strings.HasPrefix(fields[1], "[") {
		fields[1] = fields[0] + fields[1]
		fields = fields[1:]
	}
	switch {
	case len(fields) == 0:
		return f, fmt.Errorf("it is empty")
	case len(fields) == 1:
		return f, fmt.Errorf("side to move: missing after %s", Quote(fields[0]))
	case len(fields) > 6:
		return f, fmt.Errorf("unexpected %s after the move number", Quote(fields[6]))
	}
	fields = append(fields, []string{"-", "-", "0", "1"}[len(fields)-2:]...)
	f.Board = fields[0]
	f.Castling = fields[2]
	f.EnPassant = fields[3]
	switch fields[1] {
	case "w", "W":
	case "b", "B":
		f.Side = 1
	default:
		return f, fmt.Errorf("side to move: %s is neither w nor b", Quote(fields[1]))
	}
	clock, err := parseCounter("halfmove clock", fields[4])
	if err != nil {
		return f, err
	}
	number, err := parseCounter("move number", fields[5])
	f.HalfmoveClock, f.MoveNumber = uint16(clock), max(number, 1)
	return f, err
}

func parseCounter(field, text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > maxCounter {
		return 0, fmt.Errorf("%s: %s is not a number from 0 to %d", field, Quote(text), maxCounter)
	}
	return n, nil
}

// ParseLayout reads a FEN's board field, of up to 8 files and 8 ranks, whose
// pieces are the given letters.
func ParseLayout(board, letters string) (Diagram, error) {
	var l Diagram
	l.Ranks = strings.Count(board, "/") + 1
	if l.Ranks > 8 {
		return l, fmt.Errorf("board: %d ranks, but the most is 8", l.Ranks)
	}
	rank := l.Ranks
	for row := range strings.SplitSeq(board, "/") {
		rank--
		files := 0
		for _, c := range row {
			cell, run := byte(c), 1
			switch {
			case c >= '1' && c <= '9':
				cell, run = EmptyCell, int(c-'0')
			case !strings.ContainsRune(letters, c):
				return l, fmt.Errorf("board: %q on rank %d is not a piece", c, rank+1)
			}
			if files+run > 8 {
				return l, fmt.Errorf("board: rank %d has more than 8 squares", rank+1)
			}
			for ; run > 0; run, files = run-1, files+1 {
				l.Cells[8*rank+files] = cell
			}
		}
		if rank == l.Ranks-1 {
			l.Files = files
		} else if files != l.Files {
			return l, fmt.Errorf("board: rank %d has %d squares, but rank %d has %d", rank+1, files, l.Ranks, l.Files)
		}
	}
	return l, nil
}

// AppendBoard appends the board field of a FEN.
func (l *Diagram) AppendBoard(text []byte) []byte {
	for rank := l.Ranks - 1; rank >= 0; rank-- {
		for file, cell := range l.Cells[8*rank : 8*rank+l.Files] {
			last := len(text) - 1
			switch {
			case cell != 0 && cell != EmptyCell:
				text = append(text, cell)
			case file > 0 && text[last] <= '8':
				text[last]++
			default:
				text = append(text, '1')
			}
		}
		if rank > 0 {
			text = append(text, '/')
		}
	}
	return text
}
