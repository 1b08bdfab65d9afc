package train

import (
	"math"
	"testing"

	"github.com/cubist-engine/cubist/eval/internal/evalfile"
)

func TestACurveIsFoundAgainFromTheResultsThatItPromises(t *testing.T) {
	want := evalfile.Curve{Margin: 120, Spread: 45, MarginSlope: -0.6, SpreadSlope: 0.9}
	var o outcomes
	for step := range o {
		for bin := range o[step] {
			const positions = 10000
			win, loss := want.At(float64(step) / materialSteps).Chances(float64(bin * binWidth))
			o[step][bin] = [3]float64{positions * loss, positions * (1 - win - loss), positions * win}
		}
	}
	if got := o.curve(); got != want {
		t.Errorf("%+v, want %+v", got, want)
	}
	if ending := want.At(1.0 / 6); math.Abs(ending.Margin-162) > 0.5 || math.Abs(ending.Spread-28.7) > 0.05 {
		t.Errorf("with a sixth of the material the curve is %+v", ending)
	}
}
