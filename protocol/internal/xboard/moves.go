package xboard

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/game"
)

func layoutOf(g *engine.Game) game.Layout {
	board, _ := g.Snapshot(0)
	return board.Layout()
}

// stockText shows the stocks for the thinking output, or is empty in a game without.
func stockText(g *engine.Game) string {
	stocks := layoutOf(g).Stocks
	if stocks == nil {
		return ""
	}
	return fmt.Sprintf("{stocks: White %s, Black %s} ", cmp.Or(stocks[0], "-"), cmp.Or(strings.ToUpper(stocks[1]), "-"))
}

// step is a move as XBoard thinks of one.
type step struct {
	from, to uint8
	suffix   string
}

func stepOf(g *engine.Game, m engine.Move) step {
	return step{game.Move(m).From(), squareAt(g.UCI(m), 2), g.UCI(m)[4:]}
}

func squareAt(text string, at int) uint8 {
	square, _ := game.ParseSquare(text[at : at+2]) // the text is our own
	return square
}

func (s step) isRotation() bool { return s.from == s.to }

// staysPawn reports whether a move takes a pawn to the last rank with no promotion.
func (s step) staysPawn(l *game.Layout) bool {
	return s.suffix == "" && (l.Cells[s.from] == 'P' && s.to/8 == 7 || l.Cells[s.from] == 'p' && s.to/8 == 0)
}

// turningSquare returns where a rotating pawn goes out to and back from, since
// XBoard has no move that stays put. It is the nearest empty square that no
// pawn's move could be meant for.
func turningSquare(l *game.Layout, pawn uint8) (nearest uint8) {
	least := 1 << 10
	for square, cell := range l.Cells {
		files, ranks := square%8-int(pawn%8), square/8-int(pawn/8)
		if l.Cells[pawn] == 'p' {
			ranks = -ranks
		}
		ahead := ranks == 1 && files*files <= 1 || ranks == 2 && files == 0
		if distance := files*files + ranks*ranks; cell == game.EmptyCell && !ahead && distance < least {
			nearest, least = uint8(square), distance
		}
	}
	return nearest
}

// writeMove writes a legal move so that XBoard draws it rightly.
func writeMove(g *engine.Game, m engine.Move) string {
	l, s := layoutOf(g), stepOf(g, m)
	switch san := g.SAN(m); {
	case g.Rules().Chess960 && strings.HasPrefix(san, "O-O"):
		return strings.TrimRight(san, "+#")
	case s.isRotation():
		pawn, via := game.SquareName(s.from), game.SquareName(turningSquare(&l, s.from))
		return pawn + via + "," + via + pawn + s.suffix
	case s.staysPawn(&l):
		return g.UCI(m) + "p" // or XBoard would make it a queen
	}
	return g.UCI(m)
}

var outAndBack = regexp.MustCompile(`^([a-h][1-8])[a-h][1-8],[a-h][1-8]([a-h][1-8])([a-z]?)$`)

// readMove is the reverse of writeMove. A passed turn is NoMove.
func readMove(g *engine.Game, text string) (engine.Move, error) {
	if text == "@@@@" || text == "--" || text == "pass" || text == "null" {
		return engine.NoMove, nil
	}
	if legs := outAndBack.FindStringSubmatch(text); legs != nil && legs[1] == legs[2] {
		text = legs[1] + legs[2] + cmp.Or(legs[3], "p")
	}
	return g.Parse(text)
}
