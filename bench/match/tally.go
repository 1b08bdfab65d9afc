package match

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/cubist-engine/cubist/bench/internal/referee"
	"github.com/cubist-engine/cubist/bench/internal/stats"
	"github.com/cubist-engine/cubist/engine"
)

// tally counts a match's results, each exactly once.
type tally struct {
	settings     *Settings
	pairings     [][2]int
	byPairing    []Score
	byEngine     []Score
	terminations map[string]int
	games        int
	// halfPoints holds the first engine's half points plus one, by pairing, round
	// and leg. Zero is a game not played.
	halfPoints [][][2]uint8
	// stages is nil unless the pairings depend on the results.
	stages   *stages
	forfeits []Forfeit
	// repeats is nil if no opening can come twice.
	repeats *repeats

	// The SPRT and the history take the first pairing's pairs in the order of
	// the schedule. Taken as they finish, the quick games would bias them.
	inOrder stats.Pentanomial
	// nextRound is the first round that they have not counted. They pass over those in skipped.
	nextRound int
	skipped   map[int]bool
	sprt      *SPRTStatus
	history   []Point
	stride    int
}

func newTally(settings *Settings, names []string) *tally {
	t := &tally{settings: settings, terminations: map[string]int{}, skipped: map[int]bool{}, stride: 1}
	for _, name := range names {
		t.byEngine = append(t.byEngine, Score{Engine: name})
	}
	for _, p := range settings.pairings() {
		t.addPairing(p)
	}
	if sprt := settings.SPRT; sprt != nil {
		t.sprt = &SPRTStatus{Elo0: sprt.Elo0, Elo1: sprt.Elo1, Model: map[bool]string{false: "logistic", true: "normalized"}[settings.Normalized]}
		t.sprt.Lower, t.sprt.Upper = sprt.Bounds()
	}
	return t
}

func (t *tally) addPairing(engines [2]int) {
	t.pairings = append(t.pairings, engines)
	t.halfPoints = append(t.halfPoints, nil)
	t.byPairing = append(t.byPairing, Score{Engine: t.byEngine[engines[0]].Engine, Opponent: t.byEngine[engines[1]].Engine})
}

// tag writes a game's Round tag, and parseTag reads one.
func (t *tally) tag(id gameID) string {
	if t.stages != nil {
		return t.stages.tag(id)
	}
	return id.tag()
}

func (t *tally) parseTag(tag string) (gameID, error) {
	if t.stages != nil {
		return t.stages.parseTag(tag)
	}
	return parseSlot(tag, len(t.pairings))
}

// unplayed returns the games, of a number of legs, that a pairing still has to play in a round.
func (t *tally) unplayed(round, pairing, legs int) (games []gameID) {
	for leg := range legs {
		if id := (gameID{round, pairing, leg}); !t.has(id) {
			games = append(games, id)
		}
	}
	return games
}

func (t *tally) has(s gameID) bool {
	return s.round < len(t.halfPoints[s.pairing]) && t.halfPoints[s.pairing][s.round][s.leg] != 0
}

// decided reports whether more games could tell nothing more.
func (t *tally) decided() bool { return t.hasVerdict() || t.repeats.isStuck() }

func (t *tally) hasVerdict() bool { return t.sprt != nil && t.sprt.Verdict != "" }

func (t *tally) add(s gameID, result engine.Result, termination string) error {
	halfPoints, ok := map[engine.Result]int{engine.BlackWins: 0, engine.Draw: 1, engine.WhiteWins: 2}[result]
	if !ok || t.has(s) {
		return fmt.Errorf("round %s has no result, or comes twice", t.tag(s))
	}
	if t.settings.isSwapped(s) {
		halfPoints = 2 - halfPoints
	}
	rounds := &t.halfPoints[s.pairing]
	for len(*rounds) <= s.round {
		*rounds = append(*rounds, [2]uint8{})
	}
	legs := &(*rounds)[s.round]
	legs[s.leg] = uint8(halfPoints) + 1
	t.games++
	t.terminations[termination]++

	other, forfeit := int(legs[1-s.leg])-1, referee.IsForfeit(termination)
	count := (*Score).add
	switch isCopy := t.repeats.isCopy(s.round, s.pairing); {
	case isCopy && t.stages == nil:
		count = (*Score).dropPair
	case isCopy: // A tournament needs the points of every game, but the pair stays out of its statistics.
		other = -1
	}
	count(&t.byPairing[s.pairing], halfPoints, other, forfeit)
	count(&t.byEngine[t.pairings[s.pairing][0]], halfPoints, other, forfeit)
	if other >= 0 {
		other = 2 - other
	}
	count(&t.byEngine[t.pairings[s.pairing][1]], 2-halfPoints, other, forfeit)
	t.followRepeats()
	t.advance()
	if t.stages != nil {
		t.stages.played()
	}
	return nil
}

