package main

import (
	"cmp"
	"math/rand/v2"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search"
)

func (a *app) playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "play [FILE]",
		Short:   "Play against Cubist in the terminal",
		Example: "  cubist play\n  cubist play --variant rubiks --color black --skill 5\n  cubist play adjourned.pgn --clock 5m --increment 3s",
	}
	color := "white"
	think := addThinkingFlags(cmd, time.Second)
	position := a.addPositionFlags(cmd)
	addChoiceFlag(cmd, &color, "color", "your side (with a FILE or --moves, the side to move)", []string{"white", "black", "random"})
	cmd.Flags().Var(engineOption(control.SkillOption, &think.options, search.MaxHandicap/2), "skill", "Cubist's level, from 0 for a beginner to 20 for its best")
	var clock search.Clock
	file := cmd.Flags().String("pgn", "", "another way to name the `FILE`")
	asJSON := cmd.Flags().Bool("json", false, "print each position and each message as a line of JSON")
	cmd.Flags().Var(span(&clock.Remaining), "clock", "each player's time for the game")
	cmd.Flags().Var(span(&clock.Increment), "increment", "the time that is added after each move")
	useBook := cmd.Flags().Bool("book", true, "open from the built-in book, in a game that has one")
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) error {
		switch {
		case clock.Increment > 0 && clock.Remaining == 0:
			return usagef("--increment needs --clock")
		case *file != "" && position.Path != "":
			return usagef("give a FILE or --pgn, but not both")
		case *file == "-" || position.Path == "-":
			return usagef("the FILE cannot be stdin, which your moves are read from")
		}
		position.Path = cmp.Or(position.Path, *file)
		goesOn := position.Path != "" || position.Moves != ""
		if !goesOn {
			position.FEN = cmp.Or(position.FEN, a.rules.ShuffledStart(rand.Uint64()))
		}
		p, err := position.open()
		if err != nil {
			return err
		}
		g := p.Game
		if goesOn && !cmd.Flags().Changed("color") {
			color = review.SideName(g.Turn())
		}
		options, limits, err := think.resolve(a.cores)
		if err = cmp.Or(err, options.Evaluation.CheckFor(g)); err != nil {
			return err
		}
		think.warnOfTables(newProgress(cmd, "").say, options, g)
		sides := map[string]engine.Color{"white": engine.White, "black": engine.Black, "random": engine.Color(rand.IntN(2))}
		config := protocol.PlayConfig{Game: g, Person: sides[color], Options: options, Limits: limits, Rules: a.rules, OwnBook: *useBook}
		if clock.Remaining > 0 {
			config.Clock, config.Limits.MoveTime = &clock, think.moveTime
		}
		return protocol.Play(cmd.Context(), consoleStreams(cmd, *asJSON), config)
	})
	return cmd
}
