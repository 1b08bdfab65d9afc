package search

import (
	"math"
	"math/rand/v2"
	"unicode"

	"github.com/cubist-engine/cubist/internal/board/game"
)

// MaxHandicap is the weakest play.
const MaxHandicap = 20

// A weakened engine searches less, and misjudges each of its best few moves.
// Both change by a constant factor from one level to the next.
const (
	weakestNodes, nodesPerLevel = 20, 1.62
	weakestError, errorPerLevel = 260, 0.84
	minChoices                  = 3
)

// skill is a level of play, from 0 up. A handicap counts down from the level MaxHandicap, and an Elo may ask for one above that.
type skill float64

// fullSkill is play that is not weakened.
const fullSkill skill = math.MaxFloat64

// eloLevels are the levels for evenly spaced ratings from MinElo to MaxElo. They are chosen to be even steps in chess, though the
// last step is not measured. The two ends score about half against Stockfish 15.1 at those values of its UCI_Elo.
// docs/reference/strength.md has the matches.
var eloLevels = [...]skill{6.2, 7.5, 8.8, 10.4, 11.6, 12.7, 13.8, 15.3, 16.5, 18.6, 23.5}

// skill returns the lower of those that Handicap and Elo ask for.
func (o *Options) skill() skill {
	level := fullSkill
	if o.Handicap > 0 {
		level = skill(MaxHandicap - o.Handicap)
	}
	if o.Elo != 0 {
		level = min(level, skillAt(o.Elo))
	}
	return level
}

// skillAt interpolates a rating among eloLevels.
func skillAt(elo int) skill {
	const steps = len(eloLevels) - 1
	place := skill((elo-MinElo)*steps) / (MaxElo - MinElo)
	below := min(int(place), steps-1)
	return eloLevels[below] + (place-skill(below))*(eloLevels[below+1]-eloLevels[below])
}

// nodes returns how much may be searched, as a soft limit.
func (s skill) nodes() uint64 { return uint64(weakestNodes * math.Pow(nodesPerLevel, float64(s))) }

// hardNodes returns the hard limit that goes with a soft one. It stops the rare iteration that explodes,
// which would keep a player waiting where there is no clock. The lowest levels still finish their first iteration.
func hardNodes(soft uint64) uint64 {
	const factor, least = 8, 20000
	return max(soft*factor, least)
}

// From matingLevel up, which is about 1200 Elo, a player knows the elementary mates. So against a
// lone king it misjudges nothing, and searches at least matingNodes.
const matingLevel, matingNodes = 5, 3000

// knowsTheMate reports whether that applies to a position.
func (s skill) knowsTheMate(board game.Board) bool {
	isEnemy, enemies := [2]func(rune) bool{unicode.IsLower, unicode.IsUpper}[board.Facts().Side], 0
	for _, cell := range board.Diagram().Cells {
		if isEnemy(rune(cell)) {
			enemies++
		}
	}
	return s >= matingLevel && enemies == 1
}

// choices returns how many of the best moves are considered.
func (s skill) choices() int {
	handicap := max(MaxHandicap-s, 0)
	return minChoices + int(handicap*handicap)/MaxHandicap
}

// choose puts first the line that looks best when each is misjudged. The errors are on the search's
// own scale, and normalise turns one into that of the lines.
func (s skill) choose(lines []Line, normalise func(int) Score) {
	chosen := 0
	best := math.Inf(-1)
	spread := float64(normalise(weakestError)) * math.Pow(errorPerLevel, float64(s))
	for i, line := range lines {
		if seen := float64(line.Score) + rand.NormFloat64()*spread; seen > best {
			chosen, best = i, seen
		}
	}
	lines[0], lines[chosen] = lines[chosen], lines[0]
}
