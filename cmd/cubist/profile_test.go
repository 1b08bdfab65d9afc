package main

import (
	"bytes"
	"io"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/cubist-engine/cubist/bench"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/perft"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/search"
)

// The benchmarks in this file are the work that default.pgo is a profile of.

func BenchmarkSearch(b *testing.B) {
	for _, v := range engine.Variants() {
		b.Run(v.Name, func(b *testing.B) {
			for b.Loop() {
				if err := bench.Run(b.Context(), engine.Rules{Variant: v.Name}, bench.DefaultDepth+2, search.Options{}, io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkPerft(b *testing.B) {
	for _, v := range engine.Variants() {
		b.Run(v.Name, func(b *testing.B) {
			g, err := engine.NewGame(engine.Rules{Variant: v.Name}, "")
			if err != nil {
				b.Fatal(err)
			}
			board, _ := g.Snapshot(0)
			depth := 1
			for board.Perft(depth) < 3e6 {
				depth++
			}
			for b.Loop() {
				if _, err := perft.Divide(b.Context(), board, depth, perft.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkFiles(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	var text []byte
	for range 2000 {
		g := testutil.Game(b, engine.Rules{Variant: engine.Chess}, "")
		for moves := g.LegalMoves(); len(moves) > 0 && g.Plies() < 100; moves = g.LegalMoves() {
			_ = g.Make(moves[random.IntN(len(moves))]) // It is legal.
		}
		text, _ = pgn.FromGame(g).AppendText(text)
	}
	for name, command := range map[string][]string{
		"convert": {"convert", "-"},
		"book":    {"book", "build", "-", "--replace", "--output", filepath.Join(b.TempDir(), "book.bin")},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				root := newRoot(1)
				root.SetArgs(command)
				root.SetIn(bytes.NewReader(text))
				root.SetOut(io.Discard)
				root.SetErr(io.Discard)
				if err := root.ExecuteContext(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
