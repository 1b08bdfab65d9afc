package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/cubist-engine/cubist/internal/sys/chart"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/protocol/review/sheet"
)

// lockPlot checks and locks the path of a plot, if there is one, before the work starts.
func lockPlot(path string) (unlock func(), err error) {
	if path == "" {
		return func() {}, nil
	}
	if err := chart.Check(path); err != nil {
		return nil, err
	}
	return store.Lock(path)
}

// saveGraph draws a game's scores. A game after the first adds its number to the path.
func saveGraph(path string, number int, report *review.Report) error {
	if ending := filepath.Ext(path); number > 1 {
		path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, ending), number, ending)
	}
	return chart.Save(path, sheet.Graph(report))
}
