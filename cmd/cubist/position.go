package main

import (
	"cmp"
	"errors"
	"io/fs"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/records"
)

// positionHelp ends the help of every command that takes a position.
const positionHelp = `

The position is the end of a game in a PGN FILE ("-" is stdin), or a line of an
EPD FILE; --game and --at choose another. Without a FILE it is --fen, or the
start. Any --moves are played from there.`

// positionFlags is the one way to name a position.
type positionFlags struct {
	records.Source
	app *app
	cmd *cobra.Command
}

// addPositionFlags also lets the command take a FILE, which is in Path when it runs.
func (a *app) addPositionFlags(cmd *cobra.Command) *positionFlags {
	f := &positionFlags{app: a, cmd: cmd}
	flags := cmd.Flags()
	flags.Var(ranged(&f.Game, 1, math.MaxInt32), "game", "which game or position of the FILE (default 1)")
	flags.Var(&checkedFlag{kind: "MOVE", set: func(text string) (err error) {
		f.At, err = pgn.ParseTurn(text)
		return err
	}}, "at", "the position before this move of the game: 17 for White's, or 17... for Black's")
	flags.StringVar(&f.FEN, "fen", "", "the position, as a `FEN` (default: the start)")
	flags.StringVar(&f.Moves, "moves", "", "`MOVES` to play first, as a book prints them or in UCI")
	cmd.Long = cmp.Or(cmd.Long, cmd.Short+".") + positionHelp
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 1 {
			return errors.New("it takes one FILE at most (a FEN and moves need quotes around them)")
		}
		if len(args) == 1 {
			f.Path = args[0]
		}
		return nil
	}
	return f
}

// check refuses flags that do not go together.
func (f *positionFlags) check() error {
	switch {
	case f.Path != "" && f.FEN != "":
		return usagef("give a FILE or --fen, but not both (a FEN needs quotes around it)")
	case f.Path == "" && (f.Game > 0 || f.At != pgn.Turn{}):
		return usagef("--game and --at need a FILE")
	}
	return nil
}

// choosesOne reports whether a flag picks one position of the file.
func (f *positionFlags) choosesOne() bool { return f.Game > 0 || f.At != pgn.Turn{} || f.Moves != "" }

// open returns the position, and prints its warnings.
func (f *positionFlags) open() (records.Position, error) {
	if err := f.check(); err != nil {
		return records.Position{}, err
	}
	p, err := f.app.opener(newProgress(f.cmd, "")).Position(f.cmd.Context(), f.Source)
	if errors.Is(err, fs.ErrNotExist) && f.Moves != "" {
		return p, usagef("%w (moves need quotes around them)", err)
	}
	return p, err
}

// moveWords returns the moves of a flag that lists some, without their numbers.
func moveWords(values []string) (moves []string) {
	for word := range strings.FieldsSeq(strings.Join(values, " ")) {
		if _, move := pgn.CutTurn(word); move != "" {
			moves = append(moves, move)
		}
	}
	return moves
}
