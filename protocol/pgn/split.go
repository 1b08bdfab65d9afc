package pgn

import (
	"fmt"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// rawGame is the tokens of one game, before any rules are applied to them.
type rawGame struct {
	text string // what the tokens' offsets refer to
	line int    // where it starts
	// number counts the games of the file from 1.
	number int
	// from and to are the offsets of its own text, which any titles stand above.
	from, to int
	tags     []token
	// tagIndex gives the place of each tag after the first maxSearchedTags.
	tagIndex map[string]int
	tokens   []token
	titles   []token // lines of free text above it
	warnings []warning
	moves    int   // in the main line
	open     []int // the index of each ( that is not closed yet
	previous tokenKind
	// started is set once there is more than titles and comments.
	started bool
	// fromZero is set once a move is numbered 0, and atZero until the next number.
	fromZero, atZero bool
}

// warning is something odd in a game that was read all the same.
type warning struct {
	line int
	text string
}

func (g *rawGame) warnf(line int, format string, args ...any) {
	g.warnings = append(g.warnings, warning{line, fmt.Sprintf(format, args...)})
}

func (g *rawGame) tag(name string) (token, bool) {
	if i, ok := g.findTag(name); ok {
		return g.tags[i], true
	}
	return token{}, false
}

// maxSearchedTags is how many tags are looked through without an index.
const maxSearchedTags = 32

func (g *rawGame) findTag(name string) (i int, ok bool) {
	for i := range min(len(g.tags), maxSearchedTags) {
		if g.tags[i].text == name {
			return i, true
		}
	}
	i, ok = g.tagIndex[name]
	return i, ok
}

func (g *rawGame) hasTag(name string) bool {
	_, ok := g.findTag(name)
	return ok
}

// read takes the next game's tokens. A game ends at its result, or at the tags
// or the first move number of another.
func (g *rawGame) read(l *lexer) {
	oldTags, oldTokens := g.tags, g.tokens
	*g = rawGame{text: l.text, from: l.pos, tags: oldTags[:0], tokens: oldTokens[:0]}
	defer func() {
		g.to = l.pos
		// What is left of a longer game would keep all the text around it in memory.
		clear(oldTags[min(len(g.tags), len(oldTags)):])
		clear(oldTokens[min(len(g.tokens), len(oldTokens)):])
	}()
	for t := new(token); ; {
		if !g.started && g.skipTitle(l) {
			l.skipSpace()
			g.from = l.pos
			continue
		}
		pos, line := l.pos, l.line
		l.read(t)
		if t.kind == endOfText || g.endsBefore(t, line, l) {
			if t.kind != endOfText {
				l.pos, l.line = pos, line // the token is the next game's
			}
			g.markForfeit()
			return
		}
		g.add(t)
		if t.kind == resultToken && len(g.open) == 0 {
			g.readTrailingComments(l)
			return
		}
	}
}

// ownText returns the game's text, without the space after it.
func (g *rawGame) ownText() string { return strings.TrimRight(g.text[g.from:g.to], " \n") }

// endsBefore reports whether a token starts another game. ahead is the text after it.
func (g *rawGame) endsBefore(t *token, previousLine int, ahead *lexer) bool {
	switch t.kind {
	case tagToken:
		return g.moves > 0 || len(g.tags) > 0 && g.startsTagSection(t, g.previous != tagToken || t.line > previousLine+1, *ahead)
	case numberToken:
		first := t.text == "1." && !g.atZero || t.text == "0."
		return first && len(g.open) == 0 && (t.line > previousLine && g.moves > 1 || t.line > previousLine+1 && g.moves > 0)
	default:
		return false
	}
}

// startsTagSection tells, in a game with no moves so far, the tags of the next
// game from a tag that is given twice. apart says that t does not directly
// follow a tag: then it starts a game if it, or a tag in its block, is a repeat.
// Otherwise it must repeat Event or the first tag, and either name another event
// or position, or be followed by more repeats.
func (g *rawGame) startsTagSection(t *token, apart bool, ahead lexer) bool {
	earlier, repeated := g.tag(t.text)
	isEvent := t.text == sevenTagRoster[0].Name
	switch {
	case apart && repeated:
		return true
	case apart:
	case !repeated, !isEvent && t.text != g.tags[0].text:
		return false
	case (isEvent || t.text == fenTag) && t.value != earlier.value:
		return true
	}
	for {
		previousLine := ahead.line
		next := ahead.next()
		if next.kind != tagToken || next.line > previousLine+1 || next.text == t.text {
			return false
		}
		if g.hasTag(next.text) {
			return true
		}
	}
}

func (g *rawGame) add(t *token) {
	if !g.started && t.kind != commentToken {
		g.started, g.line = true, t.line
	}
	t.numbered, g.previous = g.previous == numberToken, t.kind
	switch t.kind {
	case tagToken:
		g.addTag(t)
		return
	case numberToken:
		g.addNumber(t)
		return
	case moveToken:
		if len(g.open) == 0 {
			g.moves++
		}
	case openToken:
		g.open = append(g.open, len(g.tokens))
	case closeToken:
		if last := len(g.open) - 1; last >= 0 {
			g.tokens[g.open[last]].closedAt, g.open = len(g.tokens), g.open[:last]
		}
	default:
	}
	g.tokens = append(g.tokens, *t)
}

// addTag keeps, of a tag that is given twice, the first value that is not "unknown".
func (g *rawGame) addTag(t *token) {
	if t.multiline {
		g.warnf(t.line, "the %s tag runs over a line end, which was read as a space", t.text)
	}
	switch i, repeated := g.findTag(t.text); {
	case !repeated && len(g.tags) < maxSearchedTags:
		g.tags = append(g.tags, *t)
	case !repeated:
		if g.tagIndex == nil {
			g.tagIndex = map[string]int{}
		}
		g.tagIndex[t.text], g.tags = len(g.tags), append(g.tags, *t)
	case isUnknown(g.tags[i].value):
		g.tags[i] = *t
	case !isUnknown(t.value) && t.value != g.tags[i].value:
		g.warnf(t.line, "the %s tag is given twice: %s was kept, and %s dropped", t.text, game.Quote(g.tags[i].value), game.Quote(t.value))
	}
}

func (g *rawGame) addNumber(t *token) {
	if len(g.open) > 0 {
		return
	}
	g.atZero = t.text[0] == '0' && strings.Trim(t.text, "0.… ") == ""
	if g.atZero && !g.fromZero {
		g.fromZero = true
		g.warnf(t.line, "a move is numbered 0, but numbers start at 1")
	}
}

// markForfeit looks at the last word of a game that ended without a result.
// Databases repeat a Result tag such as 0-0 or +:- there. With no tag to tell,
// 0-0 is a result only if it cannot be castling.
func (g *rawGame) markForfeit() {
	last := len(g.tokens) - 1
	for last >= 0 && g.tokens[last].kind == commentToken {
		last--
	}
	if last < 0 || len(g.open) > 0 {
		return
	}
	t := &g.tokens[last]
	if t.kind != moveToken && t.kind != nagToken || t.numbered {
		return
	}
	tag, _ := g.tag(resultTag)
	switch tagged := strings.ReplaceAll(tag.value, " ", ""); {
	case t.text == tagged && !isUnknown(tagged), isZeroZero(t.text) && isZeroZero(tagged):
		t.kind, t.text, t.value = resultToken, string(engine.Unfinished), t.text
	case isZeroZero(t.text) && isUnknown(tagged):
		t.kind = castlingOrResultToken
	}
}

// readTrailingComments takes the comments on the result's line, and any that end
// the file. Others belong to the next game.
func (g *rawGame) readTrailingComments(l *lexer) {
	ahead, resultLine := *l, l.line
	var comments []token
	for {
		t := ahead.next()
		if t.kind == commentToken {
			comments = append(comments, t)
		}
		if t.kind == endOfText || t.kind == commentToken && t.line == resultLine {
			g.tokens = append(g.tokens, comments...)
			comments = nil
			*l = ahead
		}
		if t.kind != commentToken {
			return
		}
	}
}

// skipTitle skips a line of prose above a game, and reports whether there was one.
func (g *rawGame) skipTitle(l *lexer) bool {
	l.skipSpace()
	if l.pos == len(l.text) || strings.IndexByte("[{;", l.text[l.pos]) >= 0 {
		return false
	}
	line := l.restOfLine()
	if !isTitle(line) {
		return false
	}
	g.titles = append(g.titles, token{line: l.line, text: line})
	l.pos += len(line)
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
			words++
			if looksLikeMove(t.text) {
				moves++
				if numbered && words == 1 {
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
