package search

import (
	"math"
	"sync/atomic"
	"time"
)

const forever = time.Duration(math.MaxInt64)

// timeManager holds a search's two limits on time. Past the soft one, which
// stretches when the best move is in doubt, no iteration starts. At the hard one
// the search stops wherever it is.
type timeManager struct {
	started    time.Time
	soft, hard time.Duration
	// runningFrom is when, after started, the player's clock began to run. It
	// is negative while pondering.
	runningFrom atomic.Int64
	// satisfied is set once the soft limit has passed.
	satisfied atomic.Bool
}

func (t *timeManager) start(pondering bool) {
	t.started = time.Now()
	if pondering {
		t.runningFrom.Store(-1)
	}
}

const (
	// reservedMoves is how many moves' overhead is set aside.
	reservedMoves = 5
	// maxClock keeps the arithmetic from overflowing.
	maxClock = 1000 * time.Hour
	// The most of the clock, in percent, that one move may take: usually, and
	// when more time comes after it.
	usualShare, lastMoveShare = 50, 85
)

func (t *timeManager) allocate(limits *Limits, overhead time.Duration, values *params) {
	t.soft, t.hard = forever, forever
	if c := limits.Clock; c != nil {
		horizon, share := values.TimeMovesToGo, usualShare
		if c.MovesToGo > 0 {
			horizon = min(c.MovesToGo, horizon)
		}
		if c.MovesToGo == 1 {
			share = lastMoveShare
		}
		usable := min(max(c.Remaining, 0), maxClock) - overhead
		increment := min(max(c.Increment, 0), maxClock)
		// Later moves lose the overhead too, unless the increment makes it good.
		reserve := max(overhead-increment, 0) * time.Duration(min(horizon, reservedMoves)-1)
		spare := max(usable-reserve, usable/2, 0)
		t.soft = spare/time.Duration(horizon) + percent(increment, values.TimeIncrementPercent)
		t.hard = min(percent(t.soft, values.TimeHardPercent), percent(spare, share))
		t.soft = min(t.soft, t.hard)
	}
	if limits.MoveTime != 0 {
		t.hard = min(t.hard, max(limits.MoveTime-overhead, limits.MoveTime/2))
	}
}

// patience is how long the search may wait for table files to be checked before it does without them.
func (t *timeManager) patience() time.Duration {
	const most, shareOfTime = 3 * time.Second, 4
	return min(min(t.soft, t.hard)/shareOfTime, most)
}

func percent(d time.Duration, n int) time.Duration { return d / 100 * time.Duration(n) }

func (t *timeManager) elapsed() time.Duration { return time.Since(t.started) }

// ponderHit starts the clock, and reports whether pondering has searched long enough already.
func (t *timeManager) ponderHit() bool {
	t.runningFrom.CompareAndSwap(-1, int64(t.elapsed()))
	return t.satisfied.Load()
}

// hardExpired reports whether the hard limit has passed.
func (t *timeManager) hardExpired() bool {
	from := t.runningFrom.Load()
	return t.hard != forever && from >= 0 && t.elapsed()-time.Duration(from) >= t.hard
}

// softExpired reports whether to stop between iterations, given the scale of the soft
// limit. Time spent pondering counts, as the search made use of it.
func (t *timeManager) softExpired(scale float64) bool {
	if t.soft == forever {
		return false
	}
	satisfied := float64(t.elapsed()) >= float64(t.soft)*scale
	t.satisfied.Store(satisfied)
	return satisfied && t.runningFrom.Load() >= 0
}

// timeScale scales the soft limit. A move needs less time when it has been the
// best for many iterations and its rivals were quickly refuted, and more when
// the score is falling.
func (p *params) timeScale(stableIterations int, bestShareOfNodes float64, scoreDrop int) float64 {
	stability := float64(p.TimeStabilityBase-p.TimeStabilityStep*min(stableIterations, 8)) / 100
	nodeShare := (float64(p.TimeNodeShareBase) - float64(p.TimeNodeShareFactor)*bestShareOfNodes) / 100
	fallingEval := 1 + min(max(float64(scoreDrop)/float64(p.TimeScoreDropDivisor), -0.1), 0.5)
	return stability * nodeShare * fallingEval
}
