package main

import (
	"cmp"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/records"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol"
	"github.com/cubist-engine/cubist/search"
)

func (a *app) playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "play",
		Short:   "Play against Cubist in the terminal",
		Example: "  cubist play\n  cubist play --variant rubiks --color black --skill 5\n  cubist play --pgn adjourned.pgn --clock 5m --increment 3s",
		Args:    cobra.NoArgs,
	}
	fen, color := "", "white"
	think := addThinkingFlags(cmd, time.Second)
	addFENFlag(cmd, &fen)
	addChoiceFlag(cmd, &color, "color", "your side", []string{"white", "black", "random"})
	cmd.Flags().Var(engineOption(control.SkillOption, &think.options, search.MaxHandicap/2), "skill", "Cubist's level, from 0 for a beginner to 20 for its best")
	file, number, clock := "", 1, search.Clock{}
	cmd.Flags().StringVar(&file, "pgn", "", "go on from the end of a game in this `FILE`, as the side to move unless --color is given")
	cmd.Flags().Var(ranged(&number, 1, math.MaxInt32), "game", "which game of the --pgn file")
	cmd.Flags().Var(span(&clock.Remaining), "clock", "each player's time for the game")
	cmd.Flags().Var(span(&clock.Increment), "increment", "the time that is added after each move")
	useBook := cmd.Flags().Bool("book", true, "open from the built-in book, in a game that has one")
	cmd.MarkFlagsMutuallyExclusive("fen", "pgn")
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) error {
		switch {
		case clock.Increment > 0 && clock.Remaining == 0:
			return usagef("--increment needs --clock")
		case file == "" && cmd.Flags().Changed("game"):
			return usagef("--game needs --pgn")
		case file == "-":
			return usagef("--pgn cannot be stdin, which your moves are read from")
		}
		g, err := a.openGame(cmd, fen, file, number)
		if err != nil {
			return err
		}
		if file != "" && !cmd.Flags().Changed("color") {
			color = strings.ToLower(g.Turn().String())
		}
		options, limits, err := think.resolve(a.cores)
		if err = cmp.Or(err, options.Evaluation.CheckFor(g)); err != nil {
			return err
		}
		sides := map[string]engine.Color{"white": engine.White, "black": engine.Black, "random": engine.Color(rand.IntN(2))}
		config := protocol.PlayConfig{Game: g, Person: sides[color], Options: options, Limits: limits, Rules: a.rules, OwnBook: *useBook}
		if clock.Remaining > 0 {
			config.Clock, config.Limits.MoveTime = &clock, think.moveTime
		}
		return protocol.Play(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), config)
	})
	return cmd
}

// openGame returns a game of a file, or else starts one from a FEN.
func (a *app) openGame(cmd *cobra.Command, fen, path string, number int) (g *engine.Game, err error) {
	if path == "" {
		return a.openPosition(cmd, cmp.Or(fen, a.rules.ShuffledStart(rand.Uint64())))
	}
	err = a.readFile(cmd, path, false, func(in *records.File) error {
		record, err := in.Game(number)
		if err == nil {
			g = record.Final
		}
		return err
	})
	return g, err
}
