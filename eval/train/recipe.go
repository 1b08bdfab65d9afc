package train

import (
	"cmp"
	"math"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/internal/evalfile"
	"github.com/cubist-engine/cubist/eval/internal/features"
	"github.com/cubist-engine/cubist/eval/internal/nnue"
	"github.com/cubist-engine/cubist/eval/internal/simd"
)

// This file is the recipe: what a fit does unless it is told otherwise. docs/internals/training.md has the matches behind it.

// The settings that a caller should start from, since zero is a value of its own for these.
const (
	DefaultLookahead   = 0.75
	DefaultResultShare = 0
	// DefaultEpochs is for a fit from nothing.
	DefaultEpochs = 10
	// DefaultLaterEpochs is for a fit from a file.
	DefaultLaterEpochs = 3
)

const (
	classicalRate = 0.01
	// firstRate is for a network from nothing.
	firstRate = 0.002

	// plentyPerWeight is the positions, for each weight, that can replace what a network has learnt before.
	plentyPerWeight = 32
	// supportPerWeight is the positions, for each weight, at which a wider network repays the time that it takes.
	supportPerWeight = 100
	// widestDefault bounds the width that is chosen without being asked for.
	widestDefault = 1024

	// maxWeightDecay keeps a fit to few games from erasing what earlier games taught.
	maxWeightDecay = 0.25

	// An anchored fit has this rate and weight decay at anchoredPerWeight positions for each weight.
	// With fewer it has a lower rate, and with more a weaker decay.
	anchoredRate, anchoredDecay, anchoredPerWeight = 0.0003, 0.6, 58
)

// gameRecipe is the choices that differ from game to game.
type gameRecipe struct {
	// scale is that of the built-in networks, which the search's margins are tuned to.
	scale int
	// laterRate is for a network that has learnt from other games, if it now has plenty.
	laterRate float64
	// The weight decay is decayFactor over the root of the positions for each weight, since more games need less of a prior.
	decayFactor float64
	// batchSize is about how many samples a step learns from.
	batchSize int
}

// The targets of Rubik's Checkers have the least noise, so a fit can trust them the most.
var gameRecipes = map[string]gameRecipe{
	engine.Cubic:  {scale: 230, laterRate: 0.0005, decayFactor: 1.8, batchSize: 8192},
	engine.Chess:  {scale: 120, laterRate: 0.0005, decayFactor: 1.8, batchSize: 8192},
	engine.Rubiks: {scale: 130, laterRate: 0.002, decayFactor: 0.25, batchSize: 2048},
}

// UsualScale returns the lead that a game's networks take to multiply the odds of winning by e.
func UsualScale(rules engine.Rules) int { return gameRecipes[rules.Variant].scale }

// Shape is the newest kind of network that a game has.
type Shape struct{ layout *features.Layout }

// NewestShape returns the shape for some rules.
func NewestShape(rules engine.Rules) (Shape, error) {
	layouts, err := evalfile.Layouts(rules)
	if err != nil {
		return Shape{}, err
	}
	return Shape{layouts[len(layouts)-1]}, nil
}

// Layout returns the name of its inputs.
func (s Shape) Layout() string { return s.layout.Name }

// CheckWidth refuses a width that it cannot have.
func (s Shape) CheckWidth(width int) error { return nnue.CheckWidth(s.layout, width) }

// Weights returns the number of input weights at a width. It counts one king bucket, since the buckets learn together.
func (s Shape) Weights(width int) int { return 64 * s.layout.Planes * width }

// WidthFor returns the greatest width that games with some number of positions support.
func (s Shape) WidthFor(positions int) int {
	step := nnue.WidthStep(s.layout)
	return min(max(positions/(supportPerWeight*s.Weights(step)), 1)*step, widestDefault)
}

// UsefulThreads returns the most threads that the fit of a network of some width keeps busy.
func UsefulThreads(width int) int { return width / simd.Columns }

// fillDefaults replaces the settings that are zero: by those of the fit's checkpoint, which it
// returns, if it has one, and otherwise by the recipe.
func (c *Config) fillDefaults(data *dataset, from *evalfile.File) (unfinished Settings, err error) {
	saved, err := c.Unfinished()
	if err != nil {
		return unfinished, err
	}
	if from != nil && from.Network != nil {
		c.fillFrom(shapeOf(from))
	}
	if saved == nil {
		return unfinished, c.fillByRecipe(data)
	}
	if err := saved.upgrade(data, from); err != nil {
		return unfinished, err
	}
	c.fillFrom(*saved)
	return *saved, nil
}

func shapeOf(file *evalfile.File) Settings {
	return Settings{Layout: file.Network.Layout, Width: file.Network.Width}
}

func (s *Settings) fillFrom(other Settings) {
	s.Layout, s.Width, s.Scale = cmp.Or(s.Layout, other.Layout), cmp.Or(s.Width, other.Width), cmp.Or(s.Scale, other.Scale)
	s.Rate, s.WeightDecay = cmp.Or(s.Rate, other.Rate), cmp.Or(s.WeightDecay, other.WeightDecay)
}

func (s *Settings) fillByRecipe(data *dataset) error {
	if s.Kind == eval.Classical {
		s.fillFrom(Settings{Rate: classicalRate, Scale: int(data.scales[data.rules])})
		return nil
	}
	shape, err := NewestShape(data.rules)
	if err != nil {
		return err
	}
	recipe := gameRecipes[data.rules.Variant]
	s.fillFrom(Settings{Layout: shape.Layout(), Width: shape.WidthFor(data.plies), Scale: recipe.scale})
	perWeight := float64(data.plies) / float64(shape.Weights(s.Width))
	rate, decay := firstRate, min(recipe.decayFactor/math.Sqrt(perWeight), maxWeightDecay)
	switch {
	case s.Anchored:
		plenty := math.Sqrt(perWeight / anchoredPerWeight)
		rate, decay = anchoredRate*min(plenty, 1), min(anchoredDecay/plenty, 1)
	case s.From != "":
		rate = recipe.laterRate * math.Sqrt(min(perWeight/plentyPerWeight, 1))
	}
	s.fillFrom(Settings{Rate: rate, WeightDecay: decay})
	return nil
}

// upgrade fills in what the first releases left out of a checkpoint's settings, with the defaults that they had.
func (s *Settings) upgrade(data *dataset, from *evalfile.File) error {
	s.fillFrom(Settings{Scale: int(data.scales[data.rules])})
	if s.Kind == eval.Classical {
		s.fillFrom(Settings{Rate: 0.01})
		return nil
	}
	if from != nil && from.Network != nil {
		s.fillFrom(shapeOf(from))
	}
	oldest, err := evalfile.Layout(data.rules, "")
	if err != nil {
		return err
	}
	s.fillFrom(Settings{Layout: oldest.Name, Width: 128, Rate: 0.002, WeightDecay: 0.03})
	return nil
}
