package pgn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
)

type tokenKind uint8

const (
	endOfText tokenKind = iota
	tagToken            // text is the name, and value the value
	moveToken
	numberToken // a move number; text is as written
	nagToken    // text is the number or the symbol
	commentToken
	openToken
	closeToken
	resultToken           // text is an engine.Result, and value what was written if PGN has no such result
	castlingOrResultToken // 0-0 at the end of a game
	badToken              // text says what is wrong
)

type token struct {
	kind tokenKind
	// multiline is set on a tag that runs over a line end.
	multiline bool
	// numbered is set on a token that directly follows a move number.
	numbered bool
	// offset is where it starts in the lexer's text.
	line, offset int
	// closedAt is, for a (, the index of its ) among the game's tokens, or 0.
	closedAt    int
	text, value string
}

// nagSymbols gives the numeric annotation glyph (NAG) that each symbol stands for.
var nagSymbols = map[string]int{
	"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "‼": 3, "⁇": 4, "⁉": 5, "⁈": 6, "□": 7,
	"=": 10, "∞": 13, "+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15,
	"+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18, "+−": 18, "+–": 18, "-+": 19, "−+": 19, "–+": 19, "N": 146,
}

// isNullMove recognises the ways to write a null move.
func isNullMove(word string) bool {
	switch word {
	case "--", "Z0", "0000", "@@@@", "––", "—", "pass":
		return true
	}
	return false
}

// isRedundantSuffix recognises words that belong to the move before them, and add nothing.
func isRedundantSuffix(word string) bool {
	switch strings.TrimRight(word, "+#") {
	case "", "e.p.", "e.p", "ep", "(ep)", "mate":
		return true
	}
	return false
}

// cutResult reads a result at the start of text, with any kind of dash, and
// returns its length. Points that PGN has no result for, such as 0-0 or ½-0,
// give [engine.Unfinished].
func cutResult(text string) (result engine.Result, length int) {
	white, rest := cutPoints(text)
	if white < 0 {
		return "", 0
	}
	black, afterDash := -1, strings.TrimLeft(rest, " ")
	for _, dash := range [...]string{"-", "–", "—", "−", "‑", "‐", ":"} {
		if after, ok := strings.CutPrefix(afterDash, dash); ok {
			black, after = cutPoints(strings.TrimLeft(after, " "))
			if black >= 0 {
				rest = after
			}
			break
		}
	}
	switch {
	case rest != "" && !endsWord[rest[0]] && rest[0] != '.':
	case white == 2 && black == 0:
		result = engine.WhiteWins
	case white == 0 && black == 2:
		result = engine.BlackWins
	case white == 1 && (black == 1 || black < 0):
		result = engine.Draw
	case black >= 0:
		result = engine.Unfinished
	}
	return result, len(text) - len(rest)
}

// isZeroZero reports whether a word is 0-0 with any kind of dash: either
// castling or a double forfeit.
func isZeroZero(word string) bool {
	result, n := cutResult(word)
	return result == engine.Unfinished && n == len(word) && word[0] == '0' && word[n-1] == '0' && !strings.ContainsAny(word, " :.")
}

// cutPoints reads one side's points, in halves, or returns -1.
func cutPoints(text string) (halves int, rest string) {
	for _, half := range [...]string{"1/2", "½", "0.5"} {
		if rest, ok := strings.CutPrefix(text, half); ok {
			return 1, rest
		}
	}
	if text != "" && (text[0] == '0' || text[0] == '1') {
		return 2 * int(text[0]-'0'), text[1:]
	}
	return -1, text
}

// endsWord is true of the characters that cannot be inside a move.
var endsWord = [256]bool{' ': true, '\n': true, '{': true, '}': true, '(': true, ')': true, '[': true, ']': true, ';': true, '$': true, ',': true, '*': true}

// looksLikeMove reports whether a word could be a move in some game: it is
// short, and names a square or castles.
func looksLikeMove(word string) bool {
	squares := 0
	for i := 1; i < len(word); i++ {
		if word[i-1] >= 'a' && word[i-1] <= 'h' && word[i] >= '1' && word[i] <= '8' {
			squares++
		}
	}
	return squares > 0 && len(word) <= 3*squares+8 || strings.HasPrefix(word, "O-O") || strings.HasPrefix(word, "0-0")
}

var glyphTexts = map[int]string{
	1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!",
	7: " □", 10: " =", 13: " ∞", 14: " +=", 15: " =+", 16: " ±", 17: " ∓", 18: " +-", 19: " -+", 146: " N",
}

// GlyphText writes some glyphs as they follow a move in print: "!? +=".
func GlyphText(glyphs []int) (text string) {
	for _, glyph := range slices.Sorted(slices.Values(glyphs)) {
		text += cmp.Or(glyphTexts[glyph], fmt.Sprint(" $", glyph))
	}
	return text
}
