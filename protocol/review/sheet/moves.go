package sheet

import (
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/protocol/review/diagram"
)

// passage is some moves, and the diagram that follows them.
type passage struct {
	Words  []word
	Figure figure
}

// word is a move of the main line, or else a note.
type word struct{ Move, Grade, Note string }

// figure is a turning point or, if it has no Grade, the final position.
type figure struct {
	Diagram template.HTML
	// Played is the move with its number and glyph. Scores is the score before it and after it.
	Played, Grade, Scores string
	Better, Refutation    string
}

// passagesOf cuts a game after each turning point: a mistake or a blunder or, in a game without, an inaccuracy.
func passagesOf(record *pgn.Game, report *review.Report) (passages []passage, err error) {
	own, err := review.OwnNotes(record)
	if err != nil {
		return nil, err
	}
	g, err := engine.NewGame(record.Rules, record.FEN)
	if err != nil {
		return nil, err
	}
	hasMistakes := report.White.Mistakes+report.White.Blunders+report.Black.Mistakes+report.Black.Blunders > 0
	words := []word{{Note: prose(own.Comments)}}
	for i, ply := range record.Line.Plies {
		verdict, follows := report.Moves[i], words[len(words)-1]
		words = append(words, word{Move: moveText(g, ply, follows.Move == ""), Grade: verdict.Grade})
		isTurningPoint := verdict.Grade != "" && (verdict.Grade != "inaccuracy" || !hasMistakes)
		note := notesText(g, own.Plies[i].Notes)
		if verdict.Better != nil && !isTurningPoint {
			note = strings.TrimSpace(fmt.Sprintf("%s was better. %s", verdict.Better.SAN[0], note))
		}
		if note != "" {
			words = append(words, word{Note: note})
		}
		if isTurningPoint {
			f, err := turningPoint(g, ply, report.Moves[:i+1])
			if err != nil {
				return nil, err
			}
			passages, words = append(passages, passage{words, f}), []word{{}}
		}
		if err := ply.Play(g); err != nil {
			return nil, err
		}
	}
	final, err := diagram.New(g).Inline()
	return append(passages, passage{append(words, word{Move: string(record.Result)}), figure{Diagram: final}}), err
}

// turningPoint draws the position before a ply, which is the last of some moves.
func turningPoint(g *engine.Game, ply pgn.Ply, moves []review.MoveReport) (f figure, err error) {
	verdict := moves[len(moves)-1]
	f = figure{Played: moveText(g, ply, true), Grade: verdict.Grade}
	if before := len(moves) - 2; before >= 0 && moves[before].Score != nil && verdict.Score != nil {
		f.Scores = fmt.Sprintf("from %s to %s", moves[before].Score, verdict.Score)
	} else if verdict.Score != nil {
		f.Scores = fmt.Sprint("to ", verdict.Score)
	}
	d, played := diagram.New(g), diagram.ArrowOf(g, ply.Move)
	played.IsBad = true
	d.Arrows = append(d.Arrows, played)
	if better := movesOf(g, verdict.Better); len(better) > 0 {
		d.Arrows, f.Better = append(d.Arrows, diagram.ArrowOf(g, better[0])), bindNumbers(g.NumberedLine(better))
	}
	after := g.Clone()
	if err := ply.Play(after); err != nil {
		return f, err
	}
	f.Refutation = bindNumbers(after.NumberedLine(movesOf(after, verdict.Refutation)))
	f.Diagram, err = d.Inline()
	return f, err
}

// movesOf reads a line of a report, which may be nil.
func movesOf(g *engine.Game, line *engine.LineText) []engine.Move {
	if end := g.Clone(); line != nil && end.Replay(line.UCI...) == nil {
		return end.Moves()[g.Plies():]
	}
	return nil
}

// bindNumbers keeps each move on one line with its number.
func bindNumbers(line string) string { return strings.ReplaceAll(line, ". ", ".\u00a0") }

// moveText writes a ply that is about to be played, with its glyphs.
func moveText(g *engine.Game, ply pgn.Ply, needsNumber bool) string {
	text := g.SAN(ply.Move)
	if needsNumber || g.Turn() == engine.White {
		text = bindNumbers(fmt.Sprint(pgn.TurnOf(g), " ", text))
	}
	if ply.Notes != nil {
		text += pgn.GlyphText(ply.Notes.Glyphs)
	}
	return text
}

// forPrograms matches the parts of a comment that are not prose: a command such as [%clk 0:05:00], and
// what a match writes on every move, which is "book" or a score and a time such as +0.25/12 0.310s.
var forPrograms = regexp.MustCompile(`\[%[^\]]*\]|^(?:book|(?:[-+]?M?[0-9.]+/[0-9]+ )?[0-9.]+s)(?:$|,)`)

func prose(comments []string) string {
	var parts []string
	for _, comment := range comments {
		parts = append(parts, strings.TrimSpace(forPrograms.ReplaceAllString(comment, "")))
	}
	return joinWords(parts)
}

// notesText writes the comments on a move that is about to be played, and its variations in parentheses.
func notesText(g *engine.Game, notes *pgn.Notes) string {
	if notes == nil {
		return ""
	}
	parts := []string{prose(notes.Comments)}
	for _, variation := range notes.Variations {
		parts = append(parts, "("+lineText(g.Clone(), variation)+")")
	}
	return joinWords(parts)
}

// lineText plays a variation as it writes it.
func lineText(g *engine.Game, line pgn.Line) string {
	parts, needsNumber := []string{prose(line.Comments)}, true
	for _, ply := range line.Plies {
		notes := notesText(g, ply.Notes)
		parts, needsNumber = append(parts, moveText(g, ply, needsNumber), notes), notes != ""
		if ply.Play(g) != nil {
			break
		}
	}
	return joinWords(parts)
}

func joinWords(parts []string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}
