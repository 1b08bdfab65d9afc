// Package chart draws line charts as SVG, all in one style. It imports only package store.
package chart

import (
	"image/color"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/cubist-engine/cubist/internal/store"
)

// Point is a value with a margin around it. One that is not finite is left out.
type Point struct{ X, Y, Margin float64 }

// Marks is points to pick out, with their name in the legend.
type Marks struct {
	Name   string
	Points []Point
}

// Panel is one chart.
type Panel struct {
	Title, XLabel, YLabel string
	Line                  []Point
	// Levels are drawn as dashed horizontal lines.
	Levels []float64
	// Marks are in rising order of alarm, three at most.
	Marks []Marks
}

const width, panelHeight = 720, 260

// Save writes some panels, one under another, to a file.
func Save(path string, panels ...Panel) error {
	canvas := vgsvg.New(width, vg.Length(panelHeight*len(panels)))
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	tiles := draw.Tiles{Rows: len(panels), Cols: 1, PadY: 16, PadTop: 8, PadBottom: 8, PadLeft: 8, PadRight: 16}
	for row, panel := range panels {
		p, err := panel.plot()
		if err != nil {
			return err
		}
		p.Draw(tiles.At(whole, 0, row))
	}
	return store.WriteFile(path, func(w io.Writer) error {
		_, err := canvas.WriteTo(w)
		return err
	})
}

// edge returns the points moved by a multiple of their margins.
func edge(points []Point, margins float64) (xys plotter.XYs) {
	for _, p := range points {
		if y := p.Y + margins*p.Margin; !math.IsNaN(y) && !math.IsInf(y, 0) {
			xys = append(xys, plotter.XY{X: p.X, Y: y})
		}
	}
	return xys
}

func (panel Panel) plot() (*plot.Plot, error) {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text, p.Legend.Top, p.Legend.Left = panel.Title, panel.XLabel, panel.YLabel, true, true
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 230}, color.Gray{Y: 230}
	p.Add(grid)
	if points := edge(panel.Line, 0); len(points) > 0 {
		lower := edge(panel.Line, -1)
		slices.Reverse(lower)
		band := &plotter.Polygon{XYs: []plotter.XYs{append(edge(panel.Line, 1), lower...)}, Color: color.RGBA{R: 205, G: 222, B: 242, A: 255}}
		p.Add(band, &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: color.RGBA{R: 30, G: 95, B: 170, A: 255}, Width: 1.5}})
	}
	for _, level := range panel.Levels {
		line := plotter.NewFunction(func(float64) float64 { return level })
		line.Color, line.Dashes = color.Gray{Y: 90}, []vg.Length{4, 3}
		p.Add(line)
		p.Y.Min, p.Y.Max = min(p.Y.Min, level), max(p.Y.Max, level)
	}
	alarms := []color.RGBA{{R: 225, G: 185, A: 255}, {R: 235, G: 120, A: 255}, {R: 205, G: 30, B: 30, A: 255}}
	for i, marks := range panel.Marks {
		if len(marks.Points) == 0 {
			continue
		}
		dots, err := plotter.NewScatter(edge(marks.Points, 0))
		if err != nil {
			return nil, err
		}
		dots.GlyphStyle = draw.GlyphStyle{Color: alarms[i], Radius: 3.5, Shape: draw.CircleGlyph{}}
		p.Add(dots)
		p.Legend.Add(marks.Name, dots)
	}
	return p, nil
}
