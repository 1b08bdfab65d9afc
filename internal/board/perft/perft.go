// Package perft counts legal move sequences, which is how a move generator is
// checked and timed.
package perft

import (
	"context"
	"fmt"
	"math"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/memory"
)

// MaxDepth is far beyond what any position with a choice of moves can finish.
const MaxDepth = 64

// Options says how to count. The zero value is one thread and no hash table.
type Options struct {
	Threads int
	HashMB  int
}

// Branch is the count below one first move.
type Branch struct {
	Move   game.Move
	Leaves uint64
}

// Divide counts the sequences of a length of 1 or more that start with each
// legal move. If ctx ends first, it returns the finished branches and an error.
// So it does if a count or their total does not fit 64 bits.
func Divide(ctx context.Context, board game.Board, depth int, options Options) ([]Branch, error) {
	if depth < 1 || depth > MaxDepth {
		return nil, fmt.Errorf("depth %d is not from 1 to %d", depth, MaxDepth)
	}
	block, err := memory.Allocate[entry](options.HashMB << 20)
	if err != nil {
		return nil, fmt.Errorf("hash table: %w", err)
	}
	defer block.Free()

	moves := new(game.List).Legal(board)
	branches := make([]Branch, len(moves))
	var next atomic.Int64
	var group errgroup.Group
	for range min(max(options.Threads, 1), len(moves)) {
		c := counter{ctx, board.Fork(depth), make([]game.List, depth), block.Items}
		group.Go(func() error {
			for i := next.Add(1) - 1; i < int64(len(moves)); i = next.Add(1) - 1 {
				leaves := c.countAfter(moves[i].Move(), depth-1)
				if ctx.Err() != nil {
					return ctx.Err()
				}
				branches[i] = Branch{moves[i].Move(), leaves}
			}
			return nil
		})
	}
	err = group.Wait()
	if err == nil && Total(branches) == overflow {
		err = fmt.Errorf("the count at depth %d does not fit 64 bits; use a smaller depth", depth)
	}
	finished := branches[:0]
	for _, b := range branches {
		if b.Move != game.NoMove && b.Leaves != overflow {
			finished = append(finished, b)
		}
	}
	return finished, err
}

// Total adds up the branches.
func Total(branches []Branch) (leaves uint64) {
	for _, b := range branches {
		leaves = saturatingAdd(leaves, b.Leaves)
	}
	return leaves
}

// overflow stands for every count that is too big to hold.
const overflow = math.MaxUint64

func saturatingAdd(a, b uint64) uint64 { return a + min(b, overflow-a) }

// entry stores its key XORed with its count (lockless hashing), so that an entry
// torn between two threads matches no position.
type entry struct{ check, leaves atomic.Uint64 }

type counter struct {
	ctx   context.Context
	board game.Board
	lists []game.List
	tt    []entry
}

// The last plies are bulk-counted by the game's own loop, which cannot be stopped and does not
// use the hash table. So they are few, and fewer with a hash table.
const (
	bulkDepth       = 4
	hashedBulkDepth = 2
)

func (c *counter) countAfter(m game.Move, depth int) uint64 {
	if depth == 0 {
		return 1
	}
	key := c.board.Make(m).Key ^ game.Mix(uint64(depth)<<32)
	defer c.board.Unmake()
	if len(c.tt) == 0 {
		return c.count(depth, bulkDepth)
	}
	e := &c.tt[key%uint64(len(c.tt))]
	if leaves := e.leaves.Load(); e.check.Load()^leaves == key {
		return leaves
	}
	leaves := c.count(depth, hashedBulkDepth)
	e.check.Store(key ^ leaves)
	e.leaves.Store(leaves)
	return leaves
}

func (c *counter) count(depth, maxBulkDepth int) (leaves uint64) {
	if depth <= maxBulkDepth {
		return c.board.Perft(depth)
	}
	for _, ranked := range c.lists[depth].Legal(c.board) {
		if leaves == overflow || c.ctx.Err() != nil {
			break
		}
		leaves = saturatingAdd(leaves, c.countAfter(ranked.Move(), depth-1))
	}
	return leaves
}
