package region

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"sync/atomic"
	"time"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/sys/memory"
	"github.com/cubist-engine/cubist/search/internal/parallel"
)

// Work says how to prove a claim.
type Work struct {
	Threads int
	// Trial starts with a hopeful trial. That counts any lead as held, so it needs only the slices
	// without one. It rules most regions out at a fraction of the cost, and is wasted on one that holds.
	Trial bool
	// Dir, if set, keeps each slice when it is finished, and the one in hand every SaveEvery. Work goes on from them.
	Dir       string
	SaveEvery time.Duration
	// Progress, if set, is called after each sweep.
	Progress func(Progress)
}

// Progress is how far a proof has got.
type Progress struct {
	// Hopeful is set during the quick trial that can only rule a region out.
	Hopeful              bool
	Defenders, Attackers int
	// Done is an estimate of the share of the work that is finished.
	Done float64
}

// Bytes returns the memory that proving the sets takes. Slices that are kept in a folder are mapped, and do not count.
func (s *Sets) Bytes(inFolder bool) int {
	all, greatest, bookkeeping := 0, 0, 0
	for _, c := range s.order {
		all, greatest, bookkeeping = all+c.bytes(), max(greatest, c.bytes()), max(bookkeeping, 5*c.nodes*len(c.placements))
	}
	if inFolder {
		return greatest + bookkeeping
	}
	return all + bookkeeping
}

// Holds reports whether the defender holds a position with either side to move.
func (s *Sets) Holds(state checkers.State) bool {
	if state.Side != s.Defender {
		return s.Contains(state)
	}
	mine, theirs, men := s.from(state.Own), s.from(state.Foe), ^s.from(state.Kings)
	answers := make(tables, tableWords(count(theirs)))
	d := defence{Sets: s, scratch: make(tables, len(answers))}
	d.setBlock(mine, []set{men & mine})
	d.setNode(theirs)
	d.answer(0, []int16{0}, answers)
	faces := s.index.extract(men, theirs)
	return answers[faces/64]>>(faces&63)&1 != 0
}

// Prove works out the sets, and reports whether they are of use. It asks that of isUseful, which may
// call Holds, as the last slice shrinks. It stops as soon as they are not, and the sets then mean nothing.
func (s *Sets) Prove(ctx context.Context, isUseful func() bool, work Work) (held bool, err error) {
	p := prover{Sets: s, Work: work, isUseful: isUseful, saved: time.Now()}
	defer func() { s.hopeful = false }()
	if s.hopeful = work.Trial && !p.hasBegun(); s.hopeful {
		if held, err := p.solveSlices(ctx); !held {
			return false, err
		}
		s.hopeful = false
	}
	return p.solveSlices(ctx)
}

// prover is one call of Prove.
type prover struct {
	*Sets
	Work
	isUseful func() bool
	saved    time.Time
}

func (p *prover) wanted(c *slice) bool {
	return !p.hopeful || c.defenders-c.attackers <= p.Defenders-p.Attackers
}

// cost is about in proportion to the time that a slice takes. More attackers have more moves, and need more sweeps.
func (c *slice) cost() float64 {
	return float64(len(c.placements) * c.nodes * (3 + tableWords(c.attackers)) * c.attackers * c.attackers)
}

func (p *prover) solveSlices(ctx context.Context) (held bool, err error) {
	var done, total float64
	for _, c := range p.order {
		if p.wanted(c) {
			total += c.cost()
		}
	}
	for _, c := range p.order {
		if !p.wanted(c) {
			continue
		}
		if held, err = p.finish(ctx, c, done/total, c.cost()/total); !held {
			return false, err
		}
		done += c.cost()
	}
	return p.isUseful(), nil
}

// finish opens a slice or solves it. It is given the shares of the work before the slice and in it.
func (p *prover) finish(ctx context.Context, c *slice, before, share float64) (held bool, err error) {
	if p.Dir != "" && !p.hopeful {
		if err := p.openChecked(p.Dir, c); !errors.Is(err, fs.ErrNotExist) {
			return err == nil, err
		}
	}
	if err := p.begin(c); err != nil {
		return false, err
	}
	s := p.newSolving(c)
	// Most of the work is in the first few sweeps, and the rest falls away.
	const usualVisits = 4
	for visits := 0.0; ; {
		nodes, err := s.sweep(ctx, p.Threads)
		switch {
		case err != nil:
			return false, cmp.Or(p.savePartial(c), err)
		case c == p.order[len(p.order)-1] && !p.isUseful():
			return false, nil
		case nodes == 0:
			err := p.saveFinished(c)
			return err == nil, err
		case time.Since(p.saved) >= p.SaveEvery:
			if err := p.savePartial(c); err != nil {
				return false, err
			}
		}
		if visits += float64(nodes) / float64(len(s.unansweredCounts)); p.Progress != nil {
			p.Progress(Progress{p.hopeful, c.defenders, c.attackers, before + share*visits/(visits+usualVisits)})
		}
	}
}

// begin gives a slice some set that holds all of its final one: what the hopeful trial or an earlier run left, or else everything.
func (p *prover) begin(c *slice) (err error) {
	if c.memory != nil {
		return nil
	}
	if c.memory, err = memory.Allocate[uint64](c.bytes()); err != nil {
		return err
	}
	if c.words = c.memory.Items; p.Dir != "" {
		if err := p.loadPartial(c); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for block := range c.placements {
		fill(c.words[block*c.blockWords:][:c.blockWords], c.nodes*len(c.faces)<<c.attackers)
	}
	return nil
}

// fill sets the first bits of some words, which have fewer than 64 to spare.
func fill(words []uint64, size int) {
	for i := range words {
		words[i] = 1<<min(size-64*i, 64) - 1
	}
}

func (p *prover) newSolving(c *slice) *solving {
	s := &solving{
		Sets: p.Sets, slice: c, tableWords: tableWords(c.attackers), tableMask: tableMask(c.attackers),
		attackerPlacements: checkers.Combinations(p.squares-c.defenders, c.attackers), pendingWords: (c.nodes + 63) / 64,
		unansweredCounts: make([]uint32, c.nodes*len(c.placements)),
	}
	s.pending = make([]atomic.Uint64, s.pendingWords*len(c.placements))
	all := make([]uint64, s.pendingWords)
	fill(all, c.nodes)
	for i := range s.pending {
		s.pending[i].Store(all[i%len(all)])
	}
	return s
}

// sweep goes once through the blocks, and returns the number of nodes that were pending.
func (s *solving) sweep(ctx context.Context, threads int) (int, error) {
	var nodes atomic.Int64
	err := parallel.For(ctx, threads, len(s.slice.placements), func() func(int) error {
		w := s.newSweeper()
		return func(block int) error {
			nodes.Add(int64(w.sweepBlock(block)))
			return nil
		}
	})
	return int(nodes.Load()), err
}
