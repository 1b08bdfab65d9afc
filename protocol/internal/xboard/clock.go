package xboard

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/search"
)

// clock is the time control as the GUI has described it.
type clock struct {
	moves           int // in a period, or 0 for the whole game
	base, increment time.Duration
	remaining       time.Duration
	moveTime        time.Duration
	depth           int
}

// usualClock is XBoard's own default.
func usualClock() clock { return clock{moves: 40, base: 5 * time.Minute, remaining: 5 * time.Minute} }

func (c *clock) newGame() { c.remaining, c.depth = c.base, 0 }

// spend keeps the clock roughly right until the GUI next says what it is.
func (c *clock) spend(used time.Duration) { c.remaining -= used }

func (c *clock) limits(g *engine.Game) search.Limits {
	limits := search.Limits{Depth: c.depth, MoveTime: c.moveTime}
	if c.moveTime == 0 {
		limits.Clock = &search.Clock{Remaining: c.remaining, Increment: c.increment}
		if c.moves > 0 {
			limits.Clock.MovesToGo = c.moves - g.Plies()/2%c.moves
		}
	}
	return limits
}

// readTime reads a number of some unit, which may have a fraction.
func readTime(text string, unit time.Duration) (time.Duration, error) {
	const most = 1e8
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(n) {
		return 0, errors.New("a time must be a number")
	}
	return time.Duration(min(max(n, -most), most) * float64(unit)), nil
}

func (c *clock) setLevel(argument string) error {
	fields := append(strings.Fields(argument), "", "", "")
	minutes, seconds, _ := strings.Cut(fields[1]+":0", ":")
	moves, movesErr := strconv.Atoi(fields[0])
	base, baseErr := readTime(minutes, time.Minute)
	more, moreErr := readTime(strings.TrimSuffix(seconds, ":0"), time.Second)
	increment, incrementErr := readTime(fields[2], time.Second)
	if errors.Join(movesErr, baseErr, moreErr, incrementErr) != nil || moves < 0 || min(base, more, increment) < 0 {
		return errors.New("write level MOVES MINUTES[:SECONDS] INCREMENT")
	}
	*c = clock{moves: moves, base: base + more, increment: increment, remaining: base + more, depth: c.depth}
	return nil
}

func (c *clock) setMoveTime(argument string) error {
	seconds, err := readTime(argument, time.Second)
	if err == nil {
		c.moveTime = max(seconds, time.Nanosecond)
	}
	return err
}

func (c *clock) setRemaining(argument string) error {
	remaining, err := readTime(argument, 10*time.Millisecond)
	if err == nil {
		c.remaining = remaining
	}
	return err
}

func (c *clock) setDepth(argument string) error {
	depth, err := strconv.Atoi(argument)
	if err != nil || depth < 1 {
		return errors.New("a depth must be a number of 1 or more")
	}
	c.depth = depth
	return nil
}
