package match

import (
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/cubist-engine/cubist/engine"
)

// repeats finds the pairs of games that are, move for move, an earlier pair between the same engines. Engines
// without a clock play those whenever an opening comes again, and a copy is no evidence of anything.
type repeats struct {
	seed maphash.Seed
	// waiting has the hash of each game whose pair is not finished.
	waiting map[gameID]uint64
	seen    map[pairHash]bool
	// byGame is set if the games of a pair have openings of their own. Then a pair is a copy if either game is.
	byGame bool
	// copies has the first leg of each pair that is a copy.
	copies map[gameID]bool

	// cycle is the number of rounds after which the openings come again, if the match is to stop once it only
	// repeats itself. inARow counts the rounds before nextRound that had nothing but copies.
	cycle, inARow, nextRound int
}

type pairHash struct {
	pairing int
	legs    [2]uint64
}

func newRepeats(cycle int, byGame bool) *repeats {
	return &repeats{seed: maphash.MakeSeed(), waiting: map[gameID]uint64{}, seen: map[pairHash]bool{}, copies: map[gameID]bool{}, cycle: cycle, byGame: byGame}
}

// add takes a finished game. The receiver may be nil, in a match whose openings are all distinct.
func (r *repeats) add(id gameID, g *engine.Game) {
	if r == nil {
		return
	}
	pair, other := pairHash{pairing: id.pairing}, gameID{id.round, id.pairing, 1 - id.leg}
	pair.legs[id.leg] = maphash.String(r.seed, fmt.Sprint(g.StartFEN(), g.UCIMoves()))
	otherHash, isWhole := r.waiting[other]
	if !isWhole {
		r.waiting[id] = pair.legs[id.leg]
		return
	}
	delete(r.waiting, other)
	pair.legs[other.leg] = otherHash
	parts := []pairHash{pair}
	if r.byGame {
		parts = []pairHash{{pair.pairing, [2]uint64{pair.legs[0]}}, {pair.pairing, [2]uint64{pair.legs[1]}}}
	}
	if slices.ContainsFunc(parts, func(part pairHash) bool { return r.seen[part] }) {
		r.copies[gameID{id.round, id.pairing, 0}] = true
		return
	}
	for _, part := range parts {
		r.seen[part] = true
	}
}

func (r *repeats) isCopy(round, pairing int) bool {
	return r != nil && r.copies[gameID{round, pairing, 0}]
}

func (r *repeats) count() int {
	if r == nil {
		return 0
	}
	return len(r.copies)
}

// minCopiesToStop is the fewest rounds of copies that end a match, since an engine that plays at random may repeat a few by chance.
const minCopiesToStop = 4

// isStuck reports whether every opening has been played again, and none has given a new game.
func (r *repeats) isStuck() bool {
	return r != nil && r.cycle > 0 && r.inARow >= max(r.cycle, minCopiesToStop)
}

// followRepeats goes through the finished rounds in the order of the schedule, so that a slow game is not overlooked.
func (t *tally) followRepeats() {
	for r := t.repeats; r != nil && r.cycle > 0 && !r.isStuck(); r.nextRound++ {
		allCopies := true
		for pairing := range t.pairings {
			if len(t.unplayed(r.nextRound, pairing, 2)) > 0 && !t.skipped[r.nextRound] {
				return
			}
			allCopies = allCopies && r.isCopy(r.nextRound, pairing)
		}
		r.inARow++
		if !allCopies {
			r.inARow = 0
		}
	}
}
