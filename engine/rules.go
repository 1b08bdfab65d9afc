// Package engine says what a game, a position and a move are, for every game
// that Cubist plays.
//
// A [Game] is a start position and the moves played from it. Package search
// finds good moves in one.
package engine

import (
	"cmp"
	"slices"

	"github.com/cubist-engine/cubist/engine/chess"
)

// Rules chooses a game. An option that the variant does not have is ignored.
type Rules struct {
	// Variant is a name from [Variants]. Empty means the variant that the FEN
	// declares, or else Rubik's Checkers if only its options are set, or else Cubic Chess.
	Variant string
	// Chess960 allows castling from any start, and writes it in UCI as the
	// king taking its rook.
	Chess960 bool
	// ForcedJumps makes a side in Rubik's Checkers jump an enemy if it can.
	ForcedJumps bool
	// Board is the size of the start position in Rubik's Checkers, from 4x4 to
	// 8x8, files first. Empty is 8x5.
	Board string
}

// Option is a choice of rules that some variant offers.
type Option struct {
	// Name is that of the UCI option and the PGN tag, and Flag that of the command-line flag.
	Name, Flag string
	// Usage describes it in a few words.
	Usage string
	// Choices lists its values, the default first. It is nil for a switch, which is off by default.
	Choices []string
	// OnlyStart is set if it changes where games start, and not how they are won.
	OnlyStart bool
}

// The names of the options.
const (
	chess960Option    = "UCI_Chess960"
	forcedJumpsOption = "ForcedJumps"
	boardOption       = "Board"
)

// Options lists the options of all variants.
func Options() []Option {
	return slices.Concat(Variant{Name: Chess}.Options(), Variant{Name: Rubiks}.Options())
}

// Options lists the variant's options.
func (v Variant) Options() []Option {
	if v.Name == Rubiks {
		return []Option{
			{Name: forcedJumpsOption, Flag: "forced-jumps", Usage: "a side that can jump an enemy must"},
			{Name: boardOption, Flag: "board", Usage: "the start position's `SIZE`, from 4x4 to 8x8", Choices: boardSizes(), OnlyStart: true},
		}
	}
	return []Option{{Name: chess960Option, Flag: "chess960", Usage: "castle as in Chess960", OnlyStart: true}}
}

// Option returns the value of an option by its name: "" if it is not set, and
// "true" for a switch that is on.
func (r Rules) Option(name string) string {
	switch {
	case name == chess960Option && r.Chess960, name == forcedJumpsOption && r.ForcedJumps:
		return "true"
	case name == boardOption:
		return r.Board
	}
	return ""
}

// With returns the rules with one option changed. "" and "false" unset it.
func (r Rules) With(name, value string) Rules {
	if value == "false" {
		value = ""
	}
	switch name {
	case chess960Option:
		r.Chess960 = value != ""
	case forcedJumpsOption:
		r.ForcedJumps = value != ""
	case boardOption:
		r.Board = value
	}
	return r
}

// resolve returns the rules with the variant's proper name, and without the options that the variant lacks.
// The FEN, which may be empty, decides the variant if the rules name none.
func (r Rules) resolve(fen string) (Rules, error) {
	implied := Cubic
	if (r.ForcedJumps || r.Board != "") && !r.Chess960 {
		implied = Rubiks
	}
	if r.Variant == "" {
		r.Variant = cmp.Or(DeclaredVariant(fen), implied)
	}
	v, err := FindVariant(r.Variant)
	if v.Name == Rubiks {
		return Rules{Variant: Rubiks, ForcedJumps: r.ForcedJumps, Board: r.Board}, nil
	}
	return Rules{Variant: v.Name, Chess960: r.Chess960}, err
}

// ShuffledStart returns the FEN of the Chess960 start position that a random number picks. Under other rules it returns "".
func (r Rules) ShuffledStart(n uint64) string {
	if resolved, err := r.resolve(""); err != nil || !resolved.Chess960 {
		return ""
	}
	return chess.ShuffledFEN(n)
}
