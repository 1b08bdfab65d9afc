package pgn

import (
	"slices"

	"github.com/cubist-engine/cubist/engine"
)

// Node is a position in a game's tree of variations, which is easier to edit than a [Line].
type Node struct {
	// Parent is nil at the root, which has no Move.
	Parent *Node
	Move   engine.Move
	// Before has the comments that open a variation, and Comments those after the move. At the root those open the game.
	Before, Comments []string
	Glyphs           []int
	// Children has the move of the line first, and then its variations.
	Children []*Node
}

// NewTree returns the root of a line's tree.
func NewTree(line Line) *Node {
	root := &Node{Comments: slices.Clone(line.Comments)}
	root.addLine(Line{Plies: line.Plies})
	return root
}

func (n *Node) addLine(line Line) {
	before := slices.Clone(line.Comments)
	for _, ply := range line.Plies {
		child := n.Add(ply.Move)
		child.Before, before = before, nil
		if ply.Notes != nil {
			child.Comments, child.Glyphs = slices.Clone(ply.Notes.Comments), slices.Clone(ply.Notes.Glyphs)
			for _, variation := range ply.Notes.Variations {
				n.addLine(variation)
			}
		}
		n = child
	}
}

// Add adds a move as the last child, even if there is one like it.
func (n *Node) Add(m engine.Move) *Node {
	child := &Node{Parent: n, Move: m}
	n.Children = append(n.Children, child)
	return child
}

// Child returns the first child with a move, or nil.
func (n *Node) Child(m engine.Move) *Node {
	if i := slices.IndexFunc(n.Children, func(child *Node) bool { return child.Move == m }); i >= 0 {
		return n.Children[i]
	}
	return nil
}

// Line returns a copy of all that follows the node, opened by its comments.
func (n *Node) Line() Line {
	line := Line{Comments: slices.Clone(n.Comments)}
	line.follow(n)
	return line
}

// follow adds the line that goes on from a node.
func (l *Line) follow(n *Node) {
	for ; len(n.Children) > 0; n = n.Children[0] {
		l.add(n.Children[0])
		for _, other := range n.Children[1:] {
			var variation Line
			variation.add(other)
			variation.follow(other)
			notes := l.Plies[len(l.Plies)-1].Annotate()
			notes.Variations = append(notes.Variations, variation)
		}
	}
}

// add adds one move. A variation that has been promoted leaves its opening comments on the move before.
func (l *Line) add(n *Node) {
	for _, comment := range n.Before {
		l.addComment(comment)
	}
	ply := Ply{Move: n.Move}
	if len(n.Comments)+len(n.Glyphs) > 0 {
		ply.Notes = &Notes{Glyphs: slices.Clone(n.Glyphs), Comments: slices.Clone(n.Comments)}
	}
	l.Plies = append(l.Plies, ply)
}

// Path returns the nodes from the first move to this one.
func (n *Node) Path() (path []*Node) {
	for ; n.Parent != nil; n = n.Parent {
		path = append(path, n)
	}
	slices.Reverse(path)
	return path
}

// End returns the last node of the line that goes on from this one.
func (n *Node) End() *Node {
	for len(n.Children) > 0 {
		n = n.Children[0]
	}
	return n
}

// Index returns the node's place among its parent's children.
func (n *Node) Index() int { return slices.Index(n.Parent.Children, n) }

// Branch returns the first move of the variation that the node is in, or nil on the main line.
func (n *Node) Branch() *Node {
	for ; n.Parent != nil; n = n.Parent {
		if n.Index() > 0 {
			return n
		}
	}
	return nil
}

// Promote makes the node its parent's first child.
func (n *Node) Promote() {
	n.Remove()
	n.Parent.Children = slices.Insert(n.Parent.Children, 0, n)
}

// Remove takes the node out of the tree, with all that follows it.
func (n *Node) Remove() {
	i := n.Index()
	n.Parent.Children = slices.Delete(n.Parent.Children, i, i+1)
}
