package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cubist-engine/cubist/bench/match"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/search"
)

// gameFlags is what match and tune share: how their games are played.
type gameFlags struct {
	settings           match.Settings
	control            match.Control
	engines, each      []string
	games, concurrency int
	resume, asJSON     bool
	log                string
}

// defaultClock applies when no limit is given.
const defaultClock = "8+0.08"

func addGameFlags(cmd *cobra.Command, defaultGames int, gamesUsage string) *gameFlags {
	f := &gameFlags{games: defaultGames, concurrency: 1}
	s, flags := &f.settings, cmd.Flags()
	s.Margin, s.Timeout = 50*time.Millisecond, time.Minute
	flags.StringArrayVar(&f.each, "each", nil, "a `DESCRIPTION` that applies to every engine")
	flags.Var(&checkedFlag{kind: "CLOCK", set: f.control.SetClock}, "tc", "time control, as [moves/]seconds[+increment], or inf (default "+defaultClock+")")
	flags.Var(span(&f.control.MoveTime), "movetime", "time for each move")
	flags.Var(ranged(&f.control.Nodes, 1, maxNodes), "nodes", "nodes for each move")
	flags.Var(ranged(&f.control.Depth, 1, search.MaxDepth), "depth", "depth for each move")
	cmd.MarkFlagsMutuallyExclusive("tc", "movetime")
	flags.Var(ranged(&f.games, 1, match.MaxGames), "games", gamesUsage)
	addConcurrencyFlag(cmd, &f.concurrency)
	flags.StringVar(&s.Openings.File, "openings", "", "an EPD or PGN `FILE` of openings (default: generate them)")
	flags.BoolVar(&s.Openings.Shuffle, "shuffle", false, "take the file's openings in random order")
	flags.Var(ranged(&s.Openings.Plies, 1, engine.MaxPlies/2), "opening-plies", "plies in an opening (default: 8 if generated, else all)")
	flags.Var(numberList(func(n []float64) { s.Openings.LeastLead, s.Openings.MostLead = int(n[0]), int(n[1]) }, "least", "most"),
		"opening-lead", "centipawns by which a generated opening favours one side (default 0,80)")
	flags.Uint64Var(&s.Seed, "seed", 0, "makes the openings repeatable (default: random)")
	a := &s.Adjudication
	flags.Var(resignFlag(s), "resign", "end a game when both engines see a side this many centipawns behind; with twosided=false, when its own does")
	flags.Var(numberList(func(n []float64) {
		a.DrawFrom = int(n[0])
		a.DrawCount = int(n[1])
		a.DrawScore = int(n[2])
	}, "movenumber", "movecount", "score"),
		"draw", "end a game when both engines see it this near to level")
	flags.Var(ranged(&a.MaxMoves, 1, engine.MaxPlies/2), "maxmoves", "draw a game after this many moves")
	flags.StringVar(&s.Tablebase, "tablebase", "", "end a game once the tablebases in this `FOLDER` know its result")
	flags.StringVar(&s.Syzygy, "syzygy", "", "end a game by the Syzygy tables in these `FOLDERS`, separated by "+string(os.PathListSeparator))
	flags.StringVar(&f.log, "log", "", "add the engines' dialogue and stderr to this `FILE`")
	flags.DurationVar(&s.Margin, "timemargin", s.Margin, "how far a move may overstep its time")
	flags.Var(span(&s.Timeout), "timeout", "how long an engine may take to get ready, or to move with no clock")
	flags.BoolVar(&f.resume, "resume", false, "go on with a run that was stopped")
	flags.BoolVar(&f.asJSON, "json", false, "print the result as JSON")
	return f
}

