// Package terms is the arithmetic that the hand-written evaluations share: each
// is a sum of weights times counts, blended between the middlegame and the
// endgame. Being linear, they can be explained and fitted from outside.
package terms

import "reflect"

// Weight is a middlegame and an endgame value in centipawns, packed so that one
// addition adds both.
type Weight int64

// W makes a weight.
func W(mid, end int) Weight { return Weight(end)<<32 + Weight(mid) }

// Mid returns the middlegame value.
func (w Weight) Mid() int { return int(int32(w)) }

// End returns the endgame value.
func (w Weight) End() int { return int((w + 1<<31) >> 32) }

// Full is the phase of the opening, and the scale of a position that is not drawish.
const Full = 64

// Blend returns the value at a phase from 0, the endgame, to Full.
func (w Weight) Blend(phase int) int { return (w.Mid()*phase + w.End()*(Full-phase)) / Full }

// Times returns the weight applied a number of times.
func (w Weight) Times(count int) Weight { return w * Weight(count) }

// Parts is an evaluation before its last steps. Each side's sum is linear in the
// weights, and nothing else depends on them, so the share of any weight can be
// found by zeroing the others.
type Parts struct {
	Sums         [2]Weight
	Phase, Scale int
}

// Blended returns White's score before it is scaled.
func (p *Parts) Blended() int { return (p.Sums[0] - p.Sums[1]).Blend(p.Phase) }

// Score returns the score for a side.
func (p *Parts) Score(side uint8) int { return p.Blended() * p.Scale / Full * (1 - 2*int(side)) }

// Named is a weight with its place in a table.
type Named struct {
	Weight *Weight
	// Group is the name of the table's field that holds it.
	Group string
}

// List returns every weight of a table, in order. A table is a pointer to a
// struct of groups; a group is a struct of weights and arrays of them.
func List(table any) []Named {
	var list []Named
	var walk func(v reflect.Value, group string)
	walk = func(v reflect.Value, group string) {
		if w, ok := v.Addr().Interface().(*Weight); ok {
			list = append(list, Named{w, group})
			return
		}
		for i := range v.Len() {
			walk(v.Index(i), group)
		}
	}
	for group, fields := range reflect.ValueOf(table).Elem().Fields() {
		for _, value := range fields.Fields() {
			walk(value, group.Name)
		}
	}
	return list
}
