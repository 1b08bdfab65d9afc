package simd

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

// kernels are the forms of a kernel that this machine can run, by name.
type kernels struct {
	step     map[string]func(*Step) int64
	forward  map[string]func(*Pass) float32
	backward map[string]func(*Pass)
}

var available = kernels{
	step:     map[string]func(*Step) int64{Path(): (*Step).Run},
	forward:  map[string]func(*Pass) float32{Path(): (*Pass).Forward},
	backward: map[string]func(*Pass){Path(): (*Pass).Backward},
}

func fill[T any](count int, next func() T) []T {
	values := make([]T, count)
	for i := range values {
		values[i] = next()
	}
	return values
}

const rows = 40

func TestEveryStepIsBitIdentical(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		width := Tile * (1 + trial%5)
		within := func(limit int) func() int16 { return func() int16 { return int16(random.IntN(2*limit+1) - limit) } }
		want := Step{
			To: make([]int16, width), From: fill(width, within(400)), Weights: fill(rows*width, within(90)), Output: fill(width, within(MaxOutput)),
			Offsets: fill(3000, func() uint32 { return uint32(random.IntN(rows) * width) }),
			Changes: fill(trial%37, func() Change { return Change(random.IntN(6000)) }),
		}
		if trial < 10 { // the greatest dot products, of both signs
			want.From, want.Changes = fill(width, func() int16 { return 30000 }), nil
			want.Output = fill(width, func() int16 { return int16(MaxOutput * (1 - trial/5*2)) })
		}
		dot := want.RunPortable()
		for name, run := range available.step {
			got := want
			if got.To = make([]int16, width); run(&got) != dot || !slices.Equal(got.To, want.To) {
				t.Fatalf("%s differs at width %d with %d changes", name, width, len(want.Changes))
			}
		}

		other := want
		other.To, other.Offsets, other.Output = make([]int16, width), slices.Clone(want.Offsets), slices.Clone(want.Output)
		slices.Reverse(other.Offsets)
		slices.Reverse(other.Output)
		if trial >= 10 {
			other.From = fill(width, within(400))
		}
		dot += other.RunPortable()
		white, black := want, other
		white.To, black.To = make([]int16, width), make([]int16, width)
		if RunBoth(&white, &black) != dot || !slices.Equal(white.To, want.To) || !slices.Equal(black.To, other.To) {
			t.Fatalf("RunBoth differs at width %d with %d changes", width, len(want.Changes))
		}
	}
}

func TestDifferencesListEachChangedInputInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for trial := range 500 {
		planes := 1 + trial%maxPlanes
		before := fill(planes, func() bitboard.Set { return bitboard.Set(random.Uint64()) })
		after, want := slices.Clone(before), []Change{}
		for input := range 64 * planes {
			if random.IntN(500) < trial*trial/400 {
				after[input/64] ^= 1 << (input % 64)
				want = append(want, Change(2*input)+Change(before[input/64]>>(input%64)&1))
			}
		}
		for _, differences := range []func(_, _ []bitboard.Set, _ []Change) []Change{Differences, differencesPortable} {
			if got := differences(before, after, NewChanges(planes)); !slices.Equal(got, want) {
				t.Fatalf("%d planes: %v, not %v", planes, got, want)
			}
		}
	}
}

func randomPass(seed uint64, changes int, number func(*rand.Rand) float32) *Pass {
	random := rand.New(rand.NewPCG(seed, 4))
	numbers := func(count int) []float32 { return fill(count, func() float32 { return number(random) }) }
	row := func() *Row { return (*Row)(numbers(Columns)) }
	return &Pass{
		Sums: new(Pair), From: (*Pair)(numbers(2 * Columns)), Slopes: (*Pair)(numbers(2 * Columns)), Slope: 0.3,
		Weights: numbers(rows * Columns), Gradient: numbers(rows * Columns), Output: [2]*Row{row(), row()}, OutputGradient: [2]*Row{row(), row()},
		Changes: fill(changes, func() RowChange {
			return RowChange{[2]uint16{uint16(random.IntN(rows)), uint16(random.IntN(rows))}, float32(2*random.IntN(2) - 1)}
		}),
	}
}

func TestTrainingIsBitIdentical(t *testing.T) {
	for trial := range 100 {
		newPass := func() *Pass {
			return randomPass(uint64(trial), trial%30, func(r *rand.Rand) float32 { return r.Float32() - 0.45 })
		}
		want := newPass()
		dot := forwardPortable(want)
		backwardPortable(want)
		for name, forward := range available.forward {
			got := newPass()
			if forward(got) != dot {
				t.Fatalf("%s: forward differs", name)
			}
			if available.backward[name](got); !reflect.DeepEqual(got, want) {
				t.Fatalf("%s: the sums or the gradients differ", name)
			}
		}
		var sum, portableSum Row
		Add(&sum, want.Output[0], want.Output[1])
		if addPortable(&portableSum, want.Output[0], want.Output[1]); sum != portableSum {
			t.Fatal("Add differs")
		}
	}
}

func TestAdamIsBitIdentical(t *testing.T) {
	newAdam := func() *Adam {
		random := rand.New(rand.NewPCG(5, 6))
		signed := func() float32 { return float32(random.IntN(3)-1) * random.Float32() }
		const size = 203
		return &Adam{fill(size, signed), fill(size, signed), fill(size, signed), fill(size, random.Float32), 0.1, 0.1, 0.001, 1e-8, 0.99, 0.8}
	}
	got, want := newAdam(), newAdam()
	got.Run()
	want.runPortable(0)
	if !slices.Equal(slices.Concat(got.Weights, got.Gradient, got.Mean, got.Square), slices.Concat(want.Weights, want.Gradient, want.Mean, want.Square)) ||
		slices.Equal(got.Weights, newAdam().Weights) {
		t.Fatal("Adam differs, or does nothing")
	}
}

func TestBackwardIsTheSlopeOfForwardThroughAGame(t *testing.T) {
	p := randomPass(7, 0, func(r *rand.Rand) float32 { return r.Float32()/4 + 0.02 })
	game := [][]RowChange{{{[2]uint16{0, 1}, 1}, {[2]uint16{1, 2}, 1}}, {{[2]uint16{3, 0}, 1}}, {{[2]uint16{0, 1}, -1}}}
	sums := make([]Pair, len(game)+1)
	forward := func() (total float32) {
		for i, changes := range game {
			p.From, p.Sums, p.Changes = &sums[i], &sums[i+1], changes
			total += p.Forward()
		}
		return total
	}
	forward()
	clear(p.Gradient)
	p.Slope, p.Slopes, p.OutputGradient = 1, new(Pair), [2]*Row{{}, {}}
	for i, changes := range slices.Backward(game) {
		p.Sums, p.Changes = &sums[i+1], changes
		p.Backward()
	}
	for weight, slope := range map[*float32]float32{&p.Weights[3]: p.Gradient[3], &p.Weights[70]: p.Gradient[70], &p.Output[1][35]: p.OutputGradient[1][35]} {
		const step = 0.01
		*weight += step
		above := forward()
		*weight -= 2 * step
		measured := (above - forward()) / (2 * step)
		if *weight += step; measured < slope*0.99 || measured > slope*1.01 {
			t.Errorf("the slope is %v, and Backward gives %v", measured, slope)
		}
	}
}
