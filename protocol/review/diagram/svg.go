package diagram

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/protocol/internal/web/page"
)

//go:embed diagram.svg
var svgText string

var svgTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("diagram").Parse(svgText)) })

// File is the kind of file that WriteSVG makes.
var File = store.Kind{Name: "Cubist diagram", Matches: func(head []byte) bool {
	return bytes.HasPrefix(head, []byte(`<svg xmlns="http://www.w3.org/2000/svg" class="cubist-diagram" `))
}}

// Art returns the definitions of the pieces, which a page needs once for all its [Diagram.Inline] diagrams.
func Art() template.HTML { return template.HTML(page.Pieces) } //nolint:gosec // It is our own file.

// WriteSVG writes a picture that needs no other file.
func (d *Diagram) WriteSVG(w io.Writer) error {
	p := d.picture()
	p.Art = Art()
	return svgTemplate().Execute(w, p)
}

// Inline returns the picture for a page that has the [Art].
func (d *Diagram) Inline() (template.HTML, error) {
	var text strings.Builder
	err := svgTemplate().Execute(&text, d.picture())
	return template.HTML(text.String()), err //nolint:gosec // A template has escaped it.
}

// Lengths in the picture. A square is 100 wide, and the origin is the board's top left corner.
const (
	squareSize = 100
	// margin holds the coordinates on the left and below, and the mark of the side to move on the right.
	margin, topMargin = 44, 12
	stockHeight       = 76
	// stockStart leaves room for a stock's label, and stockStep is the room of one kind of piece with its count.
	stockStart, stockStep = 200, 110
	pixelsPerSquare       = 48
)

type point struct{ X, Y int }

type sprite struct {
	point
	ID string
	// IsTurned is set for a man that moves up the picture.
	IsTurned bool
	Count    int
}

type label struct {
	point
	Text string
}

type stock struct {
	Y      int
	Label  string
	Pieces []sprite
}

type arrowShape struct {
	// Shaft and Head are lists of points. A ring has neither.
	Shaft, Head string
	End         point
	Becomes     *sprite
	IsBad       bool
}

// picture is what the template draws.
type picture struct {
	Art                     template.HTML
	Title, FEN              string
	Corner, Size, Pixels    point
	Board                   point
	Dark, LastMove, Checked []point
	Pieces                  []sprite
	Coordinates             []label
	Stocks                  []stock
	Arrows                  []arrowShape
	// Mover is where the mark of the side to move stands.
	Mover        point
	IsWhitesTurn bool
}

func (d *Diagram) picture() *picture {
	variant, _ := engine.FindVariant(d.game.Rules().Variant) // A game's variant exists.
	p := &picture{
		Title: fmt.Sprintf("%s, %s to move", variant.Title, d.game.Turn()), FEN: d.game.FEN(), IsWhitesTurn: d.game.Turn() == engine.White,
		Board: point{d.layout.Files * squareSize, d.layout.Ranks * squareSize}, Corner: point{-margin, -topMargin},
	}
	p.Size = point{p.Board.X + 2*margin, p.Board.Y + topMargin + margin}
	p.Mover = point{p.Board.X + margin/2, margin / 2}
	if d.game.Turn() == d.Viewer {
		p.Mover.Y = p.Board.Y - margin/2
	}
	if d.hasStocks() {
		p.Corner.Y -= stockHeight
		p.Size.Y += 2 * stockHeight
		p.Stocks = []stock{d.stockAt(1-d.Viewer, -stockHeight), d.stockAt(d.Viewer, p.Board.Y+margin)}
	}
	p.Pixels = point{p.Size.X * pixelsPerSquare / squareSize, p.Size.Y * pixelsPerSquare / squareSize}
	for _, c := range slices.Concat(d.rows()...) {
		d.addCell(p, c)
	}
	for _, a := range d.Arrows {
		if len(a.Path) > 0 {
			p.Arrows = append(p.Arrows, d.shapeOf(a))
		}
	}
	return p
}

func (d *Diagram) addCell(p *picture, c cell) {
	const rankBaseline, fileBaseline = 60, 34
	corner := point{c.column * squareSize, c.row * squareSize}
	if c.isDark {
		p.Dark = append(p.Dark, corner)
	}
	if c.isLast {
		p.LastMove = append(p.LastMove, corner)
	}
	if c.isCheck {
		p.Checked = append(p.Checked, corner)
	}
	if c.piece.Role != 0 {
		p.Pieces = append(p.Pieces, d.spriteOf(c.piece, corner))
	}
	if c.column == 0 {
		p.Coordinates = append(p.Coordinates, label{point{-margin / 2, corner.Y + rankBaseline}, c.name[1:]})
	}
	if c.row == 0 {
		p.Coordinates = append(p.Coordinates, label{point{corner.X + squareSize/2, p.Board.Y + fileBaseline}, c.name[:1]})
	}
}

func (d *Diagram) spriteOf(piece engine.Piece, at point) sprite {
	shape := piece.Role.String()
	if d.isCheckers() {
		shape = "checker-" + shape
	}
	id := fmt.Sprintf("piece-%s-%s", strings.ToLower(piece.Color.String()), shape)
	// Men go back towards their own side.
	return sprite{point: at, ID: id, IsTurned: piece.Role == engine.Man && piece.Color != d.Viewer}
}

func (d *Diagram) stockAt(side engine.Color, y int) stock {
	s, roles := stock{Y: y, Label: side.String() + "'s stock:"}, d.game.Stock(side)
	for i, role := range roles {
		if i == 0 || role != roles[i-1] {
			s.Pieces = append(s.Pieces, d.spriteOf(engine.Piece{Color: side, Role: role}, point{X: stockStart + stockStep*len(s.Pieces)}))
		}
		s.Pieces[len(s.Pieces)-1].Count++
	}
	if len(roles) == 0 {
		s.Label += " empty"
	}
	return s
}

func (d *Diagram) shapeOf(a Arrow) arrowShape {
	const headLength, headHalfWidth = 38, 23
	var centres []point
	for _, name := range a.Path {
		column, row := d.place(name)
		centres = append(centres, point{column*squareSize + squareSize/2, row*squareSize + squareSize/2})
	}
	last := len(centres) - 1
	from, to := centres[max(last-1, 0)], centres[last]
	shape := arrowShape{End: to, IsBad: a.IsBad}
	if a.Becomes.Role != 0 {
		shape.Becomes = new(d.spriteOf(a.Becomes, point{}))
	}
	if from == to {
		return shape
	}
	angle := math.Atan2(float64(to.Y-from.Y), float64(to.X-from.X))
	// behindTip is a point some way back along the arrow, and some way to its side.
	behindTip := func(back, aside float64) string {
		sin, cos := math.Sincos(angle)
		return fmt.Sprintf("%.0f,%.0f ", float64(to.X)-back*cos-aside*sin, float64(to.Y)-back*sin+aside*cos)
	}
	for _, centre := range centres[:last] {
		shape.Shaft += fmt.Sprintf("%d,%d ", centre.X, centre.Y)
	}
	shape.Shaft += behindTip(headLength, 0)
	shape.Head = behindTip(0, 0) + behindTip(headLength, headHalfWidth) + behindTip(headLength, -headHalfWidth)
	return shape
}
