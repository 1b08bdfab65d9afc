package main

import (
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/internal/sys/screen"
	"github.com/cubist-engine/cubist/protocol"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/search/book"
)

func (a *app) studyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "study [FILE]",
		Short: "Walk through a game with the engine, and keep variations and comments in its file",
		Long: `Study shows a position with its best lines, and takes moves and commands; help
lists those. The search goes on until the next key. FILE changes only at save,
and need not exist yet. Changes that are not saved come back next time.

From a pipe it takes the same words, and each search stops at --depth, --nodes
or --movetime. Changes that are not saved are then printed at the end.`,
		Example: `  cubist study games.pgn --game 3 --at 17...
  cubist study repertoire.pgn --variant rubiks
  printf 'goto 7...\nkeep 1\nsave\n' | cubist study games.pgn --depth 12`,
	}
	const defaultLines = 3
	think, position := addThinkingFlags(cmd, time.Second), a.addPositionFlags(cmd)
	cmd.Flags().Lookup("movetime").Usage = "search for this long (default: until the next key, or 1s from a pipe)"
	cmd.Flags().Var(engineOption(control.MultiPVOption, &think.options, defaultLines), "multipv", "how many best lines to show")
	bookPath := cmd.Flags().String("book", "", bookUsage)
	asJSON := cmd.Flags().Bool("json", false, "print one line of JSON for the first position, and one for each command")
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) (err error) {
		config := protocol.StudyConfig{AlwaysLimit: think.depth > 0 || think.nodes > 0 || think.moveTime > 0}
		if err := openStudy(position, &config); err != nil {
			return err
		}
		g := config.Position.Game
		if config.Options, config.Limits, err = think.resolve(a.cores); err != nil {
			return err
		}
		if err := config.Options.Evaluation.CheckFor(g); err != nil {
			return err
		}
		think.warnOfTables(newProgress(cmd, "").say, config.Options, g)
		if *bookPath != "" {
			if config.Book, err = book.Open(*bookPath); err != nil {
				return err
			}
			if err := checkBook(*bookPath, config.Book, g); err != nil {
				return err
			}
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGHUP)
		defer stop()
		return protocol.Study(ctx, consoleStreams(cmd, *asJSON), config)
	})
	return cmd
}

// openStudy finds the position. A FILE that does not exist yet is only where it will be saved.
func openStudy(position *positionFlags, config *protocol.StudyConfig) (err error) {
	if position.Path == "-" {
		return usagef("the FILE cannot be stdin, which your commands are read from")
	}
	config.Path, config.KeepDraft = position.Path, screen.IsTerminal(position.cmd.InOrStdin())
	config.Resume = position.At == pgn.Turn{} && position.Moves == ""
	_, err = os.Stat(position.Path)
	isNew := position.Path != "" && errors.Is(err, fs.ErrNotExist) && position.Game <= 1 && position.At == pgn.Turn{}
	if isNew {
		position.cmd.PrintErrf("note: %s does not exist yet; save makes it\n", position.Path)
		position.Path = ""
	}
	config.Position, err = position.open()
	if err == nil && !isNew && config.Position.Record.Number == 0 {
		config.Path = "" // A file of positions cannot take a game.
	}
	return err
}
