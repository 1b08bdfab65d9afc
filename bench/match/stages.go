package match

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
)

// The tournaments whose pairings depend on earlier results.
const (
	Swiss    = "swiss"
	Knockout = "knockout"
)

// maxTiebreaks is the most pairs of games that are added to a level knockout match.
const maxTiebreaks = 10

// stages is the course of a Swiss or a knockout. A stage is what they call a round, a
// word that this package has for an opening. Each is paired once the one before is over.
// It is a function of the results alone, so the PGN is still the only record.
type stages struct {
	tally *tally
	// games is the length of each match, without tiebreaks.
	games int
	// boards has the details of each of the tally's pairings.
	boards []board
	// firstBoard has, for each stage so far, the index of its first pairing.
	firstBoard []int
	// remaining counts the games that are scheduled and not played. It is zero only at the end.
	remaining int
	// byes counts each engine's.
	byes []int
	// bracket lists the engines still in a knockout, with neighbours to meet, and noEngine for a bye.
	bracket []int
}

// board is one match of a stage. Both its numbers count from 0.
type board struct{ stage, number, tiebreaks int }

const noEngine = -1

func (s *Settings) checkTournament() error {
	switch most := (len(s.Engines) - 1) | 1; {
	case s.Tournament != "" && s.Tournament != Swiss && s.Tournament != Knockout:
		return fmt.Errorf("the tournament %q is neither %s nor %s", s.Tournament, Swiss, Knockout)
	case s.Tournament != "" && (s.Gauntlet || s.SPRT != nil):
		return fmt.Errorf("a %s tournament cannot be a gauntlet or an SPRT", s.Tournament)
	case s.Rounds != 0 && s.Tournament != Swiss:
		return fmt.Errorf("only a %s tournament takes a number of rounds; the others take a number of games", Swiss)
	case s.Rounds < 0 || s.Rounds > most:
		return fmt.Errorf("%d engines can play from 1 to %d rounds, not %d", len(s.Engines), most, s.Rounds)
	}
	return nil
}

// stageCount is by default enough stages to leave one engine that won them all.
func (s *Settings) stageCount() int { return cmp.Or(s.Rounds, bits.Len(uint(len(s.Engines)-1))) }

// openingsPerStage is how many openings each stage has for itself.
func (s *Settings) openingsPerStage(games int) int {
	if s.Tournament == Knockout {
		return (games+1)/2 + maxTiebreaks
	}
	return (games + 1) / 2
}

// openingCount is the most openings that a match can use.
func (s *Settings) openingCount(games int) int {
	if s.NoSwap {
		return games
	}
	if s.Tournament == "" {
		return s.openingsPerStage(games)
	}
	return s.stageCount() * s.openingsPerStage(games)
}

// startStages pairs the first stage.
func (t *tally) startStages(games int) {
	t.stages = &stages{tally: t, games: games, byes: make([]int, len(t.byEngine))}
	if t.settings.Tournament == Knockout {
		t.stages.bracket = seededBracket(len(t.byEngine))
	}
	t.stages.pairNext()
}

// played notes a game that the tally has counted. After the last that is scheduled, it schedules more.
func (s *stages) played() {
	s.remaining--
	if s.remaining > 0 {
		return
	}
	if s.bracket != nil {
		s.addTiebreaks()
		if s.remaining > 0 {
			return
		}
		s.advanceWinners()
	}
	if len(s.firstBoard) < s.tally.settings.stageCount() {
		s.pairNext()
	}
}

func (s *stages) pairNext() {
	pair := s.pairSwiss
	if s.bracket != nil {
		pair = s.pairBracket
	}
	pairs, stage := pair(), len(s.firstBoard)
	s.firstBoard = append(s.firstBoard, len(s.boards))
	for number, engines := range pairs {
		s.boards = append(s.boards, board{stage: stage, number: number})
		s.remaining += s.games
		s.tally.addPairing(engines)
		s.tally.byPairing[len(s.boards)-1].Round = stage + 1
	}
}

// current returns the index of the first pairing of the latest stage, which has all after it too.
func (s *stages) current() int { return s.firstBoard[len(s.firstBoard)-1] }

// legs returns how many games a pairing is to play from one of its openings. A tiebreak is always a whole pair.
func (s *stages) legs(pairing, round int) int {
	switch regular := (s.games + 1) / 2; {
	case round < regular:
		return min(2, s.games-2*round)
	case round < regular+s.boards[pairing].tiebreaks:
		return 2
	}
	return 0
}

// unplayed lists the games that are scheduled and not played, by opening and then by pairing.
func (s *stages) unplayed() (batches [][]gameID) {
	for round := range s.tally.settings.openingsPerStage(s.games) {
		for pairing := s.current(); pairing < len(s.boards); pairing++ {
			if games := s.tally.unplayed(round, pairing, s.legs(pairing, round)); games != nil {
				batches = append(batches, games)
			}
		}
	}
	return batches
}

// opening returns the place of a game's opening among the tournament's.
func (s *stages) opening(id gameID) int {
	return s.boards[id.pairing].stage*s.tally.settings.openingsPerStage(s.games) + id.round
}

// tag writes a game's Round tag: its stage, its board and its number in that match, from 1.
func (s *stages) tag(id gameID) string {
	b := s.boards[id.pairing]
	return fmt.Sprintf("%d.%d.%d", b.stage+1, b.number+1, 2*id.round+id.leg+1)
}

// parseTag takes only a game that the results so far have scheduled.
func (s *stages) parseTag(tag string) (gameID, error) {
	var stage, number, game int
	_, err := fmt.Sscanf(tag, "%d.%d.%d", &stage, &number, &game)
	if pairing := slices.IndexFunc(s.boards, func(b board) bool { return b.stage == stage-1 && b.number == number-1 }); err == nil && pairing >= 0 && game >= 1 {
		if id := (gameID{(game - 1) / 2, pairing, (game - 1) % 2}); id.leg < s.legs(pairing, id.round) {
			return id, nil
		}
	}
	return gameID{}, fmt.Errorf("round %q does not follow from the games above it", tag)
}

// planned returns the number of games, with the tiebreaks so far.
func (s *stages) planned() int {
	engines := len(s.byes)
	if s.bracket == nil {
		return s.tally.settings.stageCount() * (engines / 2) * s.games
	}
	games := (engines - 1) * s.games
	for _, b := range s.boards {
		games += 2 * b.tiebreaks
	}
	return games
}

// standings ranks the engines, and names the winner once the tournament is over.
func (s *stages) standings() (all []Score, winner string) {
	rank := s.swissStandings
	if s.bracket != nil {
		rank = s.knockoutStandings
	}
	all = rank()
	if s.remaining == 0 {
		winner = all[0].Engine
	}
	return all, winner
}
