package pgn

import (
	"slices"
	"strings"
)

// draft is the tokens of one game, before any rules are applied to them.
type draft struct {
	line   int // where it starts
	tags   []token
	tokens []token
	titles []token // lines of free text above it
	moves  int     // in the main line
	depth  int     // of the variations still open
	// begun is set once there is more than titles and comments.
	begun bool
}

func (d *draft) tag(name string) (token, bool) {
	if i := slices.IndexFunc(d.tags, func(t token) bool { return t.text == name }); i >= 0 {
		return d.tags[i], true
	}
	return token{}, false
}

// fill takes the next game's tokens. A game ends at its result, or where
// another plainly starts.
func (d *draft) fill(l *lexer) {
	*d = draft{tags: d.tags[:0], tokens: d.tokens[:0]}
	for {
		if !d.begun && d.skipTitle(l) {
			continue
		}
		before := *l
		t := l.next()
		if t.kind == endOfText {
			return
		}
		if d.endsBefore(t, before.line) {
			*l = before
			return
		}
		if d.add(t); t.kind == resultToken && d.depth == 0 {
			d.takeAfterword(l)
			return
		}
	}
}

// mostTags bounds the search for a repeated tag.
const mostTags = 256

func (d *draft) endsBefore(t token, previousLine int) bool {
	switch t.kind {
	case tagToken:
		if d.moves > 0 {
			return true
		}
		// With no moves between them, a second Event is what shows a second game.
		return t.text == roster[0].Name && slices.ContainsFunc(d.tags[:min(len(d.tags), mostTags)], func(u token) bool { return u.text == t.text })
	case numberToken:
		return t.text == "1." && d.depth == 0 && (t.line > previousLine && d.moves > 1 || t.line > previousLine+1 && d.moves > 0)
	default:
		return false
	}
}

func (d *draft) add(t token) {
	if !d.begun && t.kind != commentToken {
		d.begun, d.line = true, t.line
	}
	switch t.kind {
	case tagToken:
		d.tags = append(d.tags, t)
		return
	case numberToken:
		return
	case moveToken:
		if d.depth == 0 {
			d.moves++
		}
	case openToken:
		d.depth++
	case closeToken:
		d.depth = max(d.depth-1, 0)
	default:
	}
	d.tokens = append(d.tokens, t)
}

// takeAfterword takes the comments after a result that can belong to no later game.
func (d *draft) takeAfterword(l *lexer) {
	ahead, resultLine := *l, l.line
	var comments []token
	for {
		t := ahead.next()
		if t.kind == commentToken {
			comments = append(comments, t)
		}
		if t.kind == endOfText || t.kind == commentToken && t.line == resultLine {
			d.tokens, comments, *l = append(d.tokens, comments...), nil, ahead
		}
		if t.kind != commentToken {
			return
		}
	}
}

// skipTitle skips a line of prose above a game, and reports whether there was one.
func (d *draft) skipTitle(l *lexer) bool {
	l.skipSpace()
	if l.at == len(l.text) || strings.IndexByte("[{;", l.text[l.at]) >= 0 {
		return false
	}
	line := l.restOfLine()
	if !isTitle(line) {
		return false
	}
	d.titles = append(d.titles, token{line: l.line, text: line})
	l.at += len(line)
	return true
}

// isTitle reports whether a line does not open with a numbered move, and at most
// half of its first words could be moves.
func isTitle(line string) bool {
	const sample = 12
	words, moves, numbered := 0, 0, false
	for l := (lexer{text: line}); words < sample; {
		switch t := l.next(); t.kind {
		case numberToken:
			numbered = words == 0 && t.text[len(t.text)-1] > '9' || words == 0 && strings.Contains(t.text, ".")
		case moveToken:
			if words++; looksLikeMove(t.text) {
				if moves++; numbered && words == 1 {
					return false
				}
			}
		case resultToken:
			return words > 0 && 2*moves <= words || words == 0 && l.next().kind == moveToken
		case endOfText, badToken:
			return 2*moves <= words && (words > 0 || !numbered)
		default:
		}
	}
	return 2*moves <= words
}