// add counts a game. other is the half points from the pair's other game, or -1 if
// that is not played yet; if it is, the pair is counted too.
func (s *Score) add(halfPoints, other int, forfeit bool) {
	*[]*int{&s.Losses, &s.Draws, &s.Wins}[halfPoints]++
	if forfeit && halfPoints == 0 {
		s.Forfeits++
	}
	if other >= 0 {
		s.Pentanomial[halfPoints+other]++
	}
}

// dropPair takes the place of add for the second game of a pair that is a copy. It takes back the result of the first.
func (s *Score) dropPair(halfPoints, other int, forfeit bool) {
	*[]*int{&s.Losses, &s.Draws, &s.Wins}[other]--
	if forfeit && halfPoints == 0 {
		s.Forfeits++
	}
}

// skip stops the SPRT from waiting for a pair that will not be played.
func (t *tally) skip(s gameID) {
	if s.pairing == 0 {
		t.skipped[s.round] = true
		t.advance()
	}
}

const maxHistoryPoints = 600

// advance adds to the SPRT and the history each finished pair that is next in order.
func (t *tally) advance() {
	for ; !t.hasVerdict(); t.nextRound++ {
		if t.skipped[t.nextRound] || t.repeats.isCopy(t.nextRound, 0) {
			continue
		}
		if !t.has(gameID{t.nextRound, 0, 0}) || !t.has(gameID{t.nextRound, 0, 1}) {
			return
		}
		legs := t.halfPoints[0][t.nextRound]
		t.inOrder[legs[0]+legs[1]-2]++
		e := t.inOrder.Estimate()
		point := Point{Games: 2 * t.inOrder.Count(), Elo: e.Elo, Margin: e.Margin}
		if t.sprt != nil {
			point.LLR = t.llr()
			t.sprt.LLR, t.sprt.Verdict = point.LLR, t.settings.SPRT.Verdict(point.LLR)
		}
		// The last point is always the latest; the others are every stride pairs.
		if last := len(t.history) - 1; last >= 0 && t.history[last].Games%(2*t.stride) != 0 {
			t.history = t.history[:last]
		}
		if len(t.history) >= maxHistoryPoints {
			t.stride *= 2
			t.history = slices.DeleteFunc(t.history, func(p Point) bool { return p.Games%(2*t.stride) != 0 })
		}
		t.history = append(t.history, point)
	}
}

func (t *tally) llr() float64 {
	if t.settings.Normalized {
		return stats.NormalizedLLR(*t.settings.SPRT, t.inOrder)
	}
	return t.settings.SPRT.LLR(t.inOrder)
}

func (t *tally) report(games int) *Report {
	r := &Report{
		Variant: t.settings.Rules.Variant, Seed: t.settings.Seed, Games: t.games, RepeatedPairs: t.repeats.count(), OnlyRepeats: t.repeats.isStuck(),
		Planned:      max(games*len(t.pairings), t.games),
		Terminations: maps.Clone(t.terminations), History: slices.Clone(t.history), Tournament: t.settings.Tournament, Forfeits: slices.Clone(t.forfeits),
	}
	for _, s := range t.byPairing {
		r.Pairings = append(r.Pairings, s.withStatistics())
	}
	if t.stages == nil {
		r.Standings, r.Reference = t.standings()
	} else {
		r.Planned = t.stages.planned()
		r.Standings, r.Winner = t.stages.standings()
	}
	if t.sprt != nil {
		r.SPRT = new(*t.sprt)
	}
	return r
}

// scores returns each engine's score against the field, in the engines' order.
func (t *tally) scores() (all []Score) {
	for _, s := range t.byEngine {
		all = append(all, s.withStatistics())
	}
	return all
}

// standings ranks the engines, and names the one that Elo is relative to, if any is.
func (t *tally) standings() (all []Score, reference string) {
	all = t.scores()
	// A gauntlet's first engine has other opponents than the rest, so its score cannot be
	// compared with theirs. It ranks below those that beat it, and above those that it beat.
	if first := &all[0]; t.settings.Gauntlet && len(all) > 2 {
		reference = first.Engine
		first.Elo = new(0.0)
		first.Margin = nil
		first.LOS = nil
	}
	key := func(s Score) float64 {
		if s.Engine == reference {
			return 0.5
		}
		return s.Share
	}
	slices.SortStableFunc(all, func(a, b Score) int { return cmp.Compare(key(b), key(a)) })
	return all, reference
}
