package pgn

import (
	"regexp"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// lexer cuts decoded text into tokens. To look ahead, copy it.
type lexer struct {
	text string
	pos  int
	line int
	// midLine is set if the text does not begin at the start of a line.
	midLine bool
}

func (l *lexer) rest() string { return l.text[l.pos:] }

func (l *lexer) restOfLine() string {
	line, _, _ := strings.Cut(l.rest(), "\n")
	return line
}

func (l *lexer) atLineStart() bool {
	return l.pos == 0 && !l.midLine || l.pos > 0 && l.text[l.pos-1] == '\n'
}

func (l *lexer) advance(n int) {
	l.line += strings.Count(l.rest()[:n], "\n")
	l.pos += n
}

// skipSpace also skips commas, and escape lines, which start with %.
func (l *lexer) skipSpace() {
	for l.pos < len(l.text) {
		switch c := l.text[l.pos]; {
		case c == '\n':
			l.line++
		case c == '%' && l.atLineStart():
			l.pos += len(l.restOfLine()) - 1
		case c != ' ' && c != ',':
			return
		}
		l.pos++
	}
}

func (l *lexer) next() (t token) {
	l.read(&t)
	return t
}

// read is next without the copying of a token.
func (l *lexer) read(t *token) {
	for {
		l.skipSpace()
		*t = token{line: l.line, offset: l.pos}
		if l.pos == len(l.text) {
			return
		}
		l.scan(t)
		if t.kind != endOfText {
			return
		}
	}
}

// scan reads one token, or skips stray dots or a redundant suffix and leaves
// t as it is.
func (l *lexer) scan(t *token) {
	rest := l.rest()
	switch c := rest[0]; {
	case c >= 'A' && c <= 'Z' || c >= 'a' && c <= 'z':
		l.scanWord(t)
	case c >= '0' && c <= '9' || strings.HasPrefix(rest, "½"):
		l.scanNumber(t)
	case c == '[':
		l.scanTag(t)
	case c == '{':
		l.scanComment(t)
	case c == ';':
		line := l.restOfLine()
		t.kind = commentToken
		t.text = line[1:]
		l.pos += len(line)
	case c == '(':
		t.kind, l.pos = openToken, l.pos+1
	case c == ')':
		t.kind, l.pos = closeToken, l.pos+1
	case c == '*':
		t.kind = resultToken
		t.text = string(engine.Unfinished)
		l.pos++
	case c == '$':
		n := 1 + countDigits(rest[1:])
		t.kind = nagToken
		t.text = rest[:n]
		l.pos += n
	case c == '}' || c == ']':
		t.kind = badToken
		t.text = "a " + rest[:1] + " closes nothing"
		l.pos++
	case c == '.' || strings.HasPrefix(rest, "…"):
		l.pos += countDots(rest)
	default:
		l.scanWord(t)
	}
}

func countDigits(text string) (n int) {
	for n < len(text) && text[n] >= '0' && text[n] <= '9' {
		n++
	}
	return n
}

// countDots measures the dots after a move number, with any spaces among them.
func countDots(text string) (length int) {
	for pos := 0; pos < len(text); {
		switch {
		case text[pos] == ' ':
			pos++
		case text[pos] == '.':
			pos++
			length = pos
		case text[pos] == "…"[0] && strings.HasPrefix(text[pos:], "…"):
			pos += len("…")
			length = pos
		default:
			return length
		}
	}
	return length
}

func (l *lexer) scanNumber(t *token) {
	rest := l.rest()
	digits := countDigits(rest)
	if digits == 0 || digits == 1 && rest[0] <= '1' {
		if result, n := cutResult(rest); result != "" && !isZeroZero(rest[:n]) {
			t.kind = resultToken
			t.text = string(result)
			l.pos += n
			if result == engine.Unfinished {
				t.value = rest[:n]
			}
			return
		}
	}
	n := digits + countDots(rest[digits:])
	// Without dots, zeros are castling or a null move.
	if rest[0] == '0' && n == digits || digits == 0 {
		l.scanWord(t)
		return
	}
	t.kind = numberToken
	t.text = rest[:n]
	l.pos += n
}

// rotationSuffixLength measures a "(Q)" at the start of text, perhaps after a space. It
// is part of a move, and not a variation.
func rotationSuffixLength(text string) int {
	suffix := strings.TrimPrefix(text, " ")
	if len(suffix) >= 3 && suffix[0] == '(' {
		if end := strings.IndexByte(suffix[:min(len(suffix), 5)], ')'); end == 2 && suffix[1] >= 'A' || end == 4 && suffix[1] == "♔"[0] {
			return len(text) - len(suffix) + end + 1
		}
	}
	return 0
}

func wordLength(text string) (n int) {
	for n < len(text) && !endsWord[text[n]] {
		n++
	}
	return n
}

func (l *lexer) scanWord(t *token) {
	rest := l.rest()
	n := wordLength(rest)
	word := rest[:n]
	if suffix := rotationSuffixLength(rest[n:]); suffix > 0 {
		n += suffix + wordLength(rest[n+suffix:])
		word = strings.Replace(rest[:n], " ", "", 1)
	}
	t.kind, t.text = moveToken, word
	// Most moves end in their square; the rest may end in a NAG symbol, or be one.
	if !endsInRank(word) {
		if _, ok := nagSymbols[word]; ok {
			t.kind = nagToken
		} else if cut := strings.IndexAny(word, "!?‼⁇⁉⁈±∓⩲⩱∞"); cut > 0 {
			t.text, n = word[:cut], n-len(word)+cut
		} else if cut == 0 {
			t.kind = nagToken
		}
		if isRedundantSuffix(t.text) {
			t.kind = endOfText
		}
	}
	l.pos += n
}

// endsInRank reports whether a word ends in a rank's digit, and perhaps then the mark of a check.
func endsInRank(word string) bool {
	last := word[len(word)-1]
	if last == '+' && len(word) > 1 {
		last = word[len(word)-2]
	}
	return last >= '1' && last <= '8'
}

// eventLine begins the first line of most games. Reading resumes there after an
// unclosed comment or an oversized game.
const eventLine = "\n[Event \""

func (l *lexer) scanComment(t *token) {
	body, _, closed := strings.Cut(l.rest()[1:], "}")
	t.kind, t.text = commentToken, body
	length := len(body) + 2
	// A comment may quote a game's tags, unless it then seems to open a second comment.
	if end := strings.Index(body, eventLine); !closed || end >= 0 && strings.Contains(body[end:], "{") {
		t.kind = badToken
		t.text = "a comment's { is never closed"
		length = 1 + len(body)
		if end >= 0 {
			length = 1 + end
		}
	}
	l.advance(length)
}

// scanTag takes straight, curly or no quotes, and quotes inside the value that
// were not escaped.
func (l *lexer) scanTag(t *token) {
	line := l.rest()
	line = line[:min(len(line), tagEnd(line))]
	if whole := cutMultilineTag(l.rest(), line); whole != "" {
		l.advance(len(whole))
		t.multiline, line = true, lineBreak.ReplaceAllString(whole, " ")
	} else {
		l.pos += len(line)
	}
	inside, closed := strings.CutSuffix(line[1:], "]")
	inside = strings.TrimSpace(inside)
	n := strings.IndexFunc(inside, func(r rune) bool { return !isNameRune(r) })
	if n < 0 {
		n = len(inside)
	}
	if !closed || n == 0 {
		t.kind, t.text = badToken, game.Quote(line)+` is not a tag; write one as [Name "value"]`
		return
	}
	value := strings.TrimSpace(inside[n:])
	for _, quotes := range [...][2]string{{`"`, `"`}, {"“", "”"}, {"„", "“"}, {"”", "”"}, {"'", "'"}} {
		if open, ok := strings.CutPrefix(value, quotes[0]); ok {
			value = strings.TrimSuffix(open, quotes[1])
			break
		}
	}
	if strings.Contains(value, `\`) {
		value = strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(value)
	}
	t.kind = tagToken
	t.text = canonicalTagName(inside[:n])
	t.value = value
}

var (
	strictTag = regexp.MustCompile(`^\[\s*[\w-]+\s*"(?:[^"\\]|\\.)*"\s*\]`)
	lineBreak = regexp.MustCompile(` *\n\s*`)
)

// maxMultilineTag bounds the search for the end of a tag on a later line.
const maxMultilineTag = 1 << 11

// cutMultilineTag returns the tag that text starts with, if it is incomplete on
// its first line and well formed with the next ones.
func cutMultilineTag(text, firstLine string) string {
	if strings.HasSuffix(firstLine, `"]`) {
		return ""
	}
	if whole := strictTag.FindString(text[:min(len(text), maxMultilineTag)]); strings.Contains(whole, "\n") {
		return whole
	}
	return ""
}

func isNameRune(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '_' || r == '-'
}

// tagEnd returns the length of the tag that text starts with: up to the first
// bracket after an unescaped closing quote, else the line's last bracket, else
// the whole line.
func tagEnd(text string) int {
	quotes, bracket, afterQuote := 0, 0, false
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\n' && bracket > 0:
			return bracket
		case c == '\n':
			return i
		case c == '\\' && i+1 < len(text) && text[i+1] != '\n':
			i, afterQuote = i+1, false
		case c == '"':
			quotes, afterQuote = quotes+1, quotes > 0
		case c == ']' && afterQuote:
			return i + 1
		case c == ']':
			bracket = i + 1
		case c != ' ':
			afterQuote = false
		}
	}
	if bracket > 0 {
		return bracket
	}
	return len(text)
}
