package endings

import (
	"bytes"
	"context"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sync/errgroup"

	"github.com/cubist-engine/cubist/internal/checkers"
	"github.com/cubist-engine/cubist/internal/game"
)

// chunkSize is the entries that a thread takes at a time. It is a multiple of
// 64, so no two threads share a word of marks.
const chunkSize = 1 << 16

// sweep calls work on every chunk of some tables, from several threads.
func sweep(ctx context.Context, threads int, tables []*table, work func(t *table, from, to int, turns *checkers.Turns) error) error {
	for _, t := range tables {
		var next atomic.Int64
		group, ctx := errgroup.WithContext(ctx)
		for range min(threads, 1+len(t.values)/chunkSize) {
			group.Go(func() error {
				var turns checkers.Turns
				for ctx.Err() == nil {
					from := int(next.Add(chunkSize)) - chunkSize
					if from >= len(t.values) {
						return nil
					}
					if err := work(t, from, min(from+chunkSize, len(t.values)), &turns); err != nil {
						return err
					}
				}
				return ctx.Err()
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

func asBytes(values []Value) []byte {
	return unsafe.Slice((*byte)(unsafe.SliceData(values)), len(values))
}

// marks holds, for 64 entries, those that may be won and those that may be lost
// at the distance in hand.
type marks struct{ won, lost atomic.Uint64 }

// retrograde solves one group of endings, a distance at a time. Each step either
// reads values or writes its own chunk's, never both, so the result does not
// depend on the number of threads.
type retrograde struct {
	*Tables
	marks    [2][MaxPieces][]marks // by side to move, and its pieces
	distance int
	found    atomic.Int64 // at this distance
}

func (r *retrograde) marksOf(t *table) []marks { return r.marks[t.Side][t.Own] }

// solve fills in the tables. It reports progress in entries, twice their number in all.
func (ts *Tables) solve(ctx context.Context, tables []*table, threads int, advance func(int64)) error {
	r, unreported := &retrograde{Tables: ts}, int64(0)
	for _, t := range tables {
		t.values = make([]Value, t.size())
		r.marks[t.Side][t.Own] = make([]marks, (t.size()+63)/64)
		unreported += int64(t.size())
	}
	err := sweep(ctx, threads, tables, func(t *table, from, to int, turns *checkers.Turns) error {
		for index := from; index < to; index++ {
			t.values[index] = ts.atOnce(t.state(index), turns)
		}
		advance(int64(to - from))
		return nil
	})
	for r.distance = 1; err == nil && r.distance <= game.ClockLimit; r.distance++ {
		for _, step := range []func(*table, int, int, *checkers.Turns) error{r.markOrigins, r.checkMarks, r.applyMarks} {
			if err == nil {
				err = sweep(ctx, threads, tables, step)
			}
		}
		found := r.found.Swap(0)
		if found == 0 && r.distance > 1 {
			break
		}
		advance(found)
		unreported -= found
	}
	if err == nil {
		advance(unreported)
	}
	return err
}

// atOnce returns the value of a state that is over, or decided by its captures.
func (ts *Tables) atOnce(s checkers.State, turns *checkers.Turns) Value {
	if !ts.Grid.CanMove(s) {
		return lossIn(0)
	}
	if checkers.Exposed(ts.Grid.Playable, ts.Grid.Empty(s)|s.Own)&s.Foe&^s.Kings == 0 {
		return Draw
	}
	hopeless := ts.Grid.Jumps(s, turns) || !ts.Grid.CanStep(s)
	for _, turn := range turns.All() {
		if !s.Captures(turn) {
			hopeless = false
			continue
		}
		after, _ := ts.Probe(s.After(turn))
		if after.IsLoss() {
			return winIn(1)
		}
		hopeless = hopeless && after.IsWin()
	}
	if hopeless {
		return lossIn(1)
	}
	return Draw
}

// markOrigins marks what leads to the entries that the last distance settled.
func (r *retrograde) markOrigins(t *table, from, to int, turns *checkers.Turns) error {
	earlier := r.tables[t.Side^1][t.Foe][t.Own]
	words := r.marksOf(earlier)
	for _, settled := range []Value{lossIn(r.distance - 1), winIn(r.distance - 1)} {
		mark := func(index int) {
			word, bit := &words[index/64].lost, uint64(1)<<(index%64)
			if settled.IsLoss() {
				word = &words[index/64].won
			}
			if word.Load()&bit == 0 {
				word.Or(bit)
			}
		}
		visit := func(origin checkers.State) {
			index, twin := earlier.index(origin)
			if mark(index); twin != nil {
				mark(earlier.indexIn(twin, twin.dense(origin.Own|origin.Foe), origin))
			}
		}
		for index := from; settled != Draw; index++ {
			skip := bytes.IndexByte(asBytes(t.values[index:to]), byte(settled))
			if skip < 0 {
				break
			}
			index += skip
			r.Grid.Origins(t.state(index), turns, visit)
		}
	}
	return nil
}

// checkMarks keeps only the marks that are true of entries not yet solved.
func (r *retrograde) checkMarks(t *table, from, to int, turns *checkers.Turns) error {
	words := r.marksOf(t)
	for w := from / 64; w < (to+63)/64; w++ {
		won, lost := words[w].won.Load(), words[w].lost.Load()
		if won|lost == 0 {
			continue
		}
		for marked := won | lost; marked != 0; marked &= marked - 1 {
			index, bit := 64*w+bits.TrailingZeros64(marked), marked&-marked
			switch {
			case t.values[index] != Draw:
				won, lost = won&^bit, lost&^bit
			case won&bit != 0 && r.reallyWins(t, index, turns):
				lost &^= bit
			case lost&bit != 0 && r.allLose(t.state(index), turns):
				won &^= bit
			default:
				won, lost = won&^bit, lost&^bit
			}
		}
		words[w].won.Store(won)
		words[w].lost.Store(lost)
	}
	return nil
}

// reallyWins looks again at a win by a turn that a forced jump may rule out. If
// only a slower win is left, that will be marked in its turn.
func (r *retrograde) reallyWins(t *table, index int, turns *checkers.Turns) bool {
	if !r.Grid.ForcedJumps {
		return true
	}
	s := t.state(index)
	return !r.Grid.MustJump(s) || r.derive(s, turns) == winIn(r.distance)
}

// allLose tries the steps first, since they are the likeliest to hold.
func (r *retrograde) allLose(s checkers.State, turns *checkers.Turns) bool {
	legal := r.Grid.Legal(s, turns)
	for i := len(legal) - 1; i >= 0; i-- {
		if after, _ := r.Probe(s.After(legal[i])); !after.IsWin() {
			return false
		}
	}
	return true
}

func (r *retrograde) applyMarks(t *table, from, to int, _ *checkers.Turns) error {
	words, found := r.marksOf(t), 0
	for w := from / 64; w < (to+63)/64; w++ {
		won, lost := words[w].won.Load(), words[w].lost.Load()
		if won|lost == 0 {
			continue
		}
		words[w] = marks{}
		found += bits.OnesCount64(won | lost)
		for ; won != 0; won &= won - 1 {
			t.values[64*w+bits.TrailingZeros64(won)] = winIn(r.distance)
		}
		for ; lost != 0; lost &= lost - 1 {
			t.values[64*w+bits.TrailingZeros64(lost)] = lossIn(r.distance)
		}
	}
	r.found.Add(int64(found))
	return nil
}
