// Package diagram draws a position of any of the games: as SVG, or in colour for a terminal.
package diagram

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Diagram is a position, and how it is to be drawn.
type Diagram struct {
	// Viewer is the side at the bottom.
	Viewer engine.Color
	Arrows []Arrow

	game   *engine.Game
	layout game.Diagram
	// last has the squares of the last move.
	last []string
}

// New returns the diagram of a game's current position, as White sees it.
func New(g *engine.Game) *Diagram {
	board, _ := g.Snapshot(0)
	d := &Diagram{game: g.Clone(), layout: board.Diagram()}
	if before := g.Clone(); before.Undo() {
		d.last = ArrowOf(before, g.Moves()[before.Plies()]).Path
	}
	return d
}

// Arrow is a way across the board. One that stays on its square is drawn as a ring.
type Arrow struct {
	// Path has the squares from the first to the last.
	Path []string
	// Becomes is the piece that the moving one turns into, if it does.
	Becomes engine.Piece
	// IsBad marks a move that should not be played.
	IsBad bool
}

// ArrowOf returns the arrow of a move in a game's current position. It has no path unless the move is legal.
func ArrowOf(g *engine.Game, m engine.Move) Arrow {
	d, err := g.Describe(m)
	if err != nil {
		return Arrow{}
	}
	a := Arrow{Path: slices.Concat([]string{d.From}, d.Via, []string{d.To})}
	if d.Becomes != 0 {
		a.Becomes = engine.Piece{Color: d.Piece.Color, Role: d.Becomes}
	}
	return a
}

var twoSquares = regexp.MustCompile(`^([a-h][1-8])[-x]?([a-h][1-8])$`)

// AddArrow adds the arrow of a legal move, or one between any two squares, as in g8f6. One square twice is a ring.
func (d *Diagram) AddArrow(text string) error {
	m, err := d.game.Parse(text)
	if err == nil {
		d.Arrows = append(d.Arrows, ArrowOf(d.game, m))
		return nil
	}
	squares := twoSquares.FindStringSubmatch(text)
	if squares == nil {
		return fmt.Errorf("%s is neither two squares nor a legal move: %w", game.Quote(text), err)
	}
	for _, name := range squares[1:] {
		if square, _ := game.ParseSquare(name); d.layout.Cells[square] == 0 {
			return fmt.Errorf("%s: the game is not played on %s", game.Quote(text), name)
		}
	}
	d.Arrows = append(d.Arrows, Arrow{Path: squares[1:]})
	return nil
}

// cell is a square as the viewer sees it.
type cell struct {
	name        string
	column, row int
	// piece is the zero value on an empty square.
	piece                             engine.Piece
	isInPlay, isDark, isLast, isCheck bool
}

// place returns a square's column and row, from the viewer's top left.
func (d *Diagram) place(name string) (column, row int) {
	file, rank := int(name[0]-'a'), int(name[1]-'1')
	if d.Viewer == engine.Black {
		return d.layout.Files - 1 - file, rank
	}
	return file, d.layout.Ranks - 1 - rank
}

// rows returns the board from the viewer's top left.
func (d *Diagram) rows() [][]cell {
	rows := make([][]cell, d.layout.Ranks)
	for row := range rows {
		rows[row] = make([]cell, d.layout.Files)
	}
	for rank := range d.layout.Ranks {
		for file := range d.layout.Files {
			c := cell{name: game.SquareName(uint8(8*rank + file)), isInPlay: d.layout.Cells[8*rank+file] != 0, isDark: (file+rank)%2 == 0}
			c.column, c.row = d.place(c.name)
			c.piece, _ = d.game.PieceAt(c.name)
			c.isLast = slices.Contains(d.last, c.name)
			c.isCheck = d.layout.InCheck && c.piece == engine.Piece{Color: d.game.Turn(), Role: engine.King}
			rows[c.row][c.column] = c
		}
	}
	return rows
}

func (d *Diagram) isCheckers() bool { return d.game.Rules().Variant == engine.Rubiks }

func (d *Diagram) hasStocks() bool { return d.layout.Stocks != nil }
