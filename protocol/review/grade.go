package review

import (
	"math"

	"github.com/cubist-engine/cubist/engine"
)

// This file is the one grading of moves: for annotate, and for the board's review, retries and evaluation bar.
// It follows the method that Lichess publishes. The engine's own chances of a win are too steep for
// people, who go wrong again long after an engine would have won.

// Grade is how bad a move was.
type Grade int

// The grades.
const (
	Fine Grade = iota
	Inaccuracy
	Mistake
	Blunder
)

func (g Grade) String() string { return [...]string{"", "Inaccuracy", "Mistake", "Blunder"}[g] }

const (
	// costPerGrade is the loss of expected score, from 0 to 1, for each step of Grade.
	costPerGrade = 0.05
	// A move that allows mate, or lets one go, is a blunder unless the game stays as one-sided as these leads. They are logarithms of odds.
	hopelessLead, decisiveLead = 3.7, 2.6
)

// centipawnsPerOdds returns the lead that multiplies a person's odds by e. That of chess is about Lichess's.
// The others are in the ratio that the games have in self-play.
func centipawnsPerOdds(variant string) float64 {
	switch variant {
	case "cubic":
		return 320
	case "rubiks":
		return 80
	}
	return 270
}

// lead returns the logarithm of White's odds. It is infinite in a game that is proved to be won or lost.
func (s Score) lead(variant string) float64 {
	switch {
	case s.Mate != nil:
		return math.Inf(*s.Mate)
	case s.Table == "win":
		return math.Inf(1)
	case s.Table == "loss":
		return math.Inf(-1)
	case s.Centipawns == nil:
		return 0
	}
	return float64(*s.Centipawns) / centipawnsPerOdds(variant)
}

func expectedFrom(lead float64) float64 { return 1 / (1 + math.Exp(-lead)) }

// Expected returns the share of the point, from 0 to 1, that a person with White can expect in a variant.
func (s Score) Expected(variant string) float64 { return expectedFrom(s.lead(variant)) }

// Judge grades a move by White's scores before it and after it.
func Judge(variant string, mover engine.Color, before, after Score) Move {
	return judge(mover, before.lead(variant), after.lead(variant))
}

// judge takes White's leads.
func judge(mover engine.Color, before, after float64) Move {
	if mover == engine.Black {
		before, after = -before, -after
	}
	m := Move{Mover: mover, Cost: max(expectedFrom(before)-expectedFrom(after), 0)}
	m.Grade = min(Grade(m.Cost/costPerGrade), Blunder)
	switch {
	case math.IsInf(after, -1) && !math.IsInf(before, -1):
		m.Grade = max(m.Grade, gradeOfMate(-before))
	case math.IsInf(before, 1) && !math.IsInf(after, 1):
		m.Grade = max(m.Grade, gradeOfMate(after))
	}
	return m
}

// gradeOfMate grades a move that allows a mate or loses one, by the lead that the mating side has without it.
func gradeOfMate(lead float64) Grade {
	switch {
	case lead >= hopelessLead:
		return Inaccuracy
	case lead >= decisiveLead:
		return Mistake
	}
	return Blunder
}

// halfAccuracyCost is the cost of a move whose accuracy is 50%.
const halfAccuracyCost = 0.15

// Summary is how well one side played.
type Summary struct {
	// Accuracy is from a mark for each move, which starts at 100 and halves with each 0.15 of expected score lost.
	// It lies midway between the marks' mean and their harmonic mean, so that a blunder is not lost among easy moves.
	Accuracy float64
	// Grades counts its moves by Grade.
	Grades [Blunder + 1]int
}

// Summary sums up one side's moves.
func (r *Review) Summary(side engine.Color) Summary {
	s := Summary{Accuracy: 100}
	var moves, sum, inverseSum float64
	for _, m := range r.Moves {
		if m.Mover != side {
			continue
		}
		// A move that allows mate costs at least what its grade says.
		mark := 100 * math.Exp2(-max(m.Cost, float64(m.Grade)*costPerGrade)/halfAccuracyCost)
		moves++
		sum += mark
		inverseSum += 1 / mark
		s.Grades[m.Grade]++
	}
	if moves > 0 {
		s.Accuracy = (sum/moves + moves/inverseSum) / 2
	}
	return s
}
