package train

import "github.com/cubist-engine/cubist/eval/internal/simd"

// Weight decay assumes that a weight is zero until the games show otherwise. For a man on a square, it is a better guess
// that its weights are like those of the squares around it. So where a layout names such neighbours, their rows
// decay little, and are drawn toward each other instead.

// The strengths of these pulls are multiples of the weight decay.
const (
	// neighbouredDecay is that of the rows that have neighbours, and of the output weights.
	neighbouredDecay = 0.15
	// smoothing draws neighbours together. bucketSmoothing does so in what a king bucket adds, which has fewer games to learn from.
	smoothing, bucketSmoothing = 0.6, 2.4
)

const (
	// priorSteps is how many steps' worth of the pulls are made at once, so that they take little time.
	priorSteps = 8
	// maxPull keeps any rate from taking two weights past each other.
	maxPull = 0.25
)

// prior is the pulls on a tile's rows that Adam's own decay leaves to be made.
type prior struct {
	pairs []rowPair
	// alone is the rows that have no neighbour.
	alone []int
}

type rowPair struct {
	a, b     int
	strength float32
}

func (m *nnueModel) newPrior() (p prior) {
	if m.layout.Neighbours == nil {
		return p
	}
	isPaired := make([]bool, m.layout.Rows)
	for _, pair := range m.layout.Neighbours(m.layout) {
		a, b := pair[0], pair[1]
		isPaired[a], isPaired[b] = true, true
		if m.factors[a] == 0 {
			p.pairs = append(p.pairs, rowPair{a, b, smoothing})
			continue
		}
		p.pairs = append(p.pairs, rowPair{a, b, bucketSmoothing})
		if m.baseRow(a) == a {
			p.pairs = append(p.pairs, rowPair{m.factors[a], m.factors[b], smoothing})
		}
	}
	for number, paired := range isPaired {
		if !paired {
			p.alone = append(p.alone, number)
		}
	}
	return p
}

// commonDecay returns the share of the weight decay that Adam applies to every weight.
func (p *prior) commonDecay() float32 {
	if p.pairs == nil {
		return 1
	}
	return neighbouredDecay
}

// apply makes priorSteps steps' worth of pulls on a tile. Decay is the share that the full weight decay takes in one step.
// The conversions keep the compiler from fusing a multiplication with an addition, which would round differently.
func (p *prior) apply(weights []float32, decay float32) {
	for _, pair := range p.pairs {
		a, b, pull := row(weights, pair.a), row(weights, pair.b), min(priorSteps*decay*pair.strength, maxPull)
		for i := range simd.Columns {
			step := float32((a[i] - b[i]) * pull)
			a[i], b[i] = a[i]-step, b[i]+step
		}
	}
	keep := 1 - min(priorSteps*decay*(1-neighbouredDecay), maxPull)
	for _, number := range p.alone {
		weights := row(weights, number)
		for i := range weights {
			weights[i] *= keep
		}
	}
}
