package player

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"time"

	"github.com/cubist-engine/cubist/internal/board/game"
)

// Control is an engine's time control and other search limits. Zero fields do not apply.
type Control struct {
	// Base is given at the start, and again after every Moves moves if that is set.
	Base      time.Duration `json:"base,omitempty"`
	Increment time.Duration `json:"increment,omitempty"`
	Moves     int           `json:"moves,omitempty"`
	MoveTime  time.Duration `json:"move_time,omitempty"`
	Nodes     int           `json:"nodes,omitempty"`
	Depth     int           `json:"depth,omitempty"`
}

var clockText = regexp.MustCompile(`^(?:(\d{1,4})/)?(?:(\d{1,5}):)?(\d{1,6}(?:\.\d*)?|\.\d+)s?(?:\+(\d{1,6}(?:\.\d*)?|\.\d+)s?)?$`)

// SetClock reads a time control as Cute Chess writes it: [moves/][minutes:]seconds[+increment],
// or "inf" for no clock.
func (c *Control) SetClock(text string) error {
	if text == "inf" || text == "infinite" {
		c.Moves, c.Base, c.Increment = 0, 0, 0
		return nil
	}
	parts := clockText.FindStringSubmatch(text)
	if parts == nil {
		return fmt.Errorf("%s is not a time control; write seconds such as 8+0.08, 1:30+1 or 40/60, or inf", game.Quote(text))
	}
	seconds := func(text string) time.Duration {
		n, _ := strconv.ParseFloat(text, 64) // it matched, or is empty and so zero
		return time.Duration(math.Round(n*1000)) * time.Millisecond
	}
	c.Moves, _ = strconv.Atoi(parts[1])
	c.Base = 60*seconds(parts[2]) + seconds(parts[3])
	c.Increment = seconds(parts[4])
	if c.Base == 0 {
		return errors.New("a time control must start with at least a millisecond")
	}
	return nil
}

// String writes the control for a TimeControl tag.
func (c Control) String() string {
	seconds := func(d time.Duration) string { return strconv.FormatFloat(float64(d.Milliseconds())/1000, 'f', -1, 64) }
	switch {
	case c.Base == 0 && c.MoveTime > 0:
		return seconds(c.MoveTime) + "/move"
	case c.Base == 0:
		return "-"
	}
	text := seconds(c.Base)
	if c.Moves > 0 {
		text = fmt.Sprint(c.Moves, "/", text)
	}
	if c.Increment > 0 {
		text += "+" + seconds(c.Increment)
	}
	return text
}

// Limits is one side's control, with its clock as it stands at a turn.
type Limits struct {
	Control
	// Remaining is the time on the clock, and MovesToGo the moves until Base is given again.
	Remaining time.Duration
	MovesToGo int
}

// AtStart returns an engine's limits at the start of a game.
func (c Control) AtStart() Limits {
	if c.Base == 0 {
		c.Increment, c.Moves = 0, 0
	}
	return Limits{Control: c, Remaining: c.Base, MovesToGo: c.Moves}
}

// TimeForMove returns how long the next move may take, or 0 if there is no limit.
func (l *Limits) TimeForMove() time.Duration {
	if l.Base > 0 {
		return l.Remaining
	}
	return l.MoveTime
}

// Charge takes a move's time off the clock, and adds the increment and any new period.
// At least a millisecond is left, since a move within the margin may have overstepped.
func (l *Limits) Charge(elapsed time.Duration) {
	l.Remaining = max(max(l.Remaining-elapsed, 0)+l.Increment, time.Millisecond)
	if l.Moves == 0 {
		return
	}
	l.MovesToGo--
	if l.MovesToGo == 0 {
		l.Remaining += l.Base
		l.MovesToGo = l.Moves
	}
}
