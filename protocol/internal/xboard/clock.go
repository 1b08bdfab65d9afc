package xboard

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/cubist-engine/cubist/search"
)

// clock is the time control as the GUI has described it.
type clock struct {
	moves           int // in a period, or 0 for the whole game
	base, increment time.Duration
	// firstPly is the ply of the game at which the first period began.
	firstPly  int
	remaining time.Duration
	moveTime  time.Duration
	depth     int
	// nodeRate, unless zero, is the nodes that count as a second.
	nodeRate float64
}

// defaultClock is XBoard's own default.
func defaultClock() clock { return clock{moves: 40, base: 5 * time.Minute, remaining: 5 * time.Minute} }

func (c *clock) newGame() { c.remaining, c.depth, c.nodeRate = c.base, 0, 0 }

// movesToGo is how many moves the side to move at a ply must make before it gets
// more time, or 0 if it never will.
func (c *clock) movesToGo(ply int) int {
	switch {
	case c.moves == 0:
		return 0
	case ply < c.firstPly: // moves were taken back
		return c.moves + (c.firstPly-ply+1)/2
	}
	return c.moves - (ply-c.firstPly)/2%c.moves
}

// charge accounts for the move made at a ply. It keeps the clock right for a GUI
// that sends no time command, and for pondering, which starts before the next one.
func (c *clock) charge(ply int, used time.Duration, nodes uint64) {
	if c.nodeRate > 0 {
		used = time.Duration(float64(nodes) / c.nodeRate * float64(time.Second))
	}
	c.remaining += c.increment - used
	if c.movesToGo(ply) == 1 {
		c.remaining += c.base
	}
}

func (c *clock) limits(ply int) search.Limits {
	limits := search.Limits{Depth: c.depth}
	switch {
	case c.nodeRate > 0:
		limits.Nodes = c.nodeBudget(ply)
	case c.moveTime > 0:
		limits.MoveTime = c.moveTime
	default:
		limits.Clock = &search.Clock{Remaining: c.remaining, Increment: c.increment, MovesToGo: c.movesToGo(ply)}
	}
	return limits
}

// suddenDeathMoves is how many more moves nodeBudget expects, if no period ends sooner.
const suddenDeathMoves = 25

// nodeBudget is a move's share of the clock when nodes stand for time.
func (c *clock) nodeBudget(ply int) uint64 {
	share := c.moveTime
	if share == 0 {
		moves := min(cmp.Or(c.movesToGo(ply), suddenDeathMoves), suddenDeathMoves)
		share = min(c.remaining/time.Duration(moves+1)+c.increment, c.remaining/2)
	}
	return uint64(max(share.Seconds()*c.nodeRate, 1))
}

// allows reports whether a search that began under an earlier state of the clock
// may go on under this one. The time manager never spends the last tenth.
func (c *clock) allows(earlier clock) bool {
	enough := c.remaining >= earlier.remaining-earlier.remaining/10
	earlier.remaining = c.remaining
	return enough && earlier == *c
}

// readTime reads a number of some unit, which may have a fraction.
func readTime(text string, unit time.Duration) (time.Duration, error) {
	const maxTime = 100 * 365 * 24 * time.Hour // two such times add up without overflow
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(n) {
		return 0, errors.New("a time must be a number")
	}
	return time.Duration(min(max(n*float64(unit), -float64(maxTime)), float64(maxTime))), nil
}

// baseTime is MINUTES or MINUTES:SECONDS. The protocol says to ignore whatever
// follows, which may describe later periods, as in 25+5.
var baseTime = regexp.MustCompile(`^(\d*\.?\d+)(?::(\d*\.?\d+))?`)

var errLevel = errors.New("write level MOVES MINUTES[:SECONDS] INCREMENT")

// setLevel starts a time control at a ply. In mid-game the protocol counts its
// moves from there, and its time is what is left on the clock.
func (c *clock) setLevel(argument string, ply int) error {
	fields := strings.Fields(argument)
	if len(fields) < 3 {
		return errLevel
	}
	base := baseTime.FindStringSubmatch(fields[1])
	if base == nil {
		return errLevel
	}
	moves, movesErr := strconv.ParseInt(fields[0], 10, 32)
	minutes, minutesErr := readTime(base[1], time.Minute)
	seconds, secondsErr := readTime(cmp.Or(base[2], "0"), time.Second)
	increment, incrementErr := readTime(fields[2], time.Second)
	if errors.Join(movesErr, minutesErr, secondsErr, incrementErr) != nil || moves < 0 || increment < 0 {
		return errLevel
	}
	c.moves = int(moves)
	c.base = minutes + seconds
	c.increment = increment
	c.firstPly = ply
	c.remaining, c.moveTime = c.base, 0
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
	c.depth = min(depth, search.MaxDepth) // it is only an upper bound
	return nil
}

func (c *clock) setNodeRate(argument string) error {
	rate, err := strconv.ParseUint(argument, 10, 32)
	if err != nil {
		return errors.New("a node rate must be a number of 0 or more")
	}
	c.nodeRate = float64(rate)
	return nil
}
