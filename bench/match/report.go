package match

import (
	"math"

	"github.com/cubist-engine/cubist/bench/internal/stats"
)

// Report is how a match stands.
type Report struct {
	Variant string `json:"variant"`
	Seed    uint64 `json:"seed"`
	// Games counts those finished, out of Planned.
	Games   int `json:"games"`
	Planned int `json:"planned"`
	// RepeatedPairs counts the pairs of games that were copies of earlier ones, and are left out of the statistics.
	// OnlyRepeats is set if the match stopped because it could play no others.
	RepeatedPairs int  `json:"repeated_pairs,omitempty"`
	OnlyRepeats   bool `json:"only_repeats,omitempty"`
	// Pairings has each engine's score against each that it meets. Standings has
	// each one's against the field, best first.
	Pairings  []Score `json:"pairings"`
	Standings []Score `json:"standings"`
	// Reference names the first engine of a gauntlet of three or more. The others
	// meet only it, so the standings give Elo relative to it, and its own is 0.
	Reference string      `json:"reference,omitempty"`
	SPRT      *SPRTStatus `json:"sprt,omitempty"`
	// Tournament is empty, [Swiss] or [Knockout]. Those have a Winner once they are over.
	Tournament string `json:"tournament,omitempty"`
	Winner     string `json:"winner,omitempty"`
	// Forfeits has the first 100 since the match was started or resumed.
	Forfeits []Forfeit `json:"forfeits,omitempty"`
	// Terminations counts the games by how they ended.
	Terminations map[string]int `json:"terminations"`
	// History follows the first pairing, thinned to a few hundred points.
	History []Point `json:"-"`
}

// Forfeit is a game in which an engine misbehaved.
type Forfeit struct {
	Round  string `json:"round"`
	White  string `json:"white"`
	Black  string `json:"black"`
	Reason string `json:"reason"`
	// FEN is the position in which it happened.
	FEN string `json:"fen"`
	// Dialogue and Stderr are that engine's last lines. In Dialogue, those sent to it start with "> ", and its own with "< ".
	Dialogue []string `json:"dialogue"`
	Stderr   []string `json:"stderr"`
}

const maxReportedForfeits = 100

// Score is one engine's results. A figure that they cannot bound is nil.
type Score struct {
	Engine   string `json:"engine"`
	Opponent string `json:"opponent,omitempty"`
	Wins     int    `json:"wins"`
	Draws    int    `json:"draws"`
	Losses   int    `json:"losses"`
	// Forfeits counts the losses by a crash, a stall, an illegal move or time.
	Forfeits int `json:"forfeits"`
	// Pentanomial counts the finished pairs in which it scored 0, 1/2, 1, 3/2 and 2.
	Pentanomial [5]int `json:"pentanomial"`
	// Share is the points won, and DrawRate the games drawn, as fractions from 0 to 1.
	Share    float64  `json:"score"`
	DrawRate float64  `json:"draw_rate"`
	Elo      *float64 `json:"elo"`
	// Margin is half the width of Elo's 95% interval.
	Margin *float64 `json:"elo_margin"`
	// LOS is the likelihood of superiority.
	LOS *float64 `json:"los"`
	// NormalizedElo is the lead in standard deviations of a game, times 800/ln 10, over the finished pairs.
	NormalizedElo    *float64 `json:"nelo"`
	NormalizedMargin *float64 `json:"nelo_margin"`
	// Points includes, in the standings of a Swiss, those for Byes. Buchholz is the sum of the opponents'.
	Points   float64 `json:"points"`
	Byes     int     `json:"byes,omitempty"`
	Buchholz float64 `json:"buchholz,omitempty"`
	// Round is that of a pairing in a Swiss or a knockout, and in a knockout's standings the last reached.
	Round int `json:"round,omitempty"`
	// Winner is the engine that went through from a knockout's pairing.
	Winner string `json:"winner,omitempty"`
}

// SPRTStatus is the state of an SPRT.
type SPRTStatus struct {
	Elo0  float64 `json:"elo0"`
	Elo1  float64 `json:"elo1"`
	LLR   float64 `json:"llr"`
	Lower float64 `json:"lower"`
	Upper float64 `json:"upper"`
	// Model is "logistic" or "normalized".
	Model string `json:"model"`
	// Verdict is "H0" or "H1" once one is accepted.
	Verdict string `json:"verdict"`
}

// Point is the estimate after some games. Its figures may not be finite.
type Point struct {
	Games            int
	Elo, Margin, LLR float64
}

func finite(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}

func (s Score) points() float64 { return float64(s.Wins) + float64(s.Draws)/2 }

// withStatistics fills in the score, the draw rate, Elo and LOS from the counts.
func (s Score) withStatistics() Score {
	games := float64(s.Wins + s.Draws + s.Losses)
	if games == 0 {
		return s
	}
	s.Share, s.DrawRate = s.points()/games, float64(s.Draws)/games
	e := stats.Pentanomial(s.Pentanomial).EstimateAt(s.Share)
	s.Elo = finite(e.Elo)
	s.Margin = finite(e.Margin)
	s.LOS = finite(e.LOS)
	elo, margin := stats.NormalizedElo(s.Pentanomial)
	s.Points = s.points()
	s.NormalizedElo = finite(elo)
	s.NormalizedMargin = finite(margin)
	return s
}
