// Package sheet lays annotated games out as one HTML page that needs no other file, to read or to print.
package sheet

import (
	"bytes"
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/chart"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/protocol/review/diagram"
)

//go:embed sheet.html
var pageText string

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("sheet").Funcs(template.FuncMap{"plain": plain.Text}).Parse(pageText))
})

// File is the kind of file that a sheet is saved as.
var File = store.Kind{Name: "Cubist report", Matches: func(head []byte) bool {
	return bytes.Contains(head, []byte(`<meta name="generator" content="Cubist">`))
}}

// Sheet is some annotated games. The zero value has none.
type Sheet struct {
	games  []gameView
	totals review.Totals
}

type gameView struct {
	*review.Report
	// Details names the game's rules, and its event, site, round and date as far as they are known.
	Details  string
	Passages []passage
	Graph    template.HTML
}

// Players returns White and Black.
func (g gameView) Players() []review.Player { return []review.Player{g.White, g.Black} }

// Add adds a game that has been annotated.
func (s *Sheet) Add(record *pgn.Game, report *review.Report) error {
	passages, err := passagesOf(record, report)
	if err != nil {
		return err
	}
	var picture strings.Builder
	panel := Graph(report)
	panel.Title = ""
	if err := chart.Write(&picture, panel); err != nil {
		return err
	}
	_, element, _ := strings.Cut(picture.String(), "<svg")
	graph := template.HTML("<svg" + element) //nolint:gosec // The chart has none of the user's text.
	s.games = append(s.games, gameView{report, detailsOf(record), passages, graph})
	s.totals.Add(report)
	return nil
}

func detailsOf(record *pgn.Game) string {
	variant, _ := engine.FindVariant(record.Rules.Variant) // A game's variant exists.
	details := []string{variant.Title}
	for _, o := range variant.Options() {
		if value := record.Rules.Option(o.Name); value != "" {
			details = append(details, strings.ReplaceAll(o.Flag, "-", " ")+strings.TrimSuffix(" "+value, " true"))
		}
	}
	for _, tag := range []string{"Event", "Site", "Round", "Date"} {
		value := strings.TrimRight(record.Tag(tag), "?.-")
		if tag == "Round" && value != "" {
			value = "round " + value
		}
		details = append(details, value)
	}
	return strings.Join(slices.DeleteFunc(details, func(detail string) bool { return detail == "" }), " · ")
}

// IsEmpty reports whether no game has been added.
func (s *Sheet) IsEmpty() bool { return len(s.games) == 0 }

// Write writes the page.
func (s *Sheet) Write(w io.Writer) error {
	return pageTemplate().Execute(w, struct {
		Art    template.HTML
		Games  []gameView
		Totals []review.Player
	}{diagram.Art(), s.games, s.totals.Players()})
}
