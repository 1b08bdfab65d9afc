// Package tablebase builds and reads tables that give perfect play in the endings of
// Cubic Chess, Rubik's Checkers Challenge and chess.
package tablebase

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search/solve"
	"github.com/cubist-engine/cubist/search/tablebase/internal/driver"
)

type (
	// Work says how to do a long job: with how many Threads, and what to tell of its Progress.
	Work = driver.Work
	// Ending counts one ending's wins, draws and losses.
	Ending = driver.Stats
)

// boardOf returns a copy of a game's board, with room for a move.
func boardOf(g *engine.Game) game.Board {
	board, _ := g.Snapshot(1)
	return board
}

// Build solves every ending of up to a number of pieces, kings and pawns included, on a game's
// board and under its rules, into a folder. It skips those that are there, so a build that was
// stopped goes on where it was.
func Build(ctx context.Context, dir string, g *engine.Game, pieces int, work Work) error {
	solver, err := kindOf(boardOf(g)).newSolver(dir)
	if err != nil {
		return err
	}
	files, err := solver.Files(pieces)
	if err != nil {
		return err
	}
	return driver.Build(ctx, solver, dir, files, work)
}

// BuildEnding is like [Build], for one ending of Cubic Chess or chess and all that it leads to.
// A name is like KRPvKR, or with stocks like KP+QRvKP+N.
func BuildEnding(ctx context.Context, dir string, g *engine.Game, name string, work Work) error {
	k := kindOf(boardOf(g))
	file, err := k.fileOf(name)
	if err != nil {
		return err
	}
	solver, err := k.newSolver(dir)
	if err != nil {
		return err
	}
	return driver.Build(ctx, solver, dir, []string{file}, work)
}

// Set is the tables of a folder, and any proofs from package solve that it holds. It is safe for use by many goroutines and engines.
type Set struct {
	solvers map[kind]driver.Solver
	proofs  solve.Proofs
	// files is the number of tables and proofs that the folder had.
	files int
}

// ErrNoTables is the error of opening a folder that has none of the tables wanted.
var ErrNoTables = errors.New("no tables")

// Open opens every table in a folder, of any game, and reads each only as it is probed. A foreign,
// renamed or truncated file is an error that names it. Damage deep in a large file is found when
// that part is first read: the search then does without it, and the Set's methods name the file.
func Open(dir string) (*Set, error) {
	s, err := open(dir, func(kind, string) bool { return true })
	if err == nil && len(s.solvers)+len(s.proofs) == 0 {
		return nil, noTables(dir, "")
	}
	return s, err
}

// OpenFor is like [Open], but may leave out the tables that a game can no longer reach.
func OpenFor(dir string, g *engine.Game) (*Set, error) {
	board := boardOf(g)
	own := kindOf(board)
	s, err := open(dir, func(k kind, file string) bool { return k == own && canReach(board, file) })
	if err == nil && len(s.solvers) == 0 && s.proofs[own.grid] == nil {
		return nil, noTables(dir, " for "+own.String())
	}
	return s, err
}

func noTables(dir, wanted string) error {
	return fmt.Errorf("%s holds %w%s; make them with cubist tablebase build", dir, ErrNoTables, wanted)
}

func open(dir string, isWanted func(k kind, file string) bool) (_ *Set, err error) {
	s := &Set{solvers: map[kind]driver.Solver{}}
	if s.proofs, err = solve.OpenProofs(dir); err != nil {
		return nil, err
	}
	byKind, err := s.listFiles(dir)
	if err != nil {
		return nil, err
	}
	for k, files := range byKind {
		wanted := slices.DeleteFunc(files, func(file string) bool { return !isWanted(k, file) })
		if len(wanted) == 0 {
			continue
		}
		solver, err := k.newSolver(dir)
		if err != nil {
			return nil, err
		}
		opened, err := driver.Load(solver, wanted)
		if err != nil {
			return nil, err
		}
		if opened > 0 {
			s.solvers[k] = solver
		}
	}
	return s, nil
}

// listFiles returns a folder's tables by their kinds, and counts its files.
func (s *Set) listFiles(dir string) (map[kind][]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	byKind := map[kind][]string{}
	for _, entry := range entries {
		file := entry.Name()
		isTable := filepath.Ext(file) == driver.Extension
		if isTable || filepath.Ext(file) == solve.ProofExtension {
			s.files++
		}
		if isHidden := strings.HasPrefix(file, "."); !isTable || isHidden {
			continue
		}
		kinds := kindsOf(file)
		if kinds == nil {
			return nil, fmt.Errorf("%s: no table has this name", filepath.Join(dir, file))
		}
		for _, k := range kinds {
			byKind[k] = append(byKind[k], file)
		}
	}
	return byKind, nil
}

// String returns, for example, "386 Cubist tables".
func (s *Set) String() string { return fmt.Sprintf("%d Cubist tables", s.files) }

// solverFor returns the tables for a board, or nil. The set may be nil too.
func (s *Set) solverFor(board game.Board) driver.Solver {
	if s == nil {
		return nil
	}
	return s.solvers[kindOf(board)]
}

// Check returns an error if the set has neither a table nor a proof for a game's board and rules.
func (s *Set) Check(g *engine.Game) error {
	board := boardOf(g)
	if _, err := s.need(board); s.proofs[kindOf(board).grid] == nil {
		return err
	}
	return nil
}

// need is solverFor, with an error in place of nil.
func (s *Set) need(board game.Board) (driver.Solver, error) {
	if solver := s.solverFor(board); solver != nil {
		return solver, nil
	}
	return nil, fmt.Errorf("there are %w for %s", ErrNoTables, kindOf(board))
}

// Verify checks every entry for a game's board and rules against its successors,
// and returns how many there are.
func (s *Set) Verify(ctx context.Context, g *engine.Game, work Work) (entries int64, err error) {
	solver, err := s.need(boardOf(g))
	if err == nil {
		err = solver.Check()
	}
	if err != nil {
		return 0, err
	}
	return solver.Verify(ctx, work)
}

// Stats counts each ending for a game's board and rules.
func (s *Set) Stats(g *engine.Game) ([]Ending, error) {
	solver, err := s.need(boardOf(g))
	if err != nil {
		return nil, err
	}
	return solver.Stats()
}
