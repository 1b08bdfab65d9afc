// Package study keeps one game of a PGN file while a person walks through it and edits it.
package study

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

// Study is a game's tree, and a place in it.
type Study struct {
	// base is the game as it was read or last saved.
	base     *pgn.Record
	root, at *pgn.Node
	// board has been played up to at.
	board *engine.Game
	// history has the state before each edit.
	history []state

	// path is the file that base is in or, if base has no number, that it is to be saved as. It may be empty.
	path string
	// savedText is the text of the game at a time when it had no changes.
	savedText string
	draft     *draft
}

// state is a copy of the tree, with the index of each child that leads to the place.
type state struct {
	line  pgn.Line
	place []int
}

// maxUndos bounds the memory that the history takes.
const maxUndos = 200

// Node returns the current place.
func (s *Study) Node() *pgn.Node { return s.at }

// Position returns the game up to the current place. The caller must not change it.
func (s *Study) Position() *engine.Game { return s.board }

func (s *Study) goTo(n *pgn.Node) {
	for s.board.Undo() {
	}
	for _, step := range n.Path() {
		_ = pgn.Ply{Move: step.Move}.Play(s.board) // The tree holds only legal moves.
	}
	s.at = n
}

func (s *Study) state() state {
	st := state{line: s.root.Line()}
	for _, n := range s.at.Path() {
		st.place = append(st.place, n.Index())
	}
	return st
}

func (s *Study) restore(st state) {
	s.root = pgn.NewTree(st.line)
	n := s.root
	for _, index := range st.place {
		n = n.Children[index]
	}
	s.goTo(n)
}

// Back goes some plies back, or as far as it can.
func (s *Study) Back(plies int) error {
	if s.at == s.root {
		return errors.New("this is the start of the game")
	}
	n := s.at
	for ; plies > 0 && n != s.root; plies-- {
		n = n.Parent
	}
	s.goTo(n)
	return nil
}

// Next goes some plies along the current line, or as far as it can.
func (s *Study) Next(plies int) error {
	if len(s.at.Children) == 0 {
		return errors.New("the line ends here; type a move to go on")
	}
	n := s.at
	for ; plies > 0 && len(n.Children) > 0; plies-- {
		n = n.Children[0]
	}
	s.goTo(n)
	return nil
}

// GoToStart goes to the position before the first move.
func (s *Study) GoToStart() { s.goTo(s.root) }

// GoToEnd goes to the end of the current line.
func (s *Study) GoToEnd() { s.goTo(s.at.End()) }

// GoToMainLine goes back to where the current line left the main line.
func (s *Study) GoToMainLine() {
	n := s.at
	for n.Branch() != nil {
		n = n.Branch().Parent
	}
	s.goTo(n)
}

// GoToTurn goes to the position before a move of the current line or, if that ends too soon, of the main line.
func (s *Study) GoToTurn(turn pgn.Turn) error {
	plies := s.board.Plies() + turn.PliesAfter(pgn.TurnOf(s.board))
	for _, end := range []*pgn.Node{s.at.End(), s.root.End()} {
		if line := append([]*pgn.Node{s.root}, end.Path()...); plies >= 0 && plies < len(line) {
			s.goTo(line[plies])
			return nil
		}
	}
	return fmt.Errorf("neither this line nor the main line reaches move %s", turn)
}

// edit makes a change that Undo can take back. If the change fails, or the game could not be read again, nothing is changed.
func (s *Study) edit(change func() error) error {
	before := s.state()
	textBefore, _ := s.text() // It was checked when it was made.
	err := change()
	var text string
	if err == nil {
		text, err = s.text()
	}
	if err != nil {
		s.restore(before)
		return err
	}
	if text == textBefore {
		return nil
	}
	s.history = append(s.history[max(len(s.history)-maxUndos+1, 0):], before)
	return s.keepDraft()
}

