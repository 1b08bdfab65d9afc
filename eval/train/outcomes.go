package train

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/optimize"

	"github.com/cubist-engine/cubist/eval/internal/evalfile"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/internal/board/game"
)

const (
	binWidth = 8
	// maxLead leaves out the great leads, whose games are mostly adjudicated.
	maxLead = 1000
	// materialSteps divide the way from no material to all of it.
	materialSteps = 12
)

// outcomes counts, by the material and by a side's lead, the half points that the side went on to get.
type outcomes [materialSteps + 1][maxLead/binWidth + 1][3]float64

// add counts the positions of some games, and checks their moves.
func (o *outcomes) add(batch *traindata.Batch) error {
	replayer := traindata.Replayer{Rules: batch.Recipe.Rules}
	material := evalfile.VariantOf(batch.Recipe.Rules.Variant).Material
	for i := range batch.Games {
		g := &batch.Games[i]
		if _, err := replayer.Play(g.FEN, g.Moves, func(ply int, board game.Board, _ game.Move) {
			score, halves := int(g.Scores[ply]), halvesFor(g, board.Facts().Side)
			if score < 0 {
				score, halves = -score, 2-halves
			}
			if score < maxLead {
				o[int(math.Round(material(board)*materialSteps))][(score+binWidth/2)/binWidth][halves]++
			}
		}); err != nil {
			return fmt.Errorf("game %d: %w", i+1, err)
		}
	}
	return nil
}

func (o *outcomes) merge(more *outcomes) {
	for step := range more {
		for bin := range more[step] {
			for halves, count := range more[step][bin] {
				o[step][bin][halves] += count
			}
		}
	}
}

// halvesFor returns a side's half points. White is even, and Black odd.
func halvesFor(g *traindata.Game, side uint8) int {
	if side%2 == 1 {
		return 2 - int(g.WhiteHalfPoints)
	}
	return int(g.WhiteHalfPoints)
}

// cost adds up what the positions cost, given what one costs for each of its three results.
func (o *outcomes) cost(each func(material, lead float64) [3]float64) (sum float64) {
	for step := range o {
		for bin, counts := range o[step] {
			if counts != [3]float64{} {
				costs := each(float64(step)/materialSteps, float64(bin*binWidth))
				sum += floats.Dot(counts[:], costs[:])
			}
		}
	}
	return sum
}

// minimise returns the numbers that have the least cost. It starts from zeros, which stand if there is no data.
func minimise(count int, cost func([]float64) float64) []float64 {
	x := make([]float64, count)
	if result, _ := optimize.Minimize(optimize.Problem{Func: cost}, x, nil, &optimize.NelderMead{SimplexSize: 0.2}); result != nil {
		return result.X
	}
	return x
}

// centipawns turns any number into one from 1 to 10,000.
func centipawns(x float64) float64 { return math.Pow(10000, evalfile.Logistic(x)) }

// scale returns the lead that multiplies a side's odds by e, with a draw as half a win.
func (o *outcomes) scale() float64 {
	best := minimise(1, func(x []float64) float64 {
		scale := centipawns(x[0])
		return o.cost(func(_, lead float64) [3]float64 {
			expected := evalfile.Logistic(lead / scale)
			return [3]float64{expected * expected, (expected - 0.5) * (expected - 0.5), (1 - expected) * (1 - expected)}
		})
	})
	return math.Round(centipawns(best[0]))
}

// slopeCost, times a slope's square, is added to a curve's cost. It is what some hundreds of
// positions weigh, so a few games, whose positions are much alike, give only gentle slopes.
const slopeCost = 20

// curve returns the likeliest curve of wins, draws and losses.
func (o *outcomes) curve() evalfile.Curve {
	curveOf := func(x []float64) evalfile.Curve {
		return evalfile.Curve{
			Margin: centipawns(x[0]), Spread: centipawns(x[1]),
			MarginSlope: evalfile.MaxSlope * math.Tanh(x[2]), SpreadSlope: evalfile.MaxSlope * math.Tanh(x[3]),
		}
	}
	surprise := func(chance float64) float64 { return -math.Log(max(chance, 1e-9)) }
	c := curveOf(minimise(4, func(x []float64) float64 {
		c := curveOf(x)
		return slopeCost*(c.MarginSlope*c.MarginSlope+c.SpreadSlope*c.SpreadSlope) + o.cost(func(material, lead float64) [3]float64 {
			win, loss := c.At(material).Chances(lead)
			return [3]float64{surprise(loss), surprise(1 - win - loss), surprise(win)}
		})
	}))
	return evalfile.Curve{
		Margin: math.Round(c.Margin), Spread: math.Round(c.Spread), MarginSlope: scalar.Round(c.MarginSlope, 2), SpreadSlope: scalar.Round(c.SpreadSlope, 2),
	}
}
