package rubiks

import (
	"slices"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// UCI writes a move as b2c3, a1c3e5 or a1a1k.
func (b *Board) UCI(m game.Move) string {
	if m.Kind() == crown {
		return writePath([]checkers.Square{m.From(), m.From()}, "") + "k"
	}
	return writePath(path(m), "")
}

// SAN writes a move as b2-c3, a1xc3xe5 or a1(K).
func (b *Board) SAN(m game.Move) string { return string(appendSAN(nil, m)) }

// MakeSAN plays a legal move, and appends its SAN.
func (b *Board) MakeSAN(text []byte, m game.Move) []byte {
	b.Make(m)
	return appendSAN(text, m)
}

func appendSAN(text []byte, m game.Move) []byte {
	switch m.Kind() {
	case crown:
		return append(game.AppendSquare(text, toSquare64(m.From())), "(K)"...)
	case step:
		return appendPath(text, []checkers.Square{m.From(), m.To()}, "-")
	}
	return appendPath(text, path(m), "x")
}

func squareName(s checkers.Square) string { return game.SquareName(toSquare64(s)) }

func writePath(squares []checkers.Square, separator string) string {
	return string(appendPath(nil, squares, separator))
}

func appendPath(text []byte, squares []checkers.Square, separator string) []byte {
	text = game.AppendSquare(text, toSquare64(squares[0]))
	for _, s := range squares[1:] {
		text = game.AppendSquare(append(text, separator...), toSquare64(s))
	}
	return text
}

// path returns the squares that a piece stands on in the course of a move. Of
// the paths that jump the same pieces, it is the first in alphabetical order.
func path(m game.Move) []checkers.Square {
	if m.Kind() < jump {
		return []checkers.Square{m.From(), m.To()}
	}
	return paths([]checkers.Square{m.From()}, turnOf(m).Jumped)[0]
}

// Paths writes every way to make a chain that has a loop in it.
func (b *Board) Paths(m game.Move) (texts []string) {
	if all := paths([]checkers.Square{m.From()}, turnOf(m).Jumped); len(all) > 1 {
		for _, squares := range all {
			texts = append(texts, writePath(squares, ""))
		}
	}
	return texts
}

// jumpOffsets is the four jumps, in the alphabetical order of their landing squares.
var jumpOffsets = [4]int{-10, 8, -8, 10}

// paths returns, in alphabetical order, the continuations of a path that jump
// all the remaining pieces.
func paths(squares []checkers.Square, remaining checkers.Set) (all [][]checkers.Square) {
	if remaining == 0 {
		return [][]checkers.Square{squares}
	}
	at := int(squares[len(squares)-1])
	for _, offset := range jumpOffsets {
		if over := bitboard.Of(checkers.Square(at + offset/2)); at+offset >= 0 && over&remaining != 0 {
			all = append(all, paths(append(slices.Clip(squares), checkers.Square(at+offset)), remaining^over)...)
		}
	}
	return all
}
