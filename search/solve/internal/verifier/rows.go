package verifier

import (
	"context"
	"errors"
	"math/bits"
	"sync/atomic"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/sys/parallel"
)

// Row is the bits of the positions with certain pieces of the defender and some number of attackers. Those stand on the
// other squares, numbered in a set order. The placement with rank r among its like, as binary numbers, has the bits
// from r<<attackers on, and its piece number i adds 1<<i if it is a man. Word w is at w*Stride.
type Row struct {
	Words  []uint64
	Stride int
}

// Rows is Positions that can also be read a row at a time.
type Rows interface {
	Positions
	// Order lists the squares, and Attackers returns the number in these positions.
	Order() []checkers.Square
	Attackers() int
	// Part returns the defender's pieces in a part, and the choices of its kings.
	Part(part int) (defenders checkers.Set, faces []checkers.Set)
	// Row returns any row of the sets, if they have it.
	Row(defenders, kings checkers.Set, attackers int) (Row, bool)
}

// CheckRows is Check for optional jumps, and tries each turn on whole words of positions.
func (s *Sets) CheckRows(ctx context.Context, rows Rows, threads int, progress func(checked int64)) (int, error) {
	var total atomic.Int64
	shared := rowChecker{
		Sets: s, rows: rows, pairing: newPairing(rows.Order(), s.Defender^1, rows.Attackers(), s.CacheBytes),
		attacks: listCases(s.Grid, s.Defender^1), replies: listCases(s.Grid, s.Defender),
	}
	err := parallel.For(ctx, threads, rows.Parts(), func() func(int) error {
		c := shared
		c.answered, c.fitting = map[army][]uint64{}, map[checkers.Set][]*turnCase{}
		return func(part int) error {
			checked, holds := c.check(part)
			if !holds {
				return s.findFlaw(rows, part)
			}
			total.Add(checked)
			progress(checked)
			return nil
		}
	})
	return int(total.Load()), err
}

// findFlaw names the position at which a part fails.
func (s *Sets) findFlaw(positions Positions, part int) error {
	c := &checker{Sets: s, part: 1, err: errors.New("the verifier's two checks disagree")}
	positions.EachIn(part, c.check)
	return c.err
}

// rowChecker is one thread's state.
type rowChecker struct {
	*Sets
	rows             Rows
	pairing          *pairing
	attacks, replies []turnCase
	// answered has the rows, with the defender to move, that the part in hand leads to, and fitting the replies for each of their placements.
	answered map[army][]uint64
	fitting  map[checkers.Set][]*turnCase
	spare    [][]uint64
}

func (c *rowChecker) check(part int) (checked int64, holds bool) {
	defer c.forget()
	defenders, faces := c.rows.Part(part)
	held := make([]Row, len(faces))
	for face, kings := range faces {
		held[face], _ = c.rows.Row(defenders, kings, c.pairing.attackers)
		for bit, size := 0, c.rowBits(defenders); bit < size; bit += 64 {
			checked += int64(bits.OnesCount64(held[face].Words[bit/64*held[face].Stride] << max(bit+64-size, 0)))
		}
	}
	for _, attack := range c.casesFor(c.attacks, defenders) {
		var all []pairs
		for face, kings := range faces {
			next, fits := attack.play(army{defenders, kings}, c.Defender)
			if !fits {
				continue
			}
			if all == nil {
				all = c.pairing.of(attack, defenders, next.pieces)
			}
			if len(all) > 0 && !areAnswered(all, held[face], c.answer(next)) {
				return 0, false
			}
		}
	}
	return checked, true
}

func areAnswered(all []pairs, held, answered Row) bool {
	var unanswered uint64
	for _, p := range all {
		unanswered |= held.Words[int(p.before)*held.Stride] & p.mask &^ p.read(answered)
	}
	return unanswered == 0
}

// answer returns the row of the positions in which some pieces have a move to one in the sets, or take the last attacker.
func (c *rowChecker) answer(a army) Row {
	row, known := c.answered[a]
	if known {
		return Row{row, 1}
	}
	row = c.newRow(a.pieces)
	if _, listed := c.fitting[a.pieces]; !listed {
		c.fitting[a.pieces] = c.casesFor(c.replies, a.pieces)
	}
	for _, reply := range c.fitting[a.pieces] {
		next, fits := reply.play(a, c.Defender)
		if !fits {
			continue
		}
		left := c.pairing.attackers - reply.before.Foe.Count() + reply.after.Own.Count()
		held, inside := Row{[]uint64{1<<64 - 1}, 0}, true
		if left > 0 {
			held, inside = c.rows.Row(next.pieces, next.kings, left)
		}
		if inside {
			carryBack(c.pairing.of(reply, a.pieces, next.pieces), row, held)
		}
	}
	c.answered[a] = row
	return Row{row, 1}
}

func carryBack(all []pairs, before []uint64, after Row) {
	for _, p := range all {
		before[p.before] |= p.read(after)
	}
}

// casesFor returns the cases that fit a placement of the defender, and need no more attackers than there are.
func (c *rowChecker) casesFor(cases []turnCase, defenders checkers.Set) (fitting []*turnCase) {
	for i := range cases {
		if t := &cases[i]; defenders&t.touched == armyOf(t.before, c.Defender).pieces && armyOf(t.before, c.Defender^1).pieces.Count() <= c.pairing.attackers {
			fitting = append(fitting, t)
		}
	}
	return fitting
}

func (c *rowChecker) rowBits(defenders checkers.Set) int {
	return combin.Binomial(len(c.pairing.order)-defenders.Count(), c.pairing.attackers) << c.pairing.attackers
}

func (c *rowChecker) newRow(defenders checkers.Set) (row []uint64) {
	if last := len(c.spare) - 1; last >= 0 {
		row, c.spare = c.spare[last], c.spare[:last]
	}
	return append(row[:0], make([]uint64, (c.rowBits(defenders)+63)/64)...)
}

func (c *rowChecker) forget() {
	for _, row := range c.answered {
		c.spare = append(c.spare, row)
	}
	clear(c.answered)
	clear(c.fitting)
}
