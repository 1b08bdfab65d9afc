package search

import (
	"math"
	"math/rand/v2"
	"unicode"

	"github.com/cubist-engine/cubist/internal/board/game"
)

// MaxHandicap is the weakest play.
const MaxHandicap = 20

// A handicapped engine searches less, and misjudges each of its best few moves.
// Both change by a constant factor from one level to the next.
const (
	weakestNodes, nodesPerLevel = 20, 1.62
	weakestError, errorPerLevel = 260, 0.84
	minChoices                  = 3
)

// handicap is the number of levels below full strength.
type handicap float64

// eloAnchors are the levels that score half against Stockfish 15.1 at those values of its
// UCI_Elo, in chess. The last is not measured. docs/reference/strength.md has the matches.
var eloAnchors = [...]struct{ elo, level float64 }{{MinElo, 6.2}, {1700, 8}, {2100, 13.7}, {MaxElo, 19}}

// handicap returns the greater of those that Handicap and Elo ask for.
func (o *Options) handicap() handicap {
	level := float64(MaxHandicap - o.Handicap)
	for i := 1; o.Elo != 0 && i < len(eloAnchors); i++ {
		if low, high, elo := eloAnchors[i-1], eloAnchors[i], float64(o.Elo); elo <= high.elo {
			level = min(level, low.level+(high.level-low.level)*(elo-low.elo)/(high.elo-low.elo))
			break
		}
	}
	return handicap(MaxHandicap - level)
}

func (h handicap) level() float64 { return float64(MaxHandicap - h) }

// nodes returns how much may be searched, as a soft limit.
func (h handicap) nodes() uint64 { return uint64(weakestNodes * math.Pow(nodesPerLevel, h.level())) }

// From matingLevel up, which is about 1200 Elo, a player knows the elementary mates. So against a
// lone king it misjudges nothing, and searches at least matingNodes.
const matingLevel, matingNodes = 5, 3000

// knowsTheMate reports whether that applies to a position.
func (h handicap) knowsTheMate(board game.Board) bool {
	isEnemy, enemies := [2]func(rune) bool{unicode.IsLower, unicode.IsUpper}[board.Facts().Side], 0
	for _, cell := range board.Diagram().Cells {
		if isEnemy(rune(cell)) {
			enemies++
		}
	}
	return h.level() >= matingLevel && enemies == 1
}

// choices returns how many of the best moves are considered.
func (h handicap) choices() int { return minChoices + int(h*h)/MaxHandicap }

// choose puts first the line that looks best when each is misjudged. The errors are on the search's
// own scale, and normalise turns one into that of the lines.
func (h handicap) choose(lines []Line, normalise func(int) Score) {
	chosen := 0
	best := math.Inf(-1)
	spread := float64(normalise(weakestError)) * math.Pow(errorPerLevel, h.level())
	for i, line := range lines {
		if seen := float64(line.Score) + rand.NormFloat64()*spread; seen > best {
			chosen, best = i, seen
		}
	}
	lines[0], lines[chosen] = lines[chosen], lines[0]
}
