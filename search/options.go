package search

import (
	"cmp"
	"fmt"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/search/syzygy"
	"github.com/cubist-engine/cubist/search/tablebase"
)

// The defaults and limits of [Options].
const (
	DefaultHashMB = 16
	MaxHashMB     = 1 << 25
	MaxThreads    = 1024
	MaxMultiPV    = 256
	MinElo        = 1350
	MaxElo        = 2850
)

// Options is how an engine is set up. The zero value of each field is its default.
type Options struct {
	// HashMB is the size of the transposition table.
	HashMB int
	// Threads is the number of search threads. With one, a search limited by
	// depth or nodes gives the same result every time.
	Threads int
	// MultiPV is the number of best lines to find.
	MultiPV int
	// MoveOverhead is the time that each move loses on its way to the clock.
	MoveOverhead time.Duration
	// Handicap weakens play, by up to [MaxHandicap] levels, and makes it vary.
	Handicap int
	// Elo, unless zero, weakens play to about that rating, from [MinElo] to [MaxElo].
	Elo int
	// Evaluation chooses how positions are scored.
	Evaluation eval.Model
	// Tablebase gives perfect play in the endings that it covers.
	Tablebase *tablebase.Set
	// IgnoreOpening does without the proved opening of Rubik's Checkers that is built in.
	IgnoreOpening bool
	// Syzygy gives perfect play too, where Tablebase has no answer.
	Syzygy *syzygy.Tablebase
	// SyzygyProbeLimit is the most men for which Syzygy is used. The default is [syzygy.MaxPieces].
	SyzygyProbeLimit int
	// SyzygyProbeDepth is how many plies short of the iteration's depth a position must be
	// for the largest tables in use to be probed. The default is 1.
	SyzygyProbeDepth int
	// SyzygyCursedWins counts as wins those that the fifty-move rule draws.
	SyzygyCursedWins bool
	// Tuning replaces some of the search's numbers, by name. See [Parameters].
	Tuning map[string]int
}

func (o Options) withDefaults() Options {
	o.HashMB, o.Threads, o.MultiPV = cmp.Or(o.HashMB, DefaultHashMB), cmp.Or(o.Threads, 1), cmp.Or(o.MultiPV, 1)
	o.SyzygyProbeLimit, o.SyzygyProbeDepth = cmp.Or(o.SyzygyProbeLimit, syzygy.MaxPieces), cmp.Or(o.SyzygyProbeDepth, 1)
	return o
}

func (o Options) check() error {
	for _, field := range []struct {
		name        string
		value, most int
	}{
		{"hash", o.HashMB, MaxHashMB}, {"threads", o.Threads, MaxThreads}, {"multipv", o.MultiPV, MaxMultiPV},
		{"Syzygy probe limit", o.SyzygyProbeLimit, syzygy.MaxPieces}, {"Syzygy probe depth", o.SyzygyProbeDepth, MaxDepth},
	} {
		if field.value < 1 || field.value > field.most {
			return fmt.Errorf("%s: %d is not from 1 to %d", field.name, field.value, field.most)
		}
	}
	if o.Handicap < 0 || o.Handicap > MaxHandicap {
		return fmt.Errorf("handicap: %d is not from 0 to %d", o.Handicap, MaxHandicap)
	}
	if o.Elo != 0 && (o.Elo < MinElo || o.Elo > MaxElo) {
		return fmt.Errorf("elo: %d is not from %d to %d", o.Elo, MinElo, MaxElo)
	}
	if o.MoveOverhead < 0 {
		return fmt.Errorf("move overhead: %v is negative", o.MoveOverhead)
	}
	return cmp.Or(new(params).set(o.Tuning), o.Evaluation.Check())
}

func (o Options) syzygyOptions(impatient <-chan struct{}) syzygy.ProbeOptions {
	return syzygy.ProbeOptions{Limit: o.SyzygyProbeLimit, Depth: o.SyzygyProbeDepth, CursedWins: o.SyzygyCursedWins, Impatient: impatient}
}

// Limits says when a search ends: at the first limit that it reaches. Zero is
// no limit.
type Limits struct {
	Depth    int
	Nodes    uint64
	MoveTime time.Duration
	// SoftNodes ends the search with the iteration that passes this count.
	SoftNodes uint64
	// Mate ends the search once each line is a win in this many moves or fewer,
	// or it is proved that there is no other such win.
	Mate int
	// Clock is that of the side to move. The search decides how much to use.
	Clock *Clock
	// Moves, if it holds any legal move, restricts the search to those.
	Moves []engine.Move
	// Infinite holds the result back until [Search.Stop].
	Infinite bool
	// Ponder holds the result back, and the clock still, until
	// [Search.PonderHit] or [Search.Stop].
	Ponder bool
	// OnRootMove, if set, is told of each root move as a long search starts on it. The moves
	// count from 1. It is called from the goroutine that reports the findings.
	OnRootMove func(depth int, move engine.Move, number int)
}

// Clock is a player's time.
type Clock struct {
	Remaining, Increment time.Duration
	// MovesToGo is the number of moves until more time is given, or 0 if none will be.
	MovesToGo int
}

// Bounded reports whether any limit will end the search.
func (l Limits) Bounded() bool {
	return l.Depth > 0 || l.Nodes > 0 || l.SoftNodes > 0 || l.MoveTime != 0 || l.Mate > 0 || l.Clock != nil
}
