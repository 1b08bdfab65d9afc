package prover

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"sync/atomic"
	"time"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/sys/blockfile"
	"github.com/cubist-engine/cubist/internal/sys/memory"
	"github.com/cubist-engine/cubist/internal/sys/parallel"
)

// Work says how to prove a claim.
type Work struct {
	Threads int
	// Dir, if set, keeps each slice when it is finished, and the one in hand every SaveEvery. Work goes on from them.
	Dir       string
	SaveEvery time.Duration
	// Progress, if set, is called after each sweep, and before a file is read.
	Progress func(Progress)
}

// Progress is how far a proof has got.
type Progress struct {
	// Stage is "proving", or "reading" while a finished slice is checksummed.
	Stage                string
	Defenders, Attackers int
	// Done is an estimate of the share of the stage that is finished.
	Done float64
}

// fragmentBytes is about the most that a slice's fragments take, for each word of a row.
const fragmentBytes = 32 << 10

// Bytes returns the memory that proving the sets takes. Slices that are kept in a folder are mapped, and do not count.
func (s *Sets) Bytes(inFolder bool) int {
	all, greatest, bookkeeping := 0, 0, 0
	for _, c := range s.order {
		all += c.bytes()
		greatest = max(greatest, c.bytes())
		bookkeeping = max(bookkeeping, fragmentBytes*c.rowWords)
	}
	if inFolder {
		return greatest + bookkeeping
	}
	return all + bookkeeping
}

// Allocated returns the memory that the slices have now.
func (s *Sets) Allocated() (bytes int) {
	for _, c := range s.order {
		if c.memory != nil {
			bytes += c.bytes()
		}
	}
	return bytes
}

// Holds reports whether the defender holds a position with either side to move.
func (s *Sets) Holds(state checkers.State) bool {
	if state.Side != s.Defender {
		return s.Contains(state)
	}
	return s.hasAnswer(state, new(checkers.Turns))
}

func (s *Sets) hasAnswer(state checkers.State, buffer *checkers.Turns) bool {
	for _, turn := range s.grid.Legal(state, buffer) {
		next := state.After(turn)
		if next.Own == 0 && s.allows(next) || s.Contains(next) {
			return true
		}
	}
	return false
}

// allows reports whether the defender's pieces stand as the region lets them, with the attacker to move.
func (s *Sets) allows(state checkers.State) bool {
	_, _, inside := s.locateRow(s.Dense(state.Foe), ^s.Dense(state.Kings), state.Own.Count())
	return inside
}

// Prove works out the slices. After an error they mean nothing.
func (s *Sets) Prove(ctx context.Context, work Work) error {
	p := prover{Sets: s, Work: work, saved: time.Now()}
	var done, total float64
	for _, c := range p.order {
		total += c.cost()
	}
	for _, c := range p.order {
		if err := p.finish(ctx, c, done/total, c.cost()/total); err != nil {
			return err
		}
		done += c.cost()
	}
	return nil
}

// prover is one call of Prove.
type prover struct {
	*Sets
	Work
	saved time.Time
}

// cost is about in proportion to the time that a slice takes. More attackers have more moves, and need more sweeps.
func (c *slice) cost() float64 {
	return float64(len(c.placements) * c.nodes * max(1<<c.attackers, 32) * c.attackers)
}

// finish opens a slice or solves it. It is given the shares of the work before the slice and in it.
func (p *prover) finish(ctx context.Context, c *slice, before, share float64) error {
	if p.hasFile(c) {
		if err := c.open(p.path(p.Dir, c, extension)); err != nil {
			return err
		}
		return p.read(ctx, p.Dir, c, p.Progress)
	}
	if err := p.begin(c); err != nil {
		return err
	}
	s := p.newSolving(c)
	// A slice takes from a few sweeps to several dozen, and the first is the longest.
	const usualVisits = 8
	for visits := 0.0; ; {
		blocks, err := s.sweep(ctx, p.Threads)
		switch {
		case err != nil:
			return cmp.Or(p.savePartial(c), err)
		case blocks == 0:
			return p.saveFinished(c)
		case time.Since(p.saved) >= p.SaveEvery:
			if err := p.savePartial(c); err != nil {
				return err
			}
		}
		visits += float64(blocks) / float64(len(c.placements))
		if p.Progress != nil {
			p.Progress(Progress{"proving", c.defenders, c.attackers, before + share*visits/(visits+usualVisits)})
		}
	}
}

// begin gives a slice some set that holds all of its final one: what an earlier run left, or else everything.
func (p *prover) begin(c *slice) (err error) {
	if c.memory, err = memory.Allocate[uint64](c.bytes()); err != nil {
		return err
	}
	c.words = c.memory.Items
	if p.Dir != "" {
		if err := p.loadPartial(c); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, blockfile.ErrOlder) {
			return err
		}
	}
	for block := range c.placements {
		rows, size := c.block(block), c.nodes<<c.attackers
		for i := range rows.faces * rows.rowWords {
			rows.words[i] = 1<<64 - 1
		}
		for face := range rows.faces {
			rows.words[rows.wordOf(face, c.rowWords-1)] >>= 64*c.rowWords - size
		}
	}
	return nil
}

func (p *prover) newSolving(c *slice) *solving {
	s := &solving{
		compiler: compiler{Sets: p.Sets, attackers: c.attackers, compiled: map[[2]packedPattern]*move{}},
		slice:    c, pending: make([]atomic.Bool, len(c.placements)), visited: make([]bool, len(c.placements)),
	}
	s.setPending(true)
	return s
}

func (s *solving) setPending(pending bool) {
	for block := range s.pending {
		s.pending[block].Store(pending)
	}
}

// sweep goes once through the blocks, and returns how many were pending.
func (s *solving) sweep(ctx context.Context, threads int) (int, error) {
	var blocks atomic.Int64
	limit := len(s.slice.words) / s.retraction.words
	s.deleted = make([][]int, len(s.pending))
	s.room.Store(int64(limit))
	err := parallel.For(ctx, threads, len(s.pending), func() func(int) error {
		w := s.newSweeper()
		return func(block int) error {
			if s.pending[block].Swap(false) {
				w.sweepBlock(block)
				blocks.Add(1)
			}
			return nil
		}
	})
	if err == nil && s.room.Load() >= 0 {
		var ended bool
		ended, err = s.retractAll(ctx, threads, s.retraction.growth*limit)
		s.setPending(!ended)
	}
	return int(blocks.Load()), err
}
