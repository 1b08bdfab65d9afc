package pgn

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Turn is the point in a game just before one side's move.
type Turn struct {
	Number int
	Side   engine.Color
}

// TurnOf returns the turn that is about to be played.
func TurnOf(g *engine.Game) Turn { return Turn{g.MoveNumber(), g.Turn()} }

// String returns "12." for White's twelfth move and "12..." for Black's.
func (t Turn) String() string { return string(t.appendTo(nil)) }

func (t Turn) appendTo(text []byte) []byte {
	text = append(strconv.AppendInt(text, int64(t.Number), 10), '.')
	if t.Side == engine.Black {
		return append(text, ".."...)
	}
	return text
}

func (t Turn) next() Turn { return Turn{t.Number + int(t.Side), 1 - t.Side} }

// PliesAfter returns how many plies later than another turn this one is. It is negative if it is earlier.
func (t Turn) PliesAfter(other Turn) int {
	return 2*(t.Number-other.Number) + int(t.Side) - int(other.Side)
}

var numberedText = regexp.MustCompile(`^([1-9][0-9]{0,8}) ?((?:\. ?)?(?:\.\.+|…)|\.|$) *`)

// CutTurn takes the number off a move such as "17...Nf6". A move without one is returned whole, with the zero Turn.
func CutTurn(text string) (turn Turn, rest string) {
	match := numberedText.FindStringSubmatch(text)
	if match == nil {
		return Turn{}, text
	}
	turn.Number, _ = strconv.Atoi(match[1]) // It has at most nine digits.
	if dots := match[2]; len(dots) > 1 {
		turn.Side = engine.Black
	}
	return turn, text[len(match[0]):]
}

// ParseTurn reads "17" or "17." as White's seventeenth move, and "17..." as Black's.
func ParseTurn(text string) (Turn, error) {
	turn, rest := CutTurn(text)
	if turn == (Turn{}) || rest != "" {
		return Turn{}, fmt.Errorf("%s is not a move number; write 17 for White's move, or 17... for Black's", game.Quote(text))
	}
	return turn, nil
}
