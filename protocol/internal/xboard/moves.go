package xboard

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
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
	return fmt.Sprintf("{W:%s B:%s} ", cmp.Or(stocks[0], "-"), cmp.Or(strings.ToUpper(stocks[1]), "-"))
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
	square, _ := game.ParseSquare(text[at : at+2]) // the text is known to have one there
	return square
}

func (s step) isRotation() bool { return s.from == s.to }

// staysPawn reports whether a move takes a pawn to the last rank with no promotion.
func (s step) staysPawn(l *game.Layout) bool {
	return s.suffix == "" && (l.Cells[s.from] == 'P' && s.to/8 == 7 || l.Cells[s.from] == 'p' && s.to/8 == 0)
}

// turning is a rotation, with the empty square that it goes out to and back
// from, since XBoard has no move that stays put.
type turning struct {
	move engine.Move
	face string
	via  uint8
}

// turnings lists a pawn's rotations, best face first. Each face has its own
// square, because XBoard 4.9 takes Black's trip for castling and passes it on
// without the face. They are the nearest empty squares that no pawn's move could
// be meant for, each on its own file, and run from the a-file's side to the h-file's.
func turnings(g *engine.Game, pawn uint8) (all []turning) {
	for _, m := range g.LegalMoves() {
		if s := stepOf(g, m); s.isRotation() && s.from == pawn {
			all = append(all, turning{move: m, face: s.suffix})
		}
	}
	slices.SortFunc(all, func(a, b turning) int { return strings.Index("qrbn", a.face) - strings.Index("qrbn", b.face) })
	l := layoutOf(g)
	vias := make([]uint8, len(all))
	for i := range vias {
		vias[i] = nearestTurningSquare(&l, pawn)
		for rank := range l.Ranks {
			l.Cells[8*rank+int(vias[i]%8)] = l.Cells[pawn]
		}
	}
	slices.SortFunc(vias, func(a, b uint8) int { return int(a%8) - int(b%8) })
	for i, via := range vias {
		all[i].via = via
	}
	return all
}

func nearestTurningSquare(l *game.Layout, pawn uint8) (nearest uint8) {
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
		all := turnings(g, s.from)
		pawn, via := game.SquareName(s.from), game.SquareName(all[slices.IndexFunc(all, func(t turning) bool { return t.move == m })].via)
		return pawn + via + "," + via + pawn + s.suffix
	case s.staysPawn(&l):
		return g.UCI(m) + "p" // or XBoard would make it a queen
	}
	return g.UCI(m)
}

// mangled is what XBoard makes of Black's outAndBack.
var mangled = regexp.MustCompile(`^([a-h][1-8])([a-h][1-8]),([a-h][1-8]).[1-8]$`)

var outAndBack = regexp.MustCompile(`^([a-h][1-8])[a-h][1-8],[a-h][1-8]([a-h][1-8])([a-z]?)$`)

// readMove is the reverse of writeMove. A passed turn is NoMove.
func readMove(g *engine.Game, text string) (engine.Move, error) {
	if text == "@@@@" || text == "--" || text == "pass" || text == "null" {
		return engine.NoMove, nil
	}
	if legs := mangled.FindStringSubmatch(text); legs != nil && legs[1] == legs[2] {
		for _, t := range turnings(g, squareAt(text, 0)) {
			if game.SquareName(t.via) == legs[3] {
				return t.move, nil
			}
		}
		return engine.NoMove, errors.New("XBoard has left out the face, and no rotation goes by that square")
	}
	if legs := outAndBack.FindStringSubmatch(text); legs != nil && legs[1] == legs[2] {
		text = legs[1] + legs[2] + cmp.Or(legs[3], "p")
	}
	return g.Parse(text)
}
