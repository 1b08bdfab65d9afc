package pgn

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/game"
)

// MaxNesting is how deep variations may nest.
const MaxNesting = 256

// interpreter plays a draft's tokens under one set of rules.
type interpreter struct {
	tokens []token
	at     int // the next token
	board  *engine.Game
	result token
}

// problem is an error at a line, and perhaps at a move.
type problem struct {
	line int
	move string
	err  error
}

func (p *problem) Error() string {
	if p.move != "" {
		return fmt.Sprintf("move %s: %v", p.move, p.err)
	}
	return p.err.Error()
}

// readLine reads moves up to the end of the game or of a variation, and leaves
// the board after the last of them.
func (in *interpreter) readLine(line *Line, depth int) *problem {
	for in.at < len(in.tokens) {
		t := &in.tokens[in.at]
		in.at++
		var err error
		switch t.kind {
		case moveToken:
			if p := in.readMove(line, t); p != nil {
				return p
			}
		case commentToken:
			line.addComment(t.text)
		case glyphToken:
			err = line.addGlyph(t.text)
		case openToken:
			if p := in.readVariation(line, t.line, depth+1); p != nil {
				return p
			}
		case closeToken:
			if depth > 0 {
				return nil
			}
			err = errors.New("a ) closes no variation")
		case resultToken:
			if depth == 0 {
				in.result = *t
			}
		default:
			err = errors.New(t.text)
		}
		if err != nil {
			return &problem{line: t.line, err: err}
		}
	}
	if depth > 0 {
		return &problem{err: errors.New("a variation's ( is never closed")}
	}
	return nil
}

func (in *interpreter) readMove(line *Line, t *token) *problem {
	var (
		ply Ply
		err error
	)
	if !isNullMove(t.text) {
		ply.Move, err = in.board.Parse(t.text)
	}
	if err == nil {
		err = ply.Play(in.board)
	}
	if err != nil {
		return &problem{t.line, moveNumber(in.board) + " " + shown(t.text), err}
	}
	line.Plies = append(line.Plies, ply)
	return nil
}

// moveNumber returns "12." for White's twelfth move and "12..." for Black's.
func moveNumber(g *engine.Game) string { return string(appendMoveNumber(nil, g)) }

func appendMoveNumber(text []byte, g *engine.Game) []byte {
	return append(strconv.AppendInt(text, int64(g.MoveNumber()), 10), [2]string{".", "..."}[g.Turn()]...)
}

// shown returns a word as it was written, unless it would clutter a message.
func shown(word string) string {
	if len(word) > 40 || strings.IndexFunc(word, func(r rune) bool { return !unicode.IsGraphic(r) }) >= 0 {
		return game.Quote(word)
	}
	return word
}

func (in *interpreter) readVariation(line *Line, at, depth int) *problem {
	if depth > MaxNesting {
		return &problem{line: at, err: fmt.Errorf("variations nest deeper than the limit of %d", MaxNesting)}
	}
	if len(line.Plies) == 0 {
		return &problem{line: at, err: errors.New("a variation has no move before it to replace")}
	}
	replaced := &line.Plies[len(line.Plies)-1]
	in.board.Undo()
	var variation Line
	if p := in.readLine(&variation, depth); p != nil {
		if p.line == 0 {
			p.line = at
		}
		return p
	}
	for range variation.Plies {
		in.board.Undo()
	}
	if notes := replaced.Annotate(); len(variation.Plies) > 0 {
		notes.Variations = append(notes.Variations, variation)
	} else {
		notes.Comments = append(notes.Comments, variation.Comments...)
	}
	_ = replaced.Play(in.board) // it was legal here a moment ago
	return nil
}

func (l *Line) addComment(text string) {
	text = strings.TrimSpace(text)
	if strings.Contains(text, "\n") || strings.Contains(text, "  ") {
		text = strings.Join(strings.Fields(text), " ")
	}
	switch {
	case text == "":
	case len(l.Plies) == 0:
		l.Comments = append(l.Comments, text)
	default:
		notes := l.Plies[len(l.Plies)-1].Annotate()
		notes.Comments = append(notes.Comments, text)
	}
}

// mostGlyph is the last numeric annotation glyph.
const mostGlyph = 255

func (l *Line) addGlyph(text string) error {
	n, ok := glyphs[text]
	if !ok && text[0] == '$' {
		var err error
		n, err = strconv.Atoi(text[1:])
		ok = err == nil && n <= mostGlyph
	} else if marks := strings.TrimRight(text, "+#"); !ok && strings.Trim(marks, "!?") == "" {
		n, ok = glyphs[marks[:min(len(marks), 2)]]
	}
	switch {
	case !ok:
		return fmt.Errorf("%s is not an annotation; write one such as !? or $14", shown(text))
	case len(l.Plies) == 0:
		l.addComment(text) // there is no move to hang it on
	default:
		notes := l.Plies[len(l.Plies)-1].Annotate()
		notes.Glyphs = append(notes.Glyphs, n)
	}
	return nil
}
