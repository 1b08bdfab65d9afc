package ratings

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// The model is Bradley and Terry's, with a draw as half a win: a lead of d in strength expects
// a score of 1/(1+exp(-d)). eloPerStrength turns strengths into logistic Elo.
const eloPerStrength = 400 / math.Ln10

func expectedScore(lead float64) float64 { return 1 / (1 + math.Exp(-lead)) }

// fit is a pool's strengths, with the derivatives of the log-likelihood there.
type fit struct {
	*pool
	strengths []float64
	// gradient is each player's points less those expected.
	gradient []float64
	// The negated Hessian is the Laplacian of the pairings with these weights. It has this diagonal.
	weights, diagonal []float64
}

// maximizeLikelihood uses Newton's method. The strengths have a mean of zero.
func maximizeLikelihood(p *pool) *fit {
	const maxSteps, settled = 200, 1e-7
	n := len(p.members)
	f := &fit{p, make([]float64, n), make([]float64, n), make([]float64, len(p.pairings)), make([]float64, n)}
	f.differentiate()
	for range maxSteps {
		step, largest := f.newtonStep(), 0.0
		for _, p := range f.pairings {
			largest = max(largest, math.Abs(step[p.first]-step[p.second]))
		}
		// A weight changes by at most exp(d) when its lead does by d, so a step that changes no lead by more than 1 always gains.
		floats.AddScaled(f.strengths, 1/max(largest, 1), step)
		f.differentiate()
		if largest < settled {
			break
		}
	}
	floats.AddConst(-stat.Mean(f.strengths, nil), f.strengths)
	return f
}

func (f *fit) expected(p pairing) float64 {
	return expectedScore(f.strengths[p.first] - f.strengths[p.second])
}

func (f *fit) differentiate() {
	clear(f.gradient)
	clear(f.diagonal)
	for i, p := range f.pairings {
		games, expected := float64(p.Games()), f.expected(p)
		surplus, weight := p.Points()-games*expected, games*expected*(1-expected)
		f.gradient[p.first], f.gradient[p.second] = f.gradient[p.first]+surplus, f.gradient[p.second]-surplus
		f.diagonal[p.first], f.diagonal[p.second] = f.diagonal[p.first]+weight, f.diagonal[p.second]+weight
		f.weights[i] = weight
	}
}

// newtonStep solves Laplacian * step = gradient by conjugate gradients, preconditioned by the
// diagonal. That needs only the pairings, and no matrix of all players against all.
func (f *fit) newtonStep() []float64 {
	n := len(f.members)
	step := make([]float64, n)
	residual := slices.Clone(f.gradient)
	scaled := make([]float64, n)
	product := make([]float64, n)
	direction := slices.Clone(floats.DivTo(scaled, residual, f.diagonal))
	size := floats.Dot(residual, scaled)
	// Below the floor is rounding error, which no step can remove, since the Laplacian is singular.
	const reduction, floor = 1e-10, 1e-18
	for i, enough := 0, max(size*reduction, floor); i < 2*n && size > enough; i++ {
		clear(product)
		for j, p := range f.pairings {
			flow := f.weights[j] * (direction[p.first] - direction[p.second])
			product[p.first], product[p.second] = product[p.first]+flow, product[p.second]-flow
		}
		length := size / floats.Dot(direction, product)
		floats.AddScaled(step, length, direction)
		floats.AddScaled(residual, -length, product)
		next := floats.Dot(residual, floats.DivTo(scaled, residual, f.diagonal))
		floats.AddScaledTo(direction, scaled, next/size, direction)
		size = next
	}
	return step
}

// dispersion is the variance of the results as a share of what it would be with no draws. It
// is measured from the residuals, and one decisive game more keeps it above zero.
func (f *fit) dispersion() float64 {
	squares, games := 0.25, 0
	for _, p := range f.pairings {
		e := f.expected(p)
		squares += float64(p.Wins)*(1-e)*(1-e) + float64(p.Draws)*(0.5-e)*(0.5-e) + float64(p.Losses)*e*e
		games += p.Games()
	}
	freedom := games - (len(f.members) - 1)
	if freedom == 0 {
		return 1
	}
	return min(squares/(floats.Sum(f.weights)+0.25)*float64(games)/float64(freedom), 1)
}

// maxExactPool is the largest pool whose whole covariance is worked out, which takes cubic time.
const maxExactPool = 1000

// margins returns half the width of each strength's 95% interval, relative to an anchor, or to
// the mean if that is negative. If they are not exact, they take the opponents' as known.
func (f *fit) margins(anchor int) (margins []float64, exact bool) {
	n := len(f.members)
	covariance := func(i, j int) float64 {
		if i != j {
			return 0
		}
		return 1 / f.diagonal[i]
	}
	if inverse := f.invertLaplacian(); inverse != nil {
		covariance, exact = func(i, j int) float64 { return inverse.At(i, j) - 1/float64(n) }, true
	}
	scale := distuv.UnitNormal.Quantile(0.975) * math.Sqrt(f.dispersion())
	for i := range n {
		variance := covariance(i, i)
		if anchor >= 0 {
			variance += covariance(anchor, anchor) - 2*covariance(i, anchor)
		}
		margins = append(margins, scale*math.Sqrt(max(variance, 0)))
	}
	return margins, exact
}

// invertLaplacian returns its pseudo-inverse with 1/n added to each entry, or nil if the pool is too large.
func (f *fit) invertLaplacian() *mat.SymDense {
	n := len(f.members)
	if n > maxExactPool {
		return nil
	}
	m := mat.NewSymDense(n, slices.Repeat([]float64{1 / float64(n)}, n*n))
	for i, d := range f.diagonal {
		m.SetSym(i, i, m.At(i, i)+d)
	}
	for i, p := range f.pairings {
		m.SetSym(p.first, p.second, m.At(p.first, p.second)-f.weights[i])
	}
	var cholesky mat.Cholesky
	if !cholesky.Factorize(m) || cholesky.InverseTo(m) != nil {
		return nil
	}
	return m
}