// numberList is a flag of several numbers: in order between commas, or by name as
// Cute Chess has them. A name such as "alpha=0.05" has that default.
func numberList(set func([]float64), names ...string) *checkedFlag {
	keys := make([]string, len(names))
	defaults := make([]string, len(names))
	required := 0
	for i, name := range names {
		keys[i], defaults[i], _ = strings.Cut(name, "=")
		if defaults[i] == "" {
			required++
		}
	}
	kind := strings.ToUpper(strings.Join(keys[:required], ","))
	return &checkedFlag{kind: kind, set: func(text string) error {
		texts, values := slices.Clone(defaults), make([]float64, len(names))
		for i, field := range strings.Fields(strings.ReplaceAll(text, ",", " ")) {
			if key, value, named := strings.Cut(field, "="); named {
				i, field = slices.Index(keys, key), value
			}
			if i < 0 || i >= len(names) {
				return fmt.Errorf("it takes only %s", strings.Join(keys, ", "))
			}
			texts[i] = field
		}
		for i := range values {
			var err error
			const maxValue = 1e6
			if values[i], err = strconv.ParseFloat(texts[i], 64); err != nil || !(math.Abs(values[i]) <= maxValue) || values[i] < 0 && !strings.HasPrefix(keys[i], "elo") {
				return fmt.Errorf("it needs a fitting number for %s, as in %s", keys[i], kind)
			}
		}
		set(values)
		return nil
	}}
}

// withWord adds to a numberList a setting that is one of some words, in fastchess's spelling. The first is its default.
func withWord(numbers *checkedFlag, key string, words []string, set func(word string)) *checkedFlag {
	return &checkedFlag{kind: numbers.kind, set: func(text string) error {
		var rest []string
		set(words[0])
		for _, field := range strings.Fields(strings.ReplaceAll(text, ",", " ")) {
			switch word, isKey := strings.CutPrefix(field, key+"="); {
			case !isKey:
				rest = append(rest, field)
			case slices.Contains(words, word):
				set(word)
			default:
				return fmt.Errorf("the %s is %s or %s", key, words[0], words[1])
			}
		}
		return numbers.set(strings.Join(rest, " "))
	}}
}

func sprtFlag(s *match.Settings) *checkedFlag {
	numbers := numberList(func(n []float64) {
		s.SPRT = &match.SPRT{Elo0: n[0], Elo1: n[1], Alpha: n[2], Beta: n[3]}
	}, "elo0", "elo1", "alpha=0.05", "beta=0.05")
	return withWord(numbers, "model", []string{"logistic", "normalized", "normalised"}, func(model string) { s.Normalized = model != "logistic" })
}

func resignFlag(s *match.Settings) *checkedFlag {
	a := &s.Adjudication
	numbers := numberList(func(n []float64) { a.ResignCount, a.ResignScore = int(n[0]), int(n[1]) }, "movecount", "score")
	return withWord(numbers, "twosided", []string{"true", "false"}, func(word string) { a.ResignOneSided = word == "false" })
}

// runFlags are the flags that do not affect which games are played, and so may differ on --resume.
var runFlags = append([]string{"resume", "pgn", "state", "games", "concurrency", "json", "plot", "log", "param"}, linkFlags...)

// resolve returns the settings. With --resume, the saved ones are used if none is
// given. Otherwise only the seed and the number of games default to the saved ones.
func (f *gameFlags) resolve(cmd *cobra.Command, rules engine.Rules, saved func() (match.Settings, int, error)) (match.Settings, error) {
	s, flags := f.settings, cmd.Flags()
	if !flags.Changed("seed") {
		s.Seed = rand.Uint64N(1e9)
	}
	if f.resume {
		old, games, err := saved()
		if err != nil {
			return s, err
		}
		if !flags.Changed("games") {
			f.games = games
		}
		given := false
		flags.Visit(func(flag *pflag.Flag) { given = given || !slices.Contains(runFlags, flag.Name) })
		if !given {
			return old, nil
		}
		if !flags.Changed("seed") {
			s.Seed = old.Seed
		}
	}
	s.Rules = rules
	if s.Margin < 0 || s.Openings.LeastLead > s.Openings.MostLead {
		return s, usageError{errors.New("--timemargin cannot be negative, and --opening-lead goes from least to most")}
	}
	common := match.Engine{Control: f.control}
	if f.control == (match.Control{}) && !flags.Changed("tc") {
		if err := common.Control.SetClock(defaultClock); err != nil {
			return s, err
		}
	}
	each := strings.Join(f.each, " ")
	if err := new(match.Engine).Describe(each); err != nil {
		return s, usagef("--each: %w", err)
	}
	// With fewer than two descriptions, Cubist plays the rest.
	for i, description := range append(slices.Clone(f.engines), "", "")[:max(len(f.engines), 2)] {
		e := common
		if err := e.DescribeInTurn(each, description); err != nil {
			return s, usagef("--engine %d: %w", i+1, err)
		}
		s.Engines = append(s.Engines, e)
	}
	return s, nil
}
