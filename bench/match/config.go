// Package match plays engines against each other in any of Cubist's games, and
// says which is stronger.
package match

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/bench/internal/queue"
	"github.com/cubist-engine/cubist/bench/internal/referee"
	"github.com/cubist-engine/cubist/bench/internal/stats"
)

type (
	// Engine is one engine of a match.
	Engine = player.Engine
	// Option is the name and the value of an engine's option.
	Option = player.Option
	// Conditions are the rules, the adjudication and the margins of every game.
	Conditions = referee.Conditions
	// Control is an engine's time control and other search limits.
	Control = player.Control
	// Adjudication ends games early on the engines' own scores.
	Adjudication = referee.Adjudication
	// SPRT is a sequential test between two differences in Elo.
	SPRT = stats.SPRT
)

// Openings says where games start.
type Openings struct {
	// File is an EPD or a PGN file. If it is empty, openings are generated.
	File    string `json:"file,omitempty"`
	Shuffle bool   `json:"shuffle,omitempty"`
	// Plies is the length of a generated opening, by default 8, or the most to take of a game.
	Plies int `json:"plies,omitempty"`
	// A generated opening has one side ahead by LeastLead to MostLead
	// centipawns, by default 0 to 80.
	LeastLead int `json:"least_lead,omitempty"`
	MostLead  int `json:"most_lead,omitempty"`
}

// Settings is all that decides which games are played and how. A resumed match must have the same.
type Settings struct {
	Conditions
	Engines []Engine `json:"engines"`
	// Gauntlet plays the first engine against each other one, and not all against all.
	Gauntlet bool `json:"gauntlet,omitempty"`
	// NoSwap gives the earlier engine of each pairing White in every game, and each game an opening of its own.
	NoSwap bool `json:"no_swap,omitempty"`
	// Tournament is empty, [Swiss] or [Knockout], in which the order of the engines is their seeding.
	Tournament string `json:"tournament,omitempty"`
	// Rounds is the length of a Swiss. The default is that of a knockout.
	Rounds   int      `json:"rounds,omitempty"`
	Openings Openings `json:"openings"`
	Seed     uint64   `json:"seed"`
	// The referee ends a game once it is in the tables of Tablebase, a folder, or of
	// Syzygy, a list of folders separated as in PATH. The engines are given neither.
	Tablebase string `json:"tablebase,omitempty"`
	Syzygy    string `json:"syzygy,omitempty"`
	// SPRT, for two engines, ends the match once it has an answer.
	SPRT *SPRT `json:"sprt,omitempty"`
	// Normalized puts the SPRT's bounds in normalised Elo, and not logistic.
	Normalized bool `json:"normalized,omitempty"`
}

// Config is a match to play.
type Config struct {
	Settings
	// Games is the number between each two engines that meet.
	Games       int
	Concurrency int
	// PGN is the file for the games. Its settings are saved beside it, with
	// ".json" added. If it is empty, nothing is kept.
	PGN    string
	Resume bool
	// Log, if set, is a file to add the engines' dialogue and stderr to. On a cluster, each worker has its own.
	Log string
	// Cluster, if set, has workers play the games, and Concurrency does not apply.
	Cluster *queue.Link
	// Progress, if set, is called after each game, never two at a time.
	Progress func(*Report)
	// Warn, if set, is called with each forfeit and other warning.
	Warn func(string)
	// News, if set, is called with messages about the cluster's workers and server.
	// Progress, Warn and News are never called concurrently.
	News func(string)
}

// MaxGames is the limit on the games between two engines.
const MaxGames = 10_000_000

func (s *Settings) check() error {
	switch {
	case len(s.Engines) < 2:
		return errors.New("a match needs two engines")
	case s.NoSwap && s.Tournament != "":
		return fmt.Errorf("a %s tournament needs the colours swapped", s.Tournament)
	case s.SPRT != nil && len(s.Engines) != 2:
		return errors.New("an SPRT needs exactly two engines")
	case s.SPRT != nil && (s.SPRT.Elo0 >= s.SPRT.Elo1 || min(s.SPRT.Alpha, s.SPRT.Beta) <= 0 || max(s.SPRT.Alpha, s.SPRT.Beta) >= 0.5):
		return errors.New("an SPRT needs elo0 below elo1, and alpha and beta between 0 and 0.5")
	case s.SPRT != nil && s.Normalized && max(-s.SPRT.Elo0, s.SPRT.Elo1) > stats.MaxNormalizedElo:
		return fmt.Errorf("an SPRT needs its bounds within %d normalised Elo of zero", stats.MaxNormalizedElo)
	}
	for i, e := range s.Engines {
		if e.Control == (Control{}) {
			return fmt.Errorf("engine %d would never move: with no clock it needs nodes, a depth or a time for each move", i+1)
		}
	}
	s.Timeout = cmp.Or(s.Timeout, time.Minute)
	return s.checkTournament()
}

// openConditions opens the referee's tablebases. The rules must be complete.
func (s *Settings) openConditions() (_ *referee.Conditions, err error) {
	c := s.Conditions
	for _, e := range s.Engines {
		c.Controls = append(c.Controls, e.Control)
	}
	c.Tablebases, err = referee.OpenTablebases(s.Rules, s.Tablebase, s.Syzygy)
	return &c, err
}
