package train

import (
	"math"
	"testing"

	"github.com/cubist-engine/cubist/eval/traindata"
)

func TestTargetsLookAheadToTheLastScoreWhateverTheResult(t *testing.T) {
	// On this scale, a score of 100 expects three quarters of the point.
	scale := 100 / math.Log(3)
	for name, c := range map[string]struct {
		resultShare     float64
		whiteHalfPoints uint8
		want            [2]float64
	}{
		"an adjudicated win":    {0, 2, [2]float64{0.625, 0.25}},
		"an adjudicated draw":   {0, 1, [2]float64{0.625, 0.25}},
		"a share of the result": {0.5, 2, [2]float64{0.8125, 0.125}},
	} {
		config := Config{Settings: Settings{Lookahead: 0.5, ResultShare: c.resultShare}}
		got := config.targets(nil, &traindata.Game{Scores: []int16{0, -100}, WhiteHalfPoints: c.whiteHalfPoints}, 0, scale)
		if math.Abs(got[0]-c.want[0]) > 1e-9 || math.Abs(got[1]-c.want[1]) > 1e-9 {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}
