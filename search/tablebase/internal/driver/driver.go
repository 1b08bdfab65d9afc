// Package driver builds and loads a folder of tables, whatever their game. A Solver supplies all that depends on the game.
package driver

import (
	"context"
	"slices"

	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/parallel"
)

// Extension ends the name of every table's file.
const Extension = ".ctb"

// Solver is the tables of one game, board and rule for jumps in one folder. It names a table by its file.
// Once its tables are open, it is safe for use by many goroutines.
type Solver interface {
	// Files lists the tables of up to some pieces.
	Files(pieces int) ([]string, error)
	// Group returns the tables that are solved together with one, itself included, and the others that their moves lead to.
	Group(file string) (together, needs []string)
	// LockName is the name that a build locks in the folder. Solvers that share tables have the same.
	LockName() string
	// Cost estimates what Solve takes.
	Cost(files []string, threads int) Cost
	// Solve solves whole groups, and writes each as it is finished. All else that they lead to must be open.
	// It calls advance with parts of the Cost's Work. The bytes do not depend on the threads, or on earlier runs.
	Solve(ctx context.Context, files []string, threads int, advance func(int64)) error

	// Open opens tables, and reads no more of them than it must.
	Open(files []string) error
	// Check checks every byte of the open files against their checksums.
	Check() error

	game.Prober
	// Lookup returns a position's value without regard to the halfmove clock, or why it is not known.
	Lookup(game.Board) (dtz.Value, error)
	// Verify checks every entry against its successors, and returns their number. Since every win must lead to
	// one at a shorter distance, that proves the tables right. Check must have passed.
	Verify(context.Context, Work) (entries int64, err error)
	// Stats counts each ending.
	Stats() ([]Stats, error)
}

// Work says how to do a long job. The zero value is one thread and no reports.
type Work struct {
	Threads  int
	Progress parallel.Progress
}

// Cost is what a build needs: bytes of memory at its peak, bytes of disk, and units of progress.
type Cost struct{ Memory, Disk, Work float64 }

// Stats counts an ending's results with White to move, over all legal placements, with no symmetry removed.
type Stats struct {
	// Name is, for example, 3v2 in Rubik's Checkers, and KRvKP+Q in Cubic Chess.
	Name string
	// White and Black are each side's number of pieces, kings and pawns included.
	White, Black        int
	Wins, Draws, Losses int64
	// Longest is the most plies that a win or a loss takes, to a move that resets the halfmove clock or to the end.
	Longest int
	// LongestFEN is a position that takes that long, in Cubic Chess and chess.
	LongestFEN string
}

// Load opens those of some files whose groups are whole, and all of whose successors are there too. It returns their number.
func Load(s Solver, files []string) (opened int, err error) {
	isUsable := map[string]bool{}
	for _, file := range files {
		isUsable[file] = true
	}
	// A table that is dropped may be one that another needs, so this goes on until nothing changes.
	usable := slices.Clone(files)
	for before := -1; before != len(usable); {
		before = len(usable)
		usable = slices.DeleteFunc(usable, func(file string) bool {
			together, needs := s.Group(file)
			isUsable[file] = !slices.ContainsFunc(slices.Concat(together, needs), func(other string) bool { return !isUsable[other] })
			return !isUsable[file]
		})
	}
	return len(usable), s.Open(usable)
}
