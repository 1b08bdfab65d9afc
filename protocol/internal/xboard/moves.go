package xboard

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

func layoutOf(g *engine.Game) game.Diagram {
	board, _ := g.Snapshot(0)
	return board.Diagram()
}

// stockText shows the stocks for the thinking output, or is empty in a game without.
func stockText(g *engine.Game) string {
	stocks := layoutOf(g).Stocks
	if stocks == nil {
		return ""
	}
	return fmt.Sprintf("{W:%s B:%s} ", cmp.Or(stocks[0], "-"), cmp.Or(strings.ToUpper(stocks[1]), "-"))
}

// coordinateMove is a move in coordinate notation, as in e7e8q.
type coordinateMove struct {
	from, to uint8
	suffix   string
}

func coordinatesOf(g *engine.Game, m engine.Move) coordinateMove {
	return coordinateMove{m.From(), squareAt(g.UCI(m), 2), g.UCI(m)[4:]}
}

func squareAt(text string, at int) uint8 {
	square, _ := game.ParseSquare(text[at : at+2]) // the text is known to have one there
	return square
}

func (s coordinateMove) isRotation() bool { return s.from == s.to }

// staysPawn reports whether a move takes a pawn to the last rank with no promotion.
func (s coordinateMove) staysPawn(l *game.Diagram) bool {
	return s.suffix == "" && (l.Cells[s.from] == 'P' && s.to/8 == 7 || l.Cells[s.from] == 'p' && s.to/8 == 0)
}

// rotation is a rotation as XBoard needs it. XBoard has no move that stays on its
// square, so the pawn goes out to the empty square via and back.
type rotation struct {
	move engine.Move
	face string
	via  uint8
}

// rotations lists a pawn's rotations, best face first. Each face has its own
// square, because XBoard 4.9 takes Black's trip for castling and passes it on
// without the face. They are the nearest empty squares that no pawn's move could
// be meant for, each on its own file, and run from the a-file's side to the h-file's.
func rotations(g *engine.Game, pawn uint8) (all []rotation) {
	for _, m := range g.LegalMoves() {
		if s := coordinatesOf(g, m); s.isRotation() && s.from == pawn {
			all = append(all, rotation{move: m, face: s.suffix})
		}
	}
	slices.SortFunc(all, func(a, b rotation) int { return strings.Index("qrbn", a.face) - strings.Index("qrbn", b.face) })
	l := layoutOf(g)
	vias := make([]uint8, len(all))
	for i := range vias {
		vias[i] = nearestViaSquare(&l, pawn)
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

func rotationOf(g *engine.Game, m engine.Move) rotation {
	all := rotations(g, m.From())
	return all[slices.IndexFunc(all, func(r rotation) bool { return r.move == m })]
}

func nearestViaSquare(l *game.Diagram, pawn uint8) (nearest uint8) {
	minDistance := 1 << 10
	for square, cell := range l.Cells {
		files, ranks := square%8-int(pawn%8), square/8-int(pawn/8)
		if l.Cells[pawn] == 'p' {
			ranks = -ranks
		}
		ahead := ranks == 1 && files*files <= 1 || ranks == 2 && files == 0
		if distance := files*files + ranks*ranks; cell == game.EmptyCell && !ahead && distance < minDistance {
			nearest, minDistance = uint8(square), distance
		}
	}
	return nearest
}

// writeMove writes a legal move so that XBoard draws it rightly.
func writeMove(g *engine.Game, m engine.Move) string {
	l, s := layoutOf(g), coordinatesOf(g, m)
	switch san := g.SAN(m); {
	case g.Rules().Chess960 && strings.HasPrefix(san, "O-O"):
		return strings.TrimRight(san, "+#")
	case s.isRotation():
		pawn, via := game.SquareName(s.from), game.SquareName(rotationOf(g, m).via)
		return pawn + via + "," + via + pawn + s.suffix
	case s.staysPawn(&l):
		return g.UCI(m) + "p" // or XBoard would make it a queen
	}
	return g.UCI(m)
}

// rotationWithoutFace is how XBoard 4.9 passes on Black's rotation: as a castling, h7h7,g8i7.
var rotationWithoutFace = regexp.MustCompile(`^([a-h][1-8])([a-h][1-8]),([a-h][1-8]).[1-8]$`)

var twoLegMove = regexp.MustCompile(`^([a-h][1-8])[a-h][1-8],[a-h][1-8]([a-h][1-8])([a-z]?)$`)

// readMove is the reverse of writeMove. A null move is NoMove.
func readMove(g *engine.Game, text string) (engine.Move, error) {
	if text == "@@@@" || text == "--" || text == "pass" || text == "null" {
		return engine.NoMove, nil
	}
	if legs := rotationWithoutFace.FindStringSubmatch(text); legs != nil && legs[1] == legs[2] {
		for _, t := range rotations(g, squareAt(text, 0)) {
			if game.SquareName(t.via) == legs[3] {
				return t.move, nil
			}
		}
		return engine.NoMove, errors.New("XBoard has left out the face, and no rotation goes by that square")
	}
	if legs := twoLegMove.FindStringSubmatch(text); legs != nil && legs[1] == legs[2] {
		text = legs[1] + legs[2] + cmp.Or(legs[3], "p")
	}
	return g.Parse(text)
}
