package console

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/internal/sys/screen"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search"
)

// place is a position of a study, with its notes and, from a pipe, its best lines.
type place struct {
	position
	MainLine bool     `json:"main_line"`
	Comments []string `json:"comments,omitempty"`
	Glyphs   []int    `json:"glyphs,omitempty"`
	// Next has the next move of the line, and then its variations.
	Next     []engine.MoveText `json:"next"`
	Analysis *bestLines        `json:"analysis,omitempty"`

	game *engine.Game
}

func (p place) Text() string {
	text := "At the start"
	if p.Last != nil {
		text = "After " + p.numberedLast + pgn.GlyphText(p.Glyphs)
	}
	if !p.MainLine {
		text += ", in a variation"
	}
	if outcome := p.game.Outcome(); outcome.Over() {
		text += fmt.Sprintf(". %s (%s).\n", outcome, outcome.Result)
	} else {
		text += fmt.Sprintf(". %s to move.\n", p.game.Turn())
	}
	for _, comment := range p.Comments {
		text += "{" + comment + "}\n"
	}
	var next []string
	for _, m := range p.Next {
		next = append(next, m.SAN)
	}
	if len(next) > 0 {
		text += fmt.Sprintf("Next: %s %s\n", pgn.TurnOf(p.game), strings.Join(next, ", or "))
	}
	if p.Analysis != nil {
		text += p.Analysis.Text()
	}
	return text
}

func (s *studySession) showPlace() {
	g, n := s.study.Position(), s.study.Node()
	s.isAstray = false
	if g.FEN() != s.linesFEN {
		s.lines, s.linesFEN = nil, g.FEN()
	}
	p := place{
		position: positionOf(g, g.Outcome()), MainLine: n.Branch() == nil,
		Comments: slices.Concat(n.Before, n.Comments), Glyphs: n.Glyphs, Next: []engine.MoveText{}, game: g,
	}
	for _, child := range n.Children {
		p.Next = append(p.Next, g.MoveText(child.Move))
	}
	s.drawBoard(g, s.viewer)
	canMove := len(g.LegalMoves()) > 0
	s.wantsLines = canMove && s.editor != nil
	if canMove && s.editor == nil {
		p.Analysis = new(s.think())
	}
	s.say(p)
}

// bestLines is a search's result.
type bestLines struct {
	review.Analysis

	game   *engine.Game
	result search.Result
}

func bestLinesOf(g *engine.Game, r search.Result) bestLines {
	return bestLines{review.NewAnalysis(g, r), g, r}
}

func (b bestLines) Text() string {
	text := fmt.Sprintf("Depth %d, %s nodes, %.1f s. Scores are for White.\n", b.Depth, plain.Abbreviate(b.Nodes), b.result.Elapsed.Seconds())
	for i, line := range b.Lines {
		text += fmt.Sprintf("%2d %7s  %s\n", i+1, line.Score, b.game.NumberedLine(b.result.Lines[i].Moves))
	}
	return text + review.ProvedLine("to hold", b.SafeMoves)
}

// think searches the current position up to the limits.
func (s *studySession) think() bestLines {
	g := s.study.Position()
	s.lines = new(s.controller.Search(s.ctx, g, s.Limits, nil))
	return bestLinesOf(g, *s.lines)
}

// thinkUntil searches the current position, and keeps its best lines up to date above the prompt, until a key is pressed.
func (s *studySession) thinkUntil(firstKey <-chan struct{}) {
	g, limits := s.study.Position(), search.Limits{Infinite: true}
	if s.AlwaysLimit {
		limits = s.Limits
	}
	var latest atomic.Pointer[search.Result]
	note := func(r search.Result) {
		if r.Lines[0].Bound == search.Exact {
			latest.Store(&r)
		}
	}
	s.wantsLines = false
	s.controller.Start(s.ctx, g, limits, note, note)
	defer s.controller.Stop()
	ticker := time.NewTicker(screen.RedrawInterval)
	defer ticker.Stop()
	// A search that goes on from earlier lines replaces them once it is as deep.
	for next := s.lines; ; next = latest.Swap(nil) {
		if next != nil && (s.lines == nil || next.Depth >= s.lines.Depth) && s.editor.Show(bestLinesOf(g, *next).Text()) {
			s.lines = next
		}
		select {
		case <-ticker.C:
		case <-firstKey:
			return
		case <-s.ctx.Done():
			return
		}
	}
}

var errNoMove = errors.New("there is no legal move")

func (s *studySession) searchOn(c command) error {
	if len(s.study.Position().LegalMoves()) == 0 {
		return errNoMove
	}
	if c.rest != "" {
		if err := s.controller.Set(control.MultiPVOption, c.rest); err != nil {
			return err
		}
		s.lines = nil
	}
	s.wantsLines = s.editor != nil
	if s.editor == nil {
		s.say(s.think())
	}
	return nil
}

func (s *studySession) keep(c command) error {
	g := s.study.Position()
	n, err := countOf(c)
	switch {
	case err != nil:
		return err
	case len(g.LegalMoves()) == 0:
		return errNoMove
	case s.lines == nil: // The command was typed before any line was shown.
		s.say(s.think())
	}
	if n > len(s.lines.Lines) {
		return fmt.Errorf("the search shows %s; lines %d asks for more", plain.Count(len(s.lines.Lines), "line", "lines"), n)
	}
	line := s.lines.Lines[n-1]
	comment := fmt.Sprintf("%s for White at depth %d", review.LineScore(g, line), line.Depth)
	return s.confirm(s.study.Keep(line.Moves, comment), "Kept %s {%s}", g.NumberedLine(line.Moves), comment)
}

// threat is the best line after the side to move has passed.
type threat struct {
	Threat bestLines `json:"threat"`
}

func (t threat) Text() string {
	b := t.Threat
	return fmt.Sprintf("If %s could move again: %s (%s for White)\n", b.game.Turn(), b.game.NumberedLine(b.result.Lines[0].Moves), b.Lines[0].Score)
}

func (s *studySession) threat(command) error {
	passed := s.study.Position().Clone()
	if len(passed.LegalMoves()) == 0 {
		return errNoMove
	}
	if err := passed.Pass(); err != nil {
		return err
	}
	if len(passed.LegalMoves()) == 0 {
		return fmt.Errorf("%s would have no legal move", passed.Turn())
	}
	s.say(threat{bestLinesOf(passed, s.controller.Search(s.ctx, passed, s.Limits, nil))})
	return nil
}
