package referee

import (
	"fmt"
	"slices"
	"time"

	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/engine"
)

// Conditions are the rules, time controls and adjudication of every game of a match.
type Conditions struct {
	Rules engine.Rules `json:"rules"`
	// Controls has each engine's time control. A saved match leaves it out, since its engines have them.
	Controls     []player.Control `json:"controls,omitempty"`
	Adjudication Adjudication     `json:"adjudication"`
	// Margin is how far a move may overstep its time.
	Margin time.Duration `json:"margin"`
	// Timeout is how long an engine may take to get ready, or to move with no clock.
	Timeout time.Duration `json:"timeout"`
	// Tablebases end a game once they know its result. They are opened on each machine.
	Tablebases Tablebases `json:"-"`
}

// Pairing is one game to be played.
type Pairing struct {
	*Conditions
	// Name is for the log.
	Name    string
	Opening Opening
	// Sides has the numbers of White's engine and of Black's.
	Sides [2]int
}

// Pair returns a game between two of the engines.
func (c *Conditions) Pair(opening Opening, white, black int) *Pairing {
	return &Pairing{Conditions: c, Opening: opening, Sides: [2]int{white, black}}
}

func (p *Pairing) control(side engine.Color) player.Control { return p.Controls[p.Sides[side]] }

// IsTimed reports whether the games depend on a machine's speed.
func (c *Conditions) IsTimed() bool {
	return slices.ContainsFunc(c.Controls, func(control player.Control) bool { return control.Base > 0 || control.MoveTime > 0 })
}

// maxScale is how many times slower or faster than the coordinator a worker may be.
const maxScale = 10

// Scaled returns a copy with the time controls multiplied by scale, for a machine that is that many times slower.
func (c Conditions) Scaled(scale float64) (*Conditions, error) {
	if !(scale >= 1.0/maxScale && scale <= maxScale) {
		return nil, fmt.Errorf("clocks cannot be scaled by %.3g: the limit is %d times either way", scale, maxScale)
	}
	c.Controls = slices.Clone(c.Controls)
	for i := range c.Controls {
		control := &c.Controls[i]
		for _, d := range []*time.Duration{&control.Base, &control.Increment, &control.MoveTime} {
			if *d > 0 && scale != 1 {
				*d = max(time.Duration(float64(*d)*scale).Round(time.Millisecond), time.Millisecond)
			}
		}
	}
	return &c, nil
}
