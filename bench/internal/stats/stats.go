// Package stats turns the results of game pairs into Elo, and tests whether one
// engine is stronger than another.
//
// Two games from one opening are not independent, so the unit is the pair, which
// scores 0, 1/2, 1, 3/2 or 2: the pentanomial model.
package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Pentanomial counts the pairs by the half points that the first engine took from them.
type Pentanomial [5]int

// pairScores has the score per game of each of the five results of a pair.
var pairScores = []float64{0, 0.25, 0.5, 0.75, 1}

// Count returns the number of pairs.
func (p Pentanomial) Count() int { return p[0] + p[1] + p[2] + p[3] + p[4] }

func (p Pentanomial) weights(minCount float64) []float64 {
	weights := make([]float64, len(p))
	for i, count := range p {
		weights[i] = max(float64(count), minCount)
	}
	return weights
}

func elo(score float64) float64 { return 400 * math.Log10(score/(1-score)) }

// ExpectedScore returns the score that a difference in Elo predicts.
func ExpectedScore(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

// Estimate is a difference in Elo. A field that the results cannot bound is not finite.
type Estimate struct {
	Elo float64
	// Margin is half the width of the 95% interval.
	Margin float64
	// LOS is the likelihood of superiority: that the first engine is the stronger.
	LOS float64
}

// Estimate returns the first engine's lead.
func (p Pentanomial) Estimate() Estimate { return p.EstimateAt(stat.Mean(pairScores, p.weights(0))) }

// EstimateAt returns the lead for a mean score that also counts the games outside
// finished pairs. The pairs give only the variance.
func (p Pentanomial) EstimateAt(mean float64) Estimate {
	n := float64(p.Count())
	if slices.Max(p[:]) == p.Count() {
		// Pairs that all ended alike measure no variance, which is not to say that
		// there is none. A sign test still gives the likelihood of superiority.
		e := Estimate{elo(mean), math.NaN(), math.NaN()}
		if p[2] != p.Count() && mean != 0.5 {
			e.LOS = distuv.UnitNormal.CDF(math.Copysign(math.Sqrt(n), mean-0.5))
		}
		return e
	}
	standardError := math.Sqrt(stat.PopVariance(pairScores, p.weights(0)) / n)
	halfWidth := distuv.UnitNormal.Quantile(0.975) * standardError
	return Estimate{elo(mean), (elo(mean+halfWidth) - elo(mean-halfWidth)) / 2, distuv.UnitNormal.CDF((mean - 0.5) / standardError)}
}

// SPRT is the sequential test of H0, that the lead is Elo0, against H1, that it
// is Elo1. Alpha is the chance of wrongly accepting H1, and Beta of wrongly accepting H0.
type SPRT struct{ Elo0, Elo1, Alpha, Beta float64 }

// Bounds returns the log-likelihood ratios at which H0 and H1 are accepted.
func (t SPRT) Bounds() (lower, upper float64) {
	return math.Log(t.Beta / (1 - t.Alpha)), math.Log((1 - t.Beta) / t.Alpha)
}

// pseudoCount is the count given to a kind of pair that has not occurred, so that
// no hypothesis is impossible.
const pseudoCount = 1e-3

// LLR returns the generalised log-likelihood ratio: under each hypothesis it
// takes the likeliest distribution that has that hypothesis's mean.
func (t SPRT) LLR(p Pentanomial) float64 {
	if p.Count() == 0 {
		return 0
	}
	weights := p.weights(pseudoCount)
	return logLikelihood(weights, ExpectedScore(t.Elo1)) - logLikelihood(weights, ExpectedScore(t.Elo0))
}

// logLikelihood returns the maximum log-likelihood of the counts under a given mean score.
func logLikelihood(weights []float64, mean float64) float64 {
	offsets := slices.Clone(pairScores)
	floats.AddConst(-mean, offsets)
	return logLikelihoodOf(weights, likeliest(weights, offsets))
}

func logLikelihoodOf(weights, probabilities []float64) float64 {
	return -stat.CrossEntropy(weights, probabilities)
}

// likeliest returns the distribution that best fits the counts, of those under which some
// values, of both signs, have a mean of zero. It divides each observed frequency by
// 1 + lambda*value. The Lagrange multiplier lambda is found by bisection.
func likeliest(weights, values []float64) []float64 {
	low, high := -1/slices.Max(values), -1/slices.Min(values)
	const bisections = 50
	for range bisections {
		lambda, slope := (low+high)/2, 0.0
		for i, w := range weights {
			slope += w * values[i] / (1 + lambda*values[i])
		}
		if slope > 0 {
			low = lambda
		} else {
			high = lambda
		}
	}
	probabilities := make([]float64, len(weights))
	total := floats.Sum(weights)
	for i, w := range weights {
		probabilities[i] = w / total / (1 + (low+high)/2*values[i])
	}
	return probabilities
}

// Verdict returns "H0" or "H1" if a ratio accepts one, and otherwise "".
func (t SPRT) Verdict(llr float64) string {
	switch lower, upper := t.Bounds(); {
	case llr <= lower:
		return "H0"
	case llr >= upper:
		return "H1"
	}
	return ""
}
