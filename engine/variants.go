package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/engine/rubiks"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// The names of the variants. The set is closed: each layer that differs by game has one switch over these.
const (
	Cubic  = "cubic"
	Rubiks = "rubiks"
	Chess  = "chess"
)

// Variant describes one of the games.
type Variant struct {
	// Name is used in options, flags and PGN tags.
	Name string
	// Title is for people.
	Title string
}

// Variants lists the games, the default first.
func Variants() []Variant {
	return []Variant{{Cubic, "Cubic Chess"}, {Rubiks, "Rubik's Checkers Challenge"}, {Chess, "Chess"}}
}

// FindVariant looks a game up by its name or title, in any letter case.
func FindVariant(name string) (Variant, error) {
	wanted := simplify(name)
	switch wanted {
	case "rubik", "rubikscheckers":
		wanted = Rubiks
	case "standard", "normal", "orthodox", "fromposition":
		wanted = Chess
	}
	names := make([]string, 0, 3)
	for _, v := range Variants() {
		if wanted == v.Name || len(wanted) > len(v.Name) && wanted == simplify(v.Title) {
			return v, nil
		}
		names = append(names, v.Name)
	}
	return Variant{}, fmt.Errorf("%s is not a game that Cubist plays; the variants are %s", game.Quote(name), strings.Join(names, ", "))
}

// simplify keeps a name's letters and digits, in lower case.
func simplify(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(name))
}

// DeclaredVariant returns the name of the only variant that a FEN can be of, or
// "" if it could be of several.
func DeclaredVariant(fen string) string {
	if fen == "" {
		return ""
	}
	fields, _ := game.SplitFEN(fen) // a broken FEN is reported when it is read
	switch {
	case strings.Contains(fields.Board, "["):
		return Cubic
	case isCheckersBoard(fields.Board):
		return Rubiks
	}
	return ""
}

// isCheckersBoard reports whether a board has only kings and men, and is not a
// chess board with a king or none a side.
func isCheckersBoard(board string) bool {
	const chessRanks = 8
	ranks := strings.Count(board, "/") + 1
	hasOnlyKingsAndMen := strings.Trim(board, "KMkm/0123456789") == ""
	couldBeChess := ranks == chessRanks && !strings.ContainsAny(board, "Mm") && strings.Count(board, "K") <= 1 && strings.Count(board, "k") <= 1
	return hasOnlyKingsAndMen && ranks >= checkers.MinSize && !couldBeChess
}

// openBoard reads a FEN, or sets up the start position if the FEN is empty. It returns warnings of what it dropped from the FEN.
func openBoard(rules Rules, fen string) (game.Board, []string, error) {
	if rules.Variant == Rubiks {
		board, err := rubiks.NewBoard(fen, rubiks.Rules{ForcedJumps: rules.ForcedJumps, Board: rules.Board})
		return board, nil, err
	}
	chessRules := chess.Rules{Cubic: rules.Variant == Cubic, Chess960: rules.Chess960}
	if fen == "" {
		return chess.StartBoard(chessRules), nil, nil
	}
	return chess.NewBoard(fen, chessRules)
}

// boardSizes lists the two boards that the game is sold and studied on, and then the rest.
func boardSizes() []string {
	sizes := []string{checkers.DefaultSize, "8x6"}
	for files := checkers.MinSize; files <= checkers.MaxSize; files++ {
		for ranks := checkers.MinSize; ranks <= checkers.MaxSize; ranks++ {
			if size := fmt.Sprintf("%dx%d", files, ranks); !slices.Contains(sizes, size) {
				sizes = append(sizes, size)
			}
		}
	}
	return sizes
}
