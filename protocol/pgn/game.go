// Package pgn reads and writes games in Portable Game Notation, for every game
// that Cubist plays. It reads files as people save and type them, and writes the
// export format.
package pgn

import (
	"slices"

	"github.com/cubist-engine/cubist/engine"
)

// Tag is a tag pair.
type Tag struct{ Name, Value string }

// Game is one game with its annotations.
type Game struct {
	// Tags holds all but Result, Variant, SetUp, FEN and the rule options, which
	// the fields below stand for.
	Tags  []Tag
	Rules engine.Rules
	// FEN is the start position, or empty for the standard one.
	FEN    string
	Line   Line
	Result engine.Result
}

// Line is the main line or a variation.
type Line struct {
	// Comments come before the first move.
	Comments []string
	Plies    []Ply
}

// Ply is a move and its annotations.
type Ply struct {
	// Move is [engine.NoMove] for a null move.
	Move engine.Move
	// Notes is nil if there are none.
	Notes *Notes
}

// Notes is what follows a move.
type Notes struct {
	// Glyphs are numeric annotation glyphs (NAGs): 1 is "!", 2 is "?" and so on.
	Glyphs   []int
	Comments []string
	// Variations are played in place of the move.
	Variations []Line
}

// Annotate returns the ply's notes, which it first makes if there are none.
func (p *Ply) Annotate() *Notes {
	if p.Notes == nil {
		p.Notes = &Notes{}
	}
	return p.Notes
}

// FromGame returns the record of a game, with its result by the rules.
func FromGame(g *engine.Game) *Game {
	record := &Game{Rules: g.Rules(), FEN: g.StartFEN(), Result: g.Outcome().Result}
	for _, m := range g.Moves() {
		record.Line.Plies = append(record.Line.Plies, Ply{Move: m})
	}
	return record
}

// Tag returns a tag's value, or "".
func (g *Game) Tag(name string) string {
	if i := g.tagIndex(name); i >= 0 {
		return g.Tags[i].Value
	}
	return ""
}

// SetTag adds a tag, or changes its value.
func (g *Game) SetTag(name, value string) {
	if i := g.tagIndex(name); i >= 0 {
		g.Tags[i].Value = value
	} else {
		g.Tags = append(g.Tags, Tag{name, value})
	}
}

func (g *Game) tagIndex(name string) int {
	return slices.IndexFunc(g.Tags, func(t Tag) bool { return t.Name == name })
}

// Replay plays the main line.
func (g *Game) Replay() (*engine.Game, error) {
	played, err := engine.NewGame(g.Rules, g.FEN)
	for i := 0; err == nil && i < len(g.Line.Plies); i++ {
		err = g.Line.Plies[i].Play(played)
	}
	return played, err
}

// Play makes the ply's move, which may be a null move.
func (p Ply) Play(g *engine.Game) error {
	if p.Move == engine.NoMove {
		return g.Pass()
	}
	return g.Make(p.Move)
}

// Variations returns each variation, at any depth, as a game from the start of at most some plies.
// A move that is marked ? or ?? is left out, with all that follows it, if it is not on the main line.
func (g *Game) Variations(plies int) (games []*engine.Game, err error) {
	board, err := engine.NewGame(g.Rules, g.FEN)
	if err != nil {
		return nil, err
	}
	const mistake, blunder = 2, 4
	var walk func(n *Node) error
	walk = func(n *Node) error {
		for _, child := range n.Children {
			isBad := slices.Contains(child.Glyphs, mistake) || slices.Contains(child.Glyphs, blunder)
			isVariation := child.Branch() != nil
			if board.Plies() >= plies || isBad && isVariation {
				continue
			}
			if err := (Ply{Move: child.Move}).Play(board); err != nil {
				return err
			}
			before := len(games)
			if err := walk(child); err != nil {
				return err
			}
			if isVariation && len(games) == before {
				games = append(games, board.Clone())
			}
			board.Undo()
		}
		return nil
	}
	err = walk(NewTree(g.Line))
	return games, err
}
