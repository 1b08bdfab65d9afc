package testutil

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
)

// Row prints a row of a table of docs/reference/performance.md.
func Row(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

// Median returns the middle one of some values.
func Median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// GameOfVariations returns the PGN of one game of random Cubic Chess moves, with variations inside variations, in about some number of bytes.
func GameOfVariations(t Failer, bytes int) string {
	random, g := rand.New(rand.NewPCG(1, 2)), Game(t, engine.Rules{Variant: engine.Cubic}, "")
	var text strings.Builder
	// write adds a line, with variations until the text has reached some length.
	var write func(plies, until int)
	write = func(plies, until int) {
		start := g.Plies()
		for moves := g.LegalMoves(); len(moves) > 0 && g.Plies() < start+plies; moves = g.LegalMoves() {
			m := moves[random.IntN(len(moves))]
			fmt.Fprintf(&text, "%s ", g.NumberedLine([]engine.Move{m}))
			share := text.Len() + (until-text.Len())/(start+plies-g.Plies())
			for branches := 3; branches > 0 && text.Len() < share && g.Plies() > start; branches-- {
				text.WriteString("( ")
				write(8, text.Len()+(share-text.Len())/branches)
				text.WriteString(") ")
			}
			_ = g.Make(m) // It is legal.
		}
		for g.Plies() > start {
			g.Undo()
		}
	}
	text.WriteString("[Variant \"cubic\"]\n\n")
	write(80, bytes)
	return text.String() + "*\n"
}
