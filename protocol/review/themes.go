package review

import (
	"maps"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
)

// Themes lists the themes that a puzzle can have.
func Themes() []string {
	return strings.Fields("capture castling chain check crowning en-passant jump mate promotion quiet rescue rotation sacrifice")
}

// themesOf describes the solver's moves in a legal line from a game's position.
func themesOf(g *engine.Game, line []engine.Move, mates bool) []string {
	g = g.Clone()
	has := map[string]bool{"mate": mates}
	note := func(theme string, applies bool) { has[theme] = has[theme] || applies }
	var last engine.MoveDescription
	for ply, m := range line {
		d, _ := g.Describe(m)
		if g.Make(m) != nil {
			break
		}
		victims := slices.Concat(d.Captured, d.Flipped)
		if ply%2 == 1 {
			note("sacrifice", len(last.Captured)+len(last.Flipped) == 0 && slices.ContainsFunc(victims, func(p engine.PlacedPiece) bool { return p.Square == last.To }))
			continue
		}
		note(strings.ReplaceAll(string(d.Kind), " ", "-"), d.Kind != engine.Normal)
		note("chain", len(d.Via) > 0)
		note("rescue", slices.ContainsFunc(d.Flipped, func(p engine.PlacedPiece) bool { return p.Piece.Color == d.Piece.Color }))
		last = d
		if ply == 0 {
			note("capture", len(d.Captured) > 0)
			note("check", g.InCheck())
			note("quiet", d.Kind == engine.Normal && len(victims) == 0 && !g.InCheck())
		}
	}
	maps.DeleteFunc(has, func(_ string, applies bool) bool { return !applies })
	return append([]string{}, slices.Sorted(maps.Keys(has))...)
}
