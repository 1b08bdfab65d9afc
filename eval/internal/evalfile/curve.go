package evalfile

import "math"

// Curve says what a score promises, as measured in self-play. A side wins half
// its games when it leads by Margin centipawns, and each Spread more multiplies
// its odds of winning by e.
type Curve struct {
	Margin float64 `json:"margin"`
	Spread float64 `json:"spread"`
	// Those two hold at UsualMaterial. The slopes are how much their logarithms grow from no material to all of it.
	MarginSlope float64 `json:"margin_slope,omitempty"`
	SpreadSlope float64 `json:"spread_slope,omitempty"`
	// Normalised has a network's scores shown so that Margin is one pawn.
	Normalised bool `json:"normalised,omitempty"`
}

// UsualMaterial is the share of the material, as [Variant.Material] gives it, that is left in a middlegame.
const UsualMaterial = 2.0 / 3

// MaxSlope bounds a curve's slopes on either side.
const MaxSlope = 4

func (c Curve) isValid() bool {
	return c.Margin >= 0 && c.Spread > 0 && (c.Margin >= 1 || !c.Normalised) && max(math.Abs(c.MarginSlope), math.Abs(c.SpreadSlope)) <= MaxSlope
}

// At returns the curve for positions with some share of the material. It is no longer normalised, and has no slopes.
func (c Curve) At(material float64) Curve {
	more := material - UsualMaterial
	return Curve{Margin: c.Margin * math.Exp(c.MarginSlope*more), Spread: c.Spread * math.Exp(c.SpreadSlope*more)}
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
	pawn := c.Pawn()
	c.Margin, c.Spread = c.Margin*100/pawn, c.Spread*100/pawn
	return c
}

// Chances returns the shares of games that are won and lost from a score, with the usual material.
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
