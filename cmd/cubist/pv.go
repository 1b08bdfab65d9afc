package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/internal/sys/screen"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search"
)

// printPosition draws a game's position, and reports whether it has a move to look for.
func printPosition(cmd *cobra.Command, g *engine.Game) bool {
	variant, _ := engine.FindVariant(g.Rules().Variant) // a game's variant exists
	cmd.Printf("%s\n\n%s\nFEN: %s\n", variant.Title, g.Diagram(engine.White), g.FEN())
	if outcome := g.Outcome(); outcome.Over() {
		cmd.Printf("%s (%s)\n", outcome, outcome.Result)
	}
	if len(g.LegalMoves()) == 0 {
		return false
	}
	cmd.Printf("%s to move\n\n", g.Turn())
	return true
}

// pvPrinter prints the principal variations (PVs) of each iteration.
type pvPrinter struct {
	cmd  *cobra.Command
	game *engine.Game
	// last is the depth, scores and lines that were printed last.
	last string
}

func newPVPrinter(cmd *cobra.Command, g *engine.Game) *pvPrinter {
	cmd.Printf("%5s %7s %7s %7s  %s\n", "Depth", "Score", "Time", "Nodes", "Line")
	return &pvPrinter{cmd: cmd, game: g}
}

// drawnPVRatio finds the PVs that end in a draw: those that are this many times
// shorter than the depth. Like mates, they are printed again only if they change.
const drawnPVRatio = 8

// print leaves out lines whose score is only a bound, and mates and draws that have not changed.
func (p *pvPrinter) print(r search.Result) {
	if r.Lines[0].Bound == search.Exact {
		p.printRows(r)
	}
}

func (p *pvPrinter) printRows(r search.Result) {
	var signature strings.Builder
	for _, line := range r.Lines {
		if !line.Score.IsProved() && len(line.Moves) > r.Depth/drawnPVRatio {
			fmt.Fprint(&signature, r.Depth)
		}
		fmt.Fprintln(&signature, review.LineScore(p.game, line), line.Moves)
	}
	if signature.String() != p.last {
		p.last = signature.String()
		p.cmd.Print(p.rows(r))
	}
}

func (p *pvPrinter) rows(r search.Result) string {
	var rows strings.Builder
	for i, line := range r.Lines {
		score, moves := review.LineScore(p.game, line), p.game.NumberedLine(line.Moves)
		if i == 0 {
			fmt.Fprintf(&rows, "%5d %7s %6.2fs %7s  %s\n", r.Depth, score, r.Elapsed.Seconds(), plain.Abbreviate(r.Nodes), moves)
			continue
		}
		depth := ""
		if line.Depth != r.Lines[i-1].Depth {
			depth = fmt.Sprint(line.Depth)
		}
		fmt.Fprintf(&rows, "%5s %7s %15s  %s\n", depth, score, "", moves)
	}
	return rows.String()
}

// searchInPlace shows the latest lines and the progress while it searches, and erases them at the end.
func (p *pvPrinter) searchInPlace(controller *control.Controller, limits search.Limits) search.Result {
	var latest atomic.Pointer[search.Result]
	latest.Store(&search.Result{})
	final, started := make(chan search.Result, 1), time.Now()
	controller.Start(p.cmd.Context(), p.game, limits, func(r search.Result) {
		if r.Lines[0].Bound == search.Exact {
			latest.Store(&r)
		}
	}, func(r search.Result) { final <- r })
	live, ticker := screen.NewLive(os.Stdout), time.NewTicker(screen.RedrawInterval)
	defer live.Clear()
	defer ticker.Stop()
	for {
		select {
		case r := <-final:
			return r
		case <-ticker.C:
			r := *latest.Load()
			live.Show(p.rows(r) + searchProgress(limits, r, time.Since(started)))
		}
	}
}

func searchProgress(limits search.Limits, r search.Result, elapsed time.Duration) string {
	progress := fmt.Sprintf("%.1f s", elapsed.Seconds())
	switch {
	case limits.Depth > 0:
		progress += fmt.Sprintf(", depth %d of %d", r.Depth, limits.Depth)
	case limits.Nodes > 0:
		progress += fmt.Sprintf(", %s of %s nodes", plain.Abbreviate(r.Nodes), plain.Abbreviate(limits.Nodes))
	default:
		progress += fmt.Sprint(" of ", limits.MoveTime)
	}
	return fmt.Sprintf("Searching: %s. Ctrl-C stops.\n", progress)
}

func (p *pvPrinter) finish(r search.Result) error {
	p.printRows(r)
	_, err := fmt.Fprintf(p.cmd.OutOrStdout(), "\n%sBest move: %s (%s for White, %s nodes a second)\n", review.ProvedLine("to hold", review.MoveTexts(p.game, r.SafeMoves)),
		p.game.SAN(r.Best()), review.LineScore(p.game, r.Lines[0]), plain.Abbreviate(r.NodesPerSecond()))
	return err
}

func labelOf(p *epd.Position) string { return cmp.Or(p.ID, fmt.Sprint("line ", p.Line)) }

func printSuiteLine(cmd *cobra.Command, p *epd.Position, r search.Result, solved *bool) error {
	verdict := ""
	if solved != nil {
		verdict = map[bool]string{true: "solved", false: "MISSED"}[*solved]
	}
	var text strings.Builder
	label := labelOf(p)
	for _, line := range r.Lines {
		moves := p.Game.NumberedLine(line.Moves)
		if moves == "" {
			moves = p.Game.Outcome().String()
		}
		fmt.Fprintf(&text, "%-10s %-6s %7s  %s\n", label, verdict, review.LineScore(p.Game, line), moves)
		label, verdict = "", ""
	}
	if r.NoMate > 0 {
		fmt.Fprintf(&text, "%-17s There is no mate in %d.\n", "", r.NoMate)
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), text.String())
	return err
}
