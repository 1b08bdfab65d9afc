// Curves draws the manual's plot of how the built-in networks gained with training.
// After adding a measurement to curves.csv, run: go generate ./bench/internal/curves
package main

//go:generate go run . ../../../docs/images/learning.svg

import (
	_ "embed"
	"encoding/csv"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/cubist-engine/cubist/internal/sys/chart"
)

//go:embed curves.csv
var measurements string

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: curves FILE.svg")
	}
	panels, err := readPanels(measurements)
	if err == nil {
		err = chart.Save(os.Args[1], panels...)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// readPanels returns a panel for each game. A row is a game, the core-hours, the Elo and its margin.
func readPanels(table string) (panels []chart.Panel, err error) {
	reader := csv.NewReader(strings.NewReader(table))
	reader.Comment, reader.FieldsPerRecord = '#', 4
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		var point chart.Point
		if _, err := fmt.Sscan(strings.Join(row[1:], " "), &point.X, &point.Y, &point.Margin); err != nil {
			return nil, fmt.Errorf("the row %q: %w", row, err)
		}
		if len(panels) == 0 || panels[len(panels)-1].Title != row[0] {
			panels = append(panels, chart.Panel{Title: row[0], XLabel: "Core-hours of self-play", YLabel: "Elo", Levels: []float64{0}})
		}
		panel := &panels[len(panels)-1]
		panel.Line = append(panel.Line, point)
	}
	return panels, nil
}