// Undo takes back the last edit.
func (s *Study) Undo() error {
	last := len(s.history) - 1
	if last < 0 {
		return errors.New("there is no edit to take back; back goes back one move")
	}
	s.restore(s.history[last])
	s.history = s.history[:last]
	return s.keepDraft()
}

// Discard takes back every change that has not been saved.
func (s *Study) Discard() error {
	return s.edit(func() error {
		s.root = pgn.NewTree(s.base.Line)
		s.goTo(s.root.End())
		return nil
	})
}

// Play plays a line from the current place, and adds whatever is new of its moves and notes.
// New moves extend the main line only of a game that has no result yet.
func (s *Study) Play(line pgn.Line) error {
	return s.edit(func() error {
		s.goTo(s.merge(s.at, line, s.base.Result == engine.Unfinished))
		return nil
	})
}

// Keep adds a line as analysis, with a comment at its end, and stays where it is.
func (s *Study) Keep(moves []engine.Move, comment string) error {
	var line pgn.Line
	for _, m := range moves {
		line.Plies = append(line.Plies, pgn.Ply{Move: m})
	}
	line.Plies[len(moves)-1].Annotate().Comments = []string{comment}
	return s.edit(func() error {
		s.merge(s.at, line, false)
		return nil
	})
}

// merge adds a line after a node, and returns the line's last node.
func (s *Study) merge(n *pgn.Node, line pgn.Line, mayExtendGame bool) *pgn.Node {
	n.Comments = union(n.Comments, line.Comments)
	for _, ply := range line.Plies {
		if len(n.Children) == 0 && n != s.root && n.Branch() == nil && n.Move != engine.NoMove && !mayExtendGame {
			n = repeatAsVariation(n)
		}
		// A game with no moves has none that a variation could replace.
		mayExtendGame = mayExtendGame || len(s.root.Children) == 0
		child := n.Child(ply.Move)
		if child == nil {
			child = n.Add(ply.Move)
		}
		if ply.Notes != nil {
			child.Glyphs, child.Comments = union(child.Glyphs, ply.Notes.Glyphs), union(child.Comments, ply.Notes.Comments)
			for _, variation := range ply.Notes.Variations {
				s.merge(n, variation, false)
			}
		}
		n = child
	}
	return n
}

// repeatAsVariation returns a variation that starts with the last move of the game. That is how PGN holds analysis of the final position.
func repeatAsVariation(last *pgn.Node) *pgn.Node {
	for _, other := range last.Parent.Children[1:] {
		if other.Move == last.Move {
			return other
		}
	}
	return last.Parent.Add(last.Move)
}

func union[T comparable](have, more []T) []T {
	for _, item := range more {
		if !slices.Contains(have, item) {
			have = append(have, item)
		}
	}
	return have
}

// Delete removes the last move and all that follows it, and returns how many moves that is.
func (s *Study) Delete() (moves int, err error) {
	if s.at == s.root {
		return 0, errors.New("this is the start of the game; go past the move that is to be deleted")
	}
	for waiting := []*pgn.Node{s.at}; len(waiting) > 0; moves++ {
		waiting = append(waiting[1:], waiting[0].Children...)
	}
	return moves, s.edit(func() error {
		s.at.Remove()
		s.goTo(s.at.Parent)
		return nil
	})
}

// Promote swaps the current variation with the line that it branches from.
func (s *Study) Promote() error {
	branch := s.at.Branch()
	if branch == nil {
		return errors.New("this is the main line already")
	}
	return s.edit(func() error {
		branch.Promote()
		return nil
	})
}

// Comment adds a comment after the last move.
func (s *Study) Comment(text string) error {
	return s.edit(func() error {
		s.at.Comments = append(s.at.Comments, plain.Text(text))
		return nil
	})
}

// Uncomment removes the comments and the glyphs of the last move.
func (s *Study) Uncomment() error {
	return s.edit(func() error {
		s.at.Before, s.at.Comments, s.at.Glyphs = nil, nil, nil
		return nil
	})
}
