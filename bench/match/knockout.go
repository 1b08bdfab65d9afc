package match

import (
	"cmp"
	"slices"
)

// seededBracket places engines, the first being the top seed, so that the best meet
// last: 1 v 8, 4 v 5, 2 v 7, 3 v 6. The top seeds get any byes.
func seededBracket(engines int) []int {
	bracket := []int{0}
	for len(bracket) < engines {
		var doubled []int
		for _, seed := range bracket {
			opponent := 2*len(bracket) - 1 - seed
			if opponent >= engines {
				opponent = noEngine
			}
			doubled = append(doubled, seed, opponent)
		}
		bracket = doubled
	}
	return bracket
}

// pairBracket puts the higher seed first.
func (s *stages) pairBracket() (pairs [][2]int) {
	for pair := range slices.Chunk(s.bracket, 2) {
		if pair[1] == noEngine {
			s.byes[pair[0]]++
		} else {
			pairs = append(pairs, [2]int{slices.Min(pair), slices.Max(pair)})
		}
	}
	return pairs
}

// addTiebreaks schedules another pair of games for each match that is level.
func (s *stages) addTiebreaks() {
	for i := s.current(); i < len(s.boards); i++ {
		if score := s.tally.byPairing[i]; score.Wins == score.Losses && s.boards[i].tiebreaks < maxTiebreaks {
			s.boards[i].tiebreaks++
			s.remaining += 2
		}
	}
}

// advanceWinners takes the losers out of the bracket. The higher seed wins a match that is still level.
func (s *stages) advanceWinners() {
	out := map[int]bool{noEngine: true}
	for i := s.current(); i < len(s.boards); i++ {
		score, engines := &s.tally.byPairing[i], s.tally.pairings[i]
		if score.Losses > score.Wins {
			engines[0], engines[1] = engines[1], engines[0]
		}
		score.Winner, out[engines[1]] = s.tally.byEngine[engines[0]].Engine, true
	}
	s.bracket = slices.DeleteFunc(s.bracket, func(engine int) bool { return out[engine] })
}

// knockoutStandings ranks by how far each engine got, and then by its share of the points.
func (s *stages) knockoutStandings() []Score {
	all, stillIn := s.tally.scores(), map[string]int{}
	for i, engines := range s.tally.pairings {
		all[engines[0]].Round, all[engines[1]].Round = s.boards[i].stage+1, s.boards[i].stage+1
	}
	for i := range all {
		all[i].Byes = s.byes[i]
		if slices.Contains(s.bracket, i) {
			all[i].Round, stillIn[all[i].Engine] = len(s.firstBoard), 1
		}
	}
	slices.SortStableFunc(all, func(a, b Score) int {
		return cmp.Or(stillIn[b.Engine]-stillIn[a.Engine], b.Round-a.Round, cmp.Compare(b.Share, a.Share))
	})
	return all
}
