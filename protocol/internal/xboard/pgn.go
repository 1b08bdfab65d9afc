package xboard

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

// XBoard 4.9 cannot load any single move that changes a piece where it stands, not even the a2b1-a2n that it saves.
// So a rotation is written as a detour of three plies: the pawn goes to an empty square with its
// new face, comes back, and then stays where it is, to give the turn away. That is "a2b1=N b1a2 a2a2".
// A null move would not do, since XBoard sends the engine a FEN in its place, which has no stocks.
const fillerPlies = 2

// AppendPGN appends a game in a form that XBoard can load.
func AppendPGN(text []byte, g *pgn.Game) ([]byte, error) {
	if g.Rules.Variant == engine.Rubiks {
		return text, errors.New("XBoard cannot show Rubik's Checkers")
	}
	if start, err := engine.NewGame(g.Rules, g.FEN); err == nil && len(start.Stock(engine.White))+len(start.Stock(engine.Black)) > 0 {
		return text, errors.New("XBoard cannot start a game with pieces in stock")
	}
	return g.AppendDialect(text, pgn.Dialect{Move: savedMove, RuleTags: savedRuleTags})
}

func savedMove(g *engine.Game, m engine.Move) string {
	if m == engine.NoMove {
		return g.SAN(m)
	}
	layout, move := layoutOf(g), coordinatesOf(g, m)
	switch {
	case move.isRotation():
		r := rotationOf(g, m)
		pawn, via := game.SquareName(move.from), game.SquareName(r.via)
		return fmt.Sprintf("%s%s=%s %[2]s%[1]s %[1]s%[1]s", pawn, via, strings.ToUpper(r.face))
	case move.staysPawn(&layout):
		return strings.TrimRight(g.SAN(m), "+#") + "=P"
	}
	return g.SAN(m)
}

func savedRuleTags(start *engine.Game, tags []pgn.Tag) []pgn.Tag {
	if start.Rules().Variant != engine.Cubic {
		return tags
	}
	tags = slices.DeleteFunc(tags, func(t pgn.Tag) bool { return t.Name == "Variant" || t.Name == "FEN" || t.Name == "SetUp" })
	return append(tags, pgn.Tag{Name: "Variant", Value: engine.Cubic}, pgn.Tag{Name: "SetUp", Value: "1"}, pgn.Tag{Name: "FEN", Value: strings.Replace(start.FEN(), "[]", "", 1)})
}

var detourStart = regexp.MustCompile(`^([a-h][1-8])([a-h][1-8])([qrbn])$`)

// readDetour returns the rotation whose detour starts with a move, or no move.
func readDetour(g *engine.Game, text string) engine.Move {
	parts := detourStart.FindStringSubmatch(text)
	if parts == nil {
		return engine.NoMove
	}
	for _, r := range rotations(g, squareAt(text, 0)) {
		if game.SquareName(r.via) == parts[2] && r.face == parts[3] {
			return r.move
		}
	}
	return engine.NoMove
}

// detours counts the filler plies that the GUI has made after a rotation, by the game's plies with that rotation.
type detours map[int]int

// skip reports whether the GUI's next move is a filler, and counts it if so.
func (d detours) skip(g *engine.Game) bool {
	made, isDetour := d[g.Plies()]
	if !isDetour || made == fillerPlies {
		return false
	}
	d[g.Plies()]++
	return true
}

// undo takes back one of the GUI's plies.
func (d detours) undo(g *engine.Game) {
	if d[g.Plies()] > 0 {
		d[g.Plies()]--
		return
	}
	delete(d, g.Plies())
	g.Undo()
}
