// Package problem solves direct-mate problems exhaustively, in any of the games:
// every key, with its threats, defences and duals, and the tries. Unlike package
// search it prunes nothing and evaluates nothing.
package problem

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// MaxMoves is the longest stipulation.
const MaxMoves = 50

// Options is the stipulation, and the means to solve it.
type Options struct {
	// Moves is the number of moves within which the side to move must mate. In a
	// game without mate, it must win.
	Moves int
	// FirstMoves, if it is not empty, restricts the keys and tries to these.
	FirstMoves []engine.Move
	// HashMB is the most that the solver's table may take. Zero is 128.
	HashMB int
	// KeysOnly leaves out the variations and the tries.
	KeysOnly bool
}

const defaultHashMB = 128

// Solution is all that solves a problem.
type Solution struct {
	// Keys holds every first move that mates in time, the fastest first.
	Keys []Key
	// Tries holds the first moves that fail to exactly one defence.
	Tries   []Try
	Nodes   uint64
	Elapsed time.Duration
}

// Key is a first move that forces mate.
type Key struct {
	Attack
	// MainLine runs from the key to the mate, against the longest defence.
	MainLine []engine.Move
}

// Attack is a move that forces mate, and the play that follows it.
type Attack struct {
	Move engine.Move
	// MateIn counts the attacker's moves to mate, this one included.
	MateIn int
	// Forcing is set if the defender could not pass: it is in check, or must jump.
	Forcing bool
	// Threats holds the fastest mates if the defender passed. With none, and no
	// Forcing, the defender is in zugzwang.
	Threats []*Attack
	// Replies holds each of the defender's legal moves.
	Replies []Reply
	// Omitted is set if the play after the move is left out: it is shown under the threat,
	// or the solution has reached its limit of size.
	Omitted bool
}

// Reply is a move of the defender.
type Reply struct {
	Move engine.Move
	// Defends is set unless the move leaves every threat standing.
	Defends bool
	// Continuations holds every fastest mate after it. More than one is a dual.
	Continuations []*Attack
}

// Try is a first move that has only one refutation.
type Try struct{ Move, Refutation engine.Move }

// Solve solves a game's current position. The draws by the halfmove clock, and by
// repeating the game's earlier positions, count as defences. If ctx ends first, it
// returns an error, and the keys that are proved so far.
func Solve(ctx context.Context, g *engine.Game, options Options) (*Solution, error) {
	if options.Moves < 1 || options.Moves > MaxMoves {
		return nil, fmt.Errorf("mate in %d: the number of moves must be from 1 to %d", options.Moves, MaxMoves)
	}
	started := time.Now()
	board, earlier := g.Snapshot(0)
	s := newSolver(board, earlier, options.Moves, cmp.Or(options.HashMB, defaultHashMB), untilDone(ctx))
	solution := &Solution{}
	var others []game.Move
	for _, m := range s.legal() {
		if len(options.FirstMoves) == 0 || slices.Contains(options.FirstMoves, m) {
			others = append(others, m)
		}
	}
	for n := 1; n <= options.Moves; n++ {
		others = slices.DeleteFunc(others, func(m game.Move) bool {
			if !s.mates(m, n) {
				return false
			}
			solution.Keys = append(solution.Keys, Key{Attack{Move: m, MateIn: n, Omitted: n > 1}, s.mainLine(m, n)})
			return true
		})
	}
	if !options.KeysOnly {
		solution.Tries = s.tries(others, options.Moves)
		s.addVariations(solution.Keys)
	}
	solution.Nodes, solution.Elapsed = s.nodes, time.Since(started)
	if s.stopped {
		return solution, ctx.Err()
	}
	return solution, nil
}

// untilDone lets a solver go on until a context ends.
func untilDone(ctx context.Context) Poll {
	const nodesPerPoll = 1 << 12
	return func(uint64) uint64 {
		if ctx.Err() != nil {
			return 0
		}
		return nodesPerPoll
	}
}

func (s *solver) tries(moves []game.Move, n int) (tries []Try) {
	for _, m := range moves {
		var refutations []game.Move
		// A move that draws at once has no refutation to show.
		if facts := s.make(m); !s.isDrawn(facts) {
			for _, reply := range s.legal() {
				if !s.fails(reply, n-1) {
					refutations = append(refutations, reply)
					if len(refutations) > 1 {
						break
					}
				}
			}
		}
		s.unmake()
		if len(refutations) == 1 && n > 1 && !s.stopped {
			tries = append(tries, Try{m, refutations[0]})
		}
	}
	return tries
}
