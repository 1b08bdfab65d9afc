package diagram

import (
	"fmt"
	"strings"

	"github.com/cubist-engine/cubist/engine"
)

// The colours are numbers of the usual palette of 256. The squares are dark enough for a white piece, and light enough for a black one.
const (
	lightSquare, darkSquare = 144, 65
	lastLight, lastDark     = 178, 136
	checkedSquare           = 167
	whitePiece, blackPiece  = 231, 16
)

// Both sides get the filled figures, since the hollow ones are faint.
var figures = map[engine.Role]string{
	engine.King: "♚", engine.Queen: "♛", engine.Rook: "♜", engine.Bishop: "♝", engine.Knight: "♞", engine.Pawn: "♟", engine.Man: "●",
}

// Terminal draws the board in colour, with the stocks and the last move.
func (d *Diagram) Terminal() string {
	var text strings.Builder
	rows := d.rows()
	for i, row := range rows {
		fmt.Fprintf(&text, " %c ", row[0].name[1])
		for _, c := range row {
			text.WriteString(paint(c.background(), c.piece))
		}
		if d.hasStocks() && i == 0 {
			text.WriteString(d.paintStock(1 - d.Viewer))
		} else if d.hasStocks() && i == len(rows)-1 {
			text.WriteString(d.paintStock(d.Viewer))
		}
		text.WriteString("\n")
	}
	text.WriteString("  ")
	for _, c := range rows[0] {
		fmt.Fprintf(&text, "  %c", c.name[0])
	}
	return text.String() + "\n"
}

func (c cell) background() int {
	switch {
	case c.isCheck:
		return checkedSquare
	case c.isLast && c.isDark:
		return lastDark
	case c.isLast:
		return lastLight
	case c.isDark:
		return darkSquare
	}
	return lightSquare
}

// paint draws one square, three characters wide.
func paint(background int, piece engine.Piece) string {
	return fmt.Sprintf("\x1b[48;5;%d;38;5;%dm %1s \x1b[0m", background, [2]int{whitePiece, blackPiece}[piece.Color], figures[piece.Role])
}

func (d *Diagram) paintStock(side engine.Color) string {
	text, stock := fmt.Sprintf("   %s's stock: ", side), d.game.Stock(side)
	for _, role := range stock {
		text += paint(lightSquare, engine.Piece{Color: side, Role: role})
	}
	if len(stock) == 0 {
		text += "empty"
	}
	return text
}
