package match

import (
	"cmp"
	"slices"
)

// points counts a bye as a match in which every game was won.
func (s *stages) points(engine int) float64 {
	return s.tally.byEngine[engine].points() + float64(s.byes[engine]*s.games)
}

// pairSwiss pairs engines that have like scores and have not met. Of an odd number, the
// lowest that has had no bye gets one. Only if no such pairing is found do two meet again.
func (s *stages) pairSwiss() [][2]int {
	p := swissPairer{met: map[[2]int]bool{}, steps: maxPairingSteps}
	ranked := make([]int, len(s.byes))
	extraWhites := make([]int, len(s.byes))
	for i := range ranked {
		ranked[i], p.points = i, append(p.points, s.points(i))
	}
	for _, pair := range s.tally.pairings {
		p.met[pair], p.met[[2]int{pair[1], pair[0]}] = true, true
		extraWhites[pair[0]]++
		extraWhites[pair[1]]--
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(p.points[b], p.points[a]) })
	pairs, bye, found := p.pairWithBye(ranked, s.byes)
	if !found {
		p.allowRepeats, p.steps = true, maxPairingSteps
		pairs, bye, _ = p.pairWithBye(ranked, s.byes)
	}
	if bye != noEngine {
		s.byes[bye]++
	}
	// The first of a pair has White in the first game, and so more often if the games are odd.
	for i, pair := range pairs {
		if extraWhites[pair[0]] > extraWhites[pair[1]] || extraWhites[pair[0]] == extraWhites[pair[1]] && i%2 == 1 {
			pairs[i] = [2]int{pair[1], pair[0]}
		}
	}
	return pairs
}

// maxPairingSteps bounds the backtracking, which could take exponential time in the last rounds of a long Swiss.
const maxPairingSteps = 200_000

type swissPairer struct {
	points       []float64
	met          map[[2]int]bool
	allowRepeats bool
	steps        int
}

func (p *swissPairer) pairWithBye(ranked, byes []int) (pairs [][2]int, bye int, found bool) {
	if len(ranked)%2 == 0 {
		pairs, found = p.pair(ranked)
		return pairs, noEngine, found
	}
	for i, bye := range slices.Backward(ranked) {
		if byes[bye] > 0 {
			continue
		}
		pairs, found = p.pair(without(ranked, i))
		if found {
			return pairs, bye, true
		}
	}
	return nil, noEngine, false
}

func without(engines []int, i int) []int { return slices.Concat(engines[:i], engines[i+1:]) }

// pair pairs the best of some engines, and then the rest, backtracking if they cannot be.
func (p *swissPairer) pair(ranked []int) (pairs [][2]int, found bool) {
	if len(ranked) == 0 {
		return nil, true
	}
	best, rest := ranked[0], ranked[1:]
	for _, i := range p.opponents(best, rest) {
		p.steps--
		if p.steps < 0 {
			break
		}
		pairs, found = p.pair(without(rest, i))
		if found {
			return slices.Insert(pairs, 0, [2]int{best, rest[i]}), true
		}
	}
	return nil, false
}

// opponents returns the places in rest of an engine's opponents, the most fitting first. As in
// the Dutch system, the top half of those on one score meets the bottom half: 1 v 5, 2 v 6.
func (p *swissPairer) opponents(engine int, rest []int) (places []int) {
	peers := 0
	for peers < len(rest) && p.points[rest[peers]] == p.points[engine] {
		peers++
	}
	half := max((peers+1)/2-1, 0)
	var repeats []int
	for n := range rest {
		i := n
		if n < peers-half {
			i = half + n
		} else if n < peers {
			i = peers - 1 - n
		}
		if !p.met[[2]int{engine, rest[i]}] {
			places = append(places, i)
		} else if p.allowRepeats {
			repeats = append(repeats, i)
		}
	}
	return append(places, repeats...)
}

// swissStandings ranks by points, then by Buchholz, which is the sum of the opponents' points, and then by seed.
func (s *stages) swissStandings() []Score {
	all := s.tally.scores()
	for i := range all {
		all[i].Points, all[i].Byes = s.points(i), s.byes[i]
	}
	for _, pair := range s.tally.pairings {
		all[pair[0]].Buchholz += all[pair[1]].Points
		all[pair[1]].Buchholz += all[pair[0]].Points
	}
	slices.SortStableFunc(all, func(a, b Score) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.Buchholz, a.Buchholz))
	})
	return all
}
