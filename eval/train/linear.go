package train

import (
	"math"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/internal/evalfile"
	"github.com/cubist-engine/cubist/eval/internal/terms"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// linearModel is a classical evaluation's weights, in pawns: for each its
// middlegame and its endgame value.
type linearModel struct {
	adam
	rules engine.Rules
	start terms.Linear
	from  *evalfile.File
	first []float32
	// fixed has the places of those that keep their defaults.
	fixed []int
	// oddsPerPawn turns a score into a logarithm of odds.
	oddsPerPawn float32
}

// regularisation, times the rate, is how much of the way back to its start a step
// takes each weight. It keeps those that few positions use from drifting.
const regularisation = 0.05

func newLinearModel(rules engine.Rules, from *evalfile.File, scale float64) *linearModel {
	l := &linearModel{rules: rules, from: from, oddsPerPawn: float32(100 / scale)}
	l.start = l.newStart()
	defaults := terms.List(l.newDefault().Weights())
	for i, named := range terms.List(l.start.Weights()) {
		if named.Fixed {
			named, l.fixed = defaults[i], append(l.fixed, 2*i, 2*i+1)
		}
		l.first = append(l.first, float32(named.Weight.Mid())/100, float32(named.Weight.End())/100)
	}
	l.adam = newAdam(len(l.first))
	copy(l.weights, l.first)
	return l
}

func (l *linearModel) newDefault() terms.Linear {
	return evalfile.VariantOf(l.rules.Variant).Classical()
}

func (l *linearModel) newStart() terms.Linear {
	if l.from != nil {
		return l.from.NewLinear()
	}
	return l.newDefault()
}

func (*linearModel) place(i int) int { return i }

func (*linearModel) loaded() {}

func (l *linearModel) file() *evalfile.File {
	values := terms.Values{}
	centipawns := func(i int) int16 { return int16(math.Round(100 * float64(l.weights[i]))) }
	for i, named := range terms.List(l.start.Weights()) {
		values[named.Name] = append(values[named.Name], [2]int16{centipawns(2 * i), centipawns(2*i + 1)})
	}
	return &evalfile.File{Weights: values}
}

// perProbe is the number of weights whose counts one evaluation can find, a byte each.
const perProbe = 8

// newEncoder gives pairs of a weight's number and how often it counts for the
// side to move. The tags are the phase and the scale.
//
// The evaluation is linear, so it need not be written twice: with one weight set
// to 1, the next to 256 and so on, and the rest to 0, the bytes of its sum are their counts.
func (l *linearModel) newEncoder() encoder {
	start := l.newStart()
	probes := make([]terms.Linear, (len(l.weights)/2+perProbe-1)/perProbe)
	for p := range probes {
		probes[p] = l.newDefault()
		for i, named := range terms.List(probes[p].Weights()) {
			*named.Weight = 0
			if i/perProbe == p {
				*named.Weight = 1 << (8 * (i % perProbe))
			}
		}
	}
	return func(board game.Board, words []uint16, _ bool) ([]uint16, tags) {
		side := board.Facts().Side
		for p, probe := range probes {
			parts := probe.Parts(board)
			for i, counts := p*perProbe, parts.Sums[side]-parts.Sums[side^1]; counts != 0; i++ {
				count := int8(counts)
				counts = (counts - terms.Weight(count)) >> 8
				if count != 0 {
					words = append(words, uint16(i), uint16(count))
				}
			}
		}
		parts := start.Parts(board)
		return words, tags{uint8(parts.Phase), uint8(parts.Scale)}
	}
}

// shares returns what a pawn of middlegame value, and of endgame value, adds to the prediction.
func (l *linearModel) shares(t tags) (mid, end float32) {
	whole := l.oddsPerPawn * float32(t[1]) / terms.Full
	mid = whole * float32(t[0]) / terms.Full
	return mid, whole - mid
}

func (l *linearModel) forward(b *batch) {
	b.parallel(len(b.samples), func(from, to int) {
		for i, s := range b.samples[from:to] {
			var mid, end float32
			for j := 0; j < len(s.words); j += 2 {
				at, count := 2*int(s.words[j]), float32(int16(s.words[j+1]))
				mid, end = mid+count*l.weights[at], end+count*l.weights[at+1]
			}
			midShare, endShare := l.shares(s.tags)
			b.logits[from+i] = mid*midShare + end*endShare
		}
	})
}

func (l *linearModel) backward(b *batch) {
	for i, s := range b.samples {
		mid, end := l.shares(s.tags)
		for j := 0; j < len(s.words); j += 2 {
			at := 2 * int(s.words[j])
			slope := b.slopes[i] * float32(int16(s.words[j+1]))
			l.gradient[at] += slope * mid
			l.gradient[at+1] += slope * end
		}
	}
	l.update(0, len(l.weights), 0, math.MaxFloat32)
	for i, first := range l.first {
		l.weights[i] += l.rate * regularisation * (first - l.weights[i])
	}
	for _, i := range l.fixed {
		l.weights[i] = l.first[i]
	}
}
