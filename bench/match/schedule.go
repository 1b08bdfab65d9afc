package match

import (
	"cmp"
	"context"
	"fmt"

	"github.com/cubist-engine/cubist/bench/internal/openings"
	"github.com/cubist-engine/cubist/bench/internal/referee"
	"github.com/cubist-engine/cubist/engine"
)

// gameID is a game's place in the schedule. In each round every pairing plays one
// opening twice: the first engine has White in leg 0, and Black in leg 1.
type gameID struct{ round, pairing, leg int }

// isSwapped reports whether the second engine of a game's pairing has White.
func (s *Settings) isSwapped(id gameID) bool { return id.leg == 1 && !s.NoSwap }

// tag writes the slot for a Round tag, counting from 1: 12.1.2.
func (s gameID) tag() string { return fmt.Sprintf("%d.%d.%d", s.round+1, s.pairing+1, s.leg+1) }

func parseSlot(tag string, pairings int) (s gameID, err error) {
	_, err = fmt.Sscanf(tag, "%d.%d.%d", &s.round, &s.pairing, &s.leg)
	s = gameID{s.round - 1, s.pairing - 1, s.leg - 1}
	if err != nil || min(s.round, s.pairing, s.leg) < 0 || s.round > MaxGames || s.pairing >= pairings || s.leg > 1 {
		return s, fmt.Errorf("round %q is not in this match", tag)
	}
	return s, nil
}

// pairings lists the pairs of engines that play each other, if that is known beforehand.
func (s *Settings) pairings() (all [][2]int) {
	if s.Tournament != "" {
		return nil
	}
	for first := range s.Engines {
		for second := first + 1; second < len(s.Engines) && (first == 0 || !s.Gauntlet); second++ {
			all = append(all, [2]int{first, second})
		}
	}
	return all
}

// scheduledGame is a game to be played.
type scheduledGame struct {
	gameID
	opening referee.Opening
}

// schedule sends the games that are not played yet.
func (r *runner) schedule(ctx context.Context, send func(scheduledGame) bool) error {
	sendAll := func(games []gameID, opening referee.Opening) error {
		for _, id := range games {
			if !send(scheduledGame{id, opening}) {
				return ctx.Err()
			}
		}
		return nil
	}
	if r.tally.stages != nil {
		return r.scheduleStages(ctx, sendAll)
	}
	for number := range r.openingCount(r.Games) {
		opening, err := r.source.Next(ctx)
		for pairing := 0; err == nil && pairing < len(r.tally.pairings); pairing++ {
			err = sendAll(r.unplayed(number, pairing), opening)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unplayed returns the games that a pairing still has to play from an opening, by its number.
func (r *runner) unplayed(opening, pairing int) []gameID {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !r.NoSwap {
		return r.tally.unplayed(opening, pairing, min(2, r.Games-2*opening))
	}
	if id := (gameID{opening / 2, pairing, opening % 2}); !r.tally.has(id) {
		return []gameID{id}
	}
	return nil
}

// scheduleStages sends the games of a Swiss or a knockout, those of one pairing and one
// opening together. Whenever it has sent all that are known, it waits for their results.
func (r *runner) scheduleStages(ctx context.Context, send func([]gameID, referee.Opening) error) (err error) {
	var opening referee.Opening
	for taken := 0; ; {
		r.mutex.Lock()
		batches := r.tally.stages.unplayed()
		r.mutex.Unlock()
		if batches == nil {
			return nil
		}
		for _, games := range batches {
			for ; err == nil && taken <= r.tally.stages.opening(games[0]); taken++ {
				opening, err = r.source.Next(ctx)
			}
			if err == nil {
				err = send(games, opening)
			}
			if err != nil {
				return err
			}
		}
		select {
		case <-r.allPlayed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

const (
	defaultOpeningPlies = 8
	defaultMaxLead      = 80
)

// openOpenings returns the source of openings. It also completes the rules, since a
// book may declare the variant.
func (s *Settings) openOpenings(ctx context.Context, rounds int, warn func(string)) (openings.Source, error) {
	o := s.Openings
	if o.File == "" {
		start, err := engine.NewGame(s.Rules, "")
		if err != nil {
			return nil, err
		}
		s.Rules = start.Rules()
		return openings.Generate(openings.Recipe{
			Rules: s.Rules, Seed: s.Seed, Plies: cmp.Or(o.Plies, defaultOpeningPlies), Min: o.LeastLead, Max: cmp.Or(o.MostLead, defaultMaxLead),
		})
	}
	// A sample must not depend on the number of games, which a resumed match may raise.
	want := openings.Selection{Max: openings.MaxInBook, Plies: o.Plies, Shuffle: o.Shuffle, Seed: s.Seed}
	if !o.Shuffle {
		want.Max = min(rounds, want.Max)
	}
	book, err := openings.LoadBook(ctx, o.File, s.Rules, want)
	if err != nil {
		return nil, err
	}
	if book.Warning != "" {
		warn(book.Warning)
	}
	if s.Rules.Variant == "" {
		warn(fmt.Sprintf("no variant is named, and the openings were read as %s; --variant chooses", book.Rules.Variant))
	}
	if len(book.Openings) < rounds {
		warn(fmt.Sprintf("%s has only %d openings, which will be used again if the match outlasts them", o.File, len(book.Openings)))
	}
	s.Rules = book.Rules
	return book, nil
}
