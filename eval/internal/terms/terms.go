// Package terms is the arithmetic that the hand-written evaluations share: each
// is a sum of weights times counts, blended between the middlegame and the
// endgame. Keeping them linear lets one trace both explain and fit them.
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

// Use is one application of a weight.
type Use struct {
	Weight *Weight
	Side   uint8
	Count  int
}

// Trace is an evaluation taken apart. White's score is the blend of White's uses
// less Black's, times Scale over Full.
type Trace struct {
	Uses         []Use
	Phase, Scale int
}

// Tally adds up one side's weights, and records them if it has a Trace.
type Tally struct {
	Sum   Weight
	Side  uint8
	Trace *Trace
}

// Add applies a weight once.
func (t *Tally) Add(w *Weight) { t.AddTimes(w, 1) }

// AddTimes applies a weight a number of times.
func (t *Tally) AddTimes(w *Weight, count int) {
	t.Sum += *w * Weight(count)
	if t.Trace != nil {
		t.Trace.Uses = append(t.Trace.Uses, Use{w, t.Side, count})
	}
}

// Named is a weight with its place in a table.
type Named struct {
	Weight *Weight
	// Group and Field are the names of the struct fields that hold it.
	Group, Field string
}

// List returns every weight of a table, in order. A table is a pointer to a
// struct of groups; a group is a struct of weights and arrays of them.
func List(table any) []Named {
	var list []Named
	var walk func(v reflect.Value, group, field string)
	walk = func(v reflect.Value, group, field string) {
		if w, ok := v.Addr().Interface().(*Weight); ok {
			list = append(list, Named{w, group, field})
			return
		}
		for i := range v.Len() {
			walk(v.Index(i), group, field)
		}
	}
	for group, fields := range reflect.ValueOf(table).Elem().Fields() {
		for field, value := range fields.Fields() {
			walk(value, group.Name, field.Name)
		}
	}
	return list
}
