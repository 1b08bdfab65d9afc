package sheet

import (
	"math"
	"strings"

	"github.com/cubist-engine/cubist/internal/sys/chart"
	"github.com/cubist-engine/cubist/protocol/review"
)

// maxPlottedPawns is where the graph shows a mate, and any greater lead.
const maxPlottedPawns = 10

// plottedPawns returns White's lead after a move.
func plottedPawns(m review.MoveReport) float64 {
	switch {
	case m.Score == nil && m.Color == "white", m.Score != nil && m.Score.Table == "win":
		return maxPlottedPawns
	case m.Score == nil, m.Score.Table == "loss":
		return -maxPlottedPawns
	case m.Score.Mate != nil:
		return math.Copysign(maxPlottedPawns, float64(*m.Score.Mate))
	}
	return min(max(float64(*m.Score.Centipawns)/100, -maxPlottedPawns), maxPlottedPawns)
}

// Graph returns the chart of a game's scores, with its mistakes marked.
func Graph(report *review.Report) chart.Panel {
	panel := chart.Panel{Title: report.White.Name + " - " + report.Black.Name, XLabel: "Move", YLabel: "Pawns for White", Levels: []float64{0}, Symmetric: true}
	for grade := review.Inaccuracy; grade <= review.Blunder; grade++ {
		panel.Marks = append(panel.Marks, chart.Marks{Name: grade.String()})
	}
	for i, m := range report.Moves {
		if m.Score == nil && i < len(report.Moves)-1 {
			continue // the user has deleted it
		}
		point := chart.Point{X: float64(m.Number), Y: plottedPawns(m)}
		if m.Color == "black" {
			point.X += 0.5
		}
		panel.Line = append(panel.Line, point)
		for j, marks := range panel.Marks {
			if strings.EqualFold(marks.Name, m.Grade) {
				panel.Marks[j].Points = append(marks.Points, point)
			}
		}
	}
	return panel
}
