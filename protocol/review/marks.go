package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

// A review's glyphs and lines look just like the user's own. So the tag marksTag
// lists a short hash of each, and a later review removes only those.
const marksTag = "AnalysisMarks"

// marks is those hashes.
type marks []string

const (
	markDigits = 6
	noMarks    = "-"
)

func (m marks) String() string {
	if len(m) == 0 {
		return noMarks
	}
	return strings.Join(m, " ")
}

// markOf returns the hash of a glyph or a line that stands on a move, which is about to be played.
func markOf(g *engine.Game, played engine.Move, mark any) string {
	return store.DigestOf(fmt.Append(nil, g.FEN(), " ", g.UCI(played), " ", mark))[:markDigits]
}

// add gives a move a glyph and a better line, unless the user has given it such.
func (m *marks) add(g *engine.Game, ply *pgn.Ply, glyph int, better []engine.Move) {
	notes := ply.Annotate()
	if !slices.ContainsFunc(notes.Glyphs, func(glyph int) bool { return glyph <= lastMoveNAG }) {
		notes.Glyphs = slices.Insert(notes.Glyphs, 0, glyph)
		*m = append(*m, markOf(g, ply.Move, glyph))
	}
	if slices.ContainsFunc(notes.Variations, func(v pgn.Line) bool { return len(v.Plies) > 0 && v.Plies[0].Move == better[0] }) {
		return
	}
	var line pgn.Line
	for _, move := range better {
		line.Plies = append(line.Plies, pgn.Ply{Move: move})
	}
	notes.Variations = append(notes.Variations, line)
	*m = append(*m, markOf(g, ply.Move, g.UCILine(better)))
}

// strip removes from a record all that an earlier review wrote in it.
func strip(record *pgn.Game) error {
	if err := stripMarks(record); err != nil {
		return err
	}
	own := []string{limitTag, sourceTag, evaluationTag, tablesTag}
	if record.Tag(limitTag) != "" {
		own = append(own, accuracyTag(engine.White), accuracyTag(engine.Black))
	}
	record.Tags = slices.DeleteFunc(record.Tags, func(t pgn.Tag) bool {
		return slices.Contains(own, t.Name) || t == pgn.Tag{Name: "Annotator", Value: "Cubist"}
	})
	return nil
}

// OwnNotes returns a game's moves with the user's own notes, and none that a review wrote. The game is not changed.
func OwnNotes(record *pgn.Game) (pgn.Line, error) {
	own := *record
	own.Tags, own.Line = slices.Clone(record.Tags), pgn.NewTree(record.Line).Line()
	err := stripMarks(&own)
	return own.Line, err
}

// stripMarks removes an earlier review's comments, glyphs and lines.
func stripMarks(record *pgn.Game) error {
	g, err := engine.NewGame(record.Rules, record.FEN)
	if err != nil {
		return err
	}
	s := stripper{listed: strings.Fields(record.Tag(marksTag))}
	record.Tags = slices.DeleteFunc(record.Tags, func(t pgn.Tag) bool { return t.Name == marksTag })
	return s.stripLine(g, &record.Line)
}

type stripper struct {
	// listed is empty in a game that the first releases annotated, or none.
	listed marks
}

// stripLine takes a game at the line's start, and leaves it there.
func (s stripper) stripLine(g *engine.Game, line *pgn.Line) error {
	for i := range line.Plies {
		ply := &line.Plies[i]
		if ply.Notes != nil {
			if err := s.stripNotes(g, ply); err != nil {
				return err
			}
		}
		if err := ply.Play(g); err != nil {
			return err
		}
	}
	for range line.Plies {
		g.Undo()
	}
	return nil
}

func (s stripper) stripNotes(g *engine.Game, ply *pgn.Ply) error {
	notes := ply.Notes
	isListed := func(mark any) bool { return len(s.listed) > 0 && slices.Contains(s.listed, markOf(g, ply.Move, mark)) }
	// With no list, a glyph is the review's if its comment has the same grade. A line cannot be told, and so stays.
	grade := readComment(notes).grade
	notes.Glyphs = slices.DeleteFunc(notes.Glyphs, func(glyph int) bool {
		return isListed(glyph) || len(s.listed) == 0 && grade != Fine && glyph == nags[grade]
	})
	notes.Variations = slices.DeleteFunc(notes.Variations, func(v pgn.Line) bool {
		moves, isBare := bareMoves(v)
		return isBare && isListed(g.UCILine(moves))
	})
	for i, comment := range notes.Comments {
		notes.Comments[i] = strings.TrimSpace(gradeComment.ReplaceAllString(evalComment.ReplaceAllString(comment, ""), ""))
	}
	notes.Comments = slices.DeleteFunc(notes.Comments, func(comment string) bool { return comment == "" })
	for i := range notes.Variations {
		if err := s.stripLine(g, &notes.Variations[i]); err != nil {
			return err
		}
	}
	return nil
}

// bareMoves returns a line's moves, and whether that is all it has.
func bareMoves(line pgn.Line) (moves []engine.Move, isBare bool) {
	for _, ply := range line.Plies {
		if ply.Notes != nil || ply.Move == engine.NoMove {
			return nil, false
		}
		moves = append(moves, ply.Move)
	}
	return moves, len(line.Comments) == 0
}
