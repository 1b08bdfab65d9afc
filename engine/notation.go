package engine

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cubist-engine/cubist/internal/board/game"
)

const passUCI = "0000"

// PassSAN is how a passed turn is written for people.
const PassSAN = "--"

// UCI writes a legal move of the current position for programs, as in e2e4.
// Anything else is written 0000.
func (g *Game) UCI(m Move) string {
	if !isLegal(g.board, m) {
		return passUCI
	}
	return g.board.UCI(m)
}

// SAN writes a legal move of the current position for people, as in Nf3 or
// h7(Q). Anything else is written --.
func (g *Game) SAN(m Move) string {
	if !isLegal(g.board, m) {
		return PassSAN
	}
	return g.board.SAN(m)
}

// MoveText is a move in both notations, as JSON has it.
type MoveText struct {
	UCI string `json:"uci"`
	SAN string `json:"san"`
}

// MoveText writes a legal move of the current position both ways.
func (g *Game) MoveText(m Move) MoveText { return MoveText{g.UCI(m), g.SAN(m)} }

// LineText is a line of play in both notations, as JSON has it.
type LineText struct {
	UCI []string `json:"uci"`
	SAN []string `json:"san"`
}

// LineText writes a line of play from the current position both ways, as far as it is legal.
func (g *Game) LineText(line []Move) LineText { return LineText{g.UCILine(line), g.SANLine(line)} }

// Move returns the move at a place in the line.
func (l LineText) Move(i int) MoveText { return MoveText{l.UCI[i], l.SAN[i]} }

// UCIMoves writes the moves played so far, as they follow [Game.StartFEN].
func (g *Game) UCIMoves() []string {
	texts := make([]string, len(g.moves))
	for i, m := range g.moves {
		texts[i] = passUCI
		if m != NoMove {
			texts[i] = g.board.UCI(m)
		}
	}
	return texts
}

// UCILine writes a line of play from the current position, as far as it is legal.
func (g *Game) UCILine(line []Move) []string { return g.writeLine(line, game.Board.UCI) }

// SANLine is like [Game.UCILine], for people.
func (g *Game) SANLine(line []Move) []string { return g.writeLine(line, game.Board.SAN) }

func (g *Game) writeLine(line []Move, write func(game.Board, game.Move) string) []string {
	texts := make([]string, 0, len(line))
	for _, m := range line {
		if !isLegal(g.board, m) {
			break
		}
		texts = append(texts, write(g.board, m))
		g.board.Make(m)
	}
	for range texts {
		g.board.Unmake()
	}
	return texts
}

// NumberedLine writes a line of play as a book does: "7... c6 8. Ne2 c6(B)".
func (g *Game) NumberedLine(line []Move) string {
	var words []string
	for i, san := range g.SANLine(line) {
		switch ply := i + int(g.Turn()); {
		case i == 0:
			words = append(words, g.moveLabel())
		case ply%2 == 0:
			words = append(words, fmt.Sprint(g.MoveNumber()+ply/2, "."))
		}
		words = append(words, san)
	}
	return strings.Join(words, " ")
}

// Diagram draws the board in plain text as a side sees it, with both stocks in
// a game that has them.
func (g *Game) Diagram(viewer Color) string {
	l := g.board.Diagram()
	// nth counts files from the viewer's left, and ranks from the viewer's edge.
	nth := func(i, count int) int {
		if viewer == Black {
			return count - 1 - i
		}
		return i
	}
	var text strings.Builder
	for row := l.Ranks - 1; row >= 0; row-- {
		rank := nth(row, l.Ranks)
		line := fmt.Sprintf(" %d ", rank+1)
		for column := range l.Files {
			line += " " + string(max(l.Cells[8*rank+nth(column, l.Files)], ' '))
		}
		if l.Stocks != nil && (rank == 0 || rank == l.Ranks-1) {
			owner := Color(min(rank, 1))
			line += fmt.Sprintf("    %s's stock: %s", owner, cmp.Or(l.Stocks[owner], "empty"))
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	text.WriteString("   ")
	for column := range l.Files {
		fmt.Fprintf(&text, " %c", 'a'+nth(column, l.Files))
	}
	return text.String() + "\n"
}
