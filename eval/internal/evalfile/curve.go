package evalfile

import "math"

// Curve says what a score promises, as measured in self-play. A side wins half
// its games when it leads by Margin centipawns, and each Spread more multiplies
// its odds of winning by e.
type Curve struct {
	Margin float64 `json:"margin"`
	Spread float64 `json:"spread"`
	// Normalised has a network's scores shown so that Margin is one pawn.
	Normalised bool `json:"normalised,omitempty"`
}

func (c Curve) isValid() bool {
	return c.Margin >= 0 && c.Spread > 0 && (c.Margin >= 1 || !c.Normalised)
}

// Pawn returns the score that is shown as 100 centipawns.
func (c Curve) Pawn() float64 {
	if c.Normalised {
		return c.Margin
	}
	return 100
}

// Shown returns the curve for scores as they are shown.
func (c Curve) Shown() Curve {
	return Curve{Margin: c.Margin * 100 / c.Pawn(), Spread: c.Spread * 100 / c.Pawn()}
}

// Chances returns the shares of games that are won and lost from a score.
func (c Curve) Chances(score float64) (win, loss float64) {
	return Logistic((score - c.Margin) / c.Spread), Logistic((-score - c.Margin) / c.Spread)
}

// Steepness returns the share of the point that a centipawn is worth in a level position.
func (c Curve) Steepness() float64 {
	win, loss := c.Chances(1)
	return (win - loss) / 2
}

// Logistic turns a logarithm of odds into a probability.
func Logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
