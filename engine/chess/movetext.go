package chess

import (
	"strings"
	"unicode/utf8"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// moveText is what the text of a move says, before the position is consulted.
type moveText struct {
	role    Role // zero if no letter names it
	origins set  // the squares that the text allows the move to start on
	to      square
	face    Role // a trailing piece letter, or the one before an @
	capture bool
	// rotation is set by the forms that only a rotation has: Q@h7 and h7h7q.
	rotation bool
	// bracketed is set for h7(Q): a rotation in Cubic, an old way to promote in chess.
	bracketed bool
}

// figurines is in the order of Unicode's chess symbols.
const figurines = "KQRBNP"

// normalizeMove reduces a move to ASCII, without check marks and annotations.
func normalizeMove(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			text = strings.Map(toASCII, text)
			break
		}
	}
	for {
		for len(text) > 0 && isCheckOrAnnotation(text[len(text)-1]) {
			text = text[:len(text)-1]
		}
		shorter := strings.TrimSuffix(strings.TrimSuffix(text, "e.p."), "ep")
		if len(shorter) == len(text) {
			return text
		}
		text = shorter
	}
}

func isCheckOrAnnotation(c byte) bool { return c == '+' || c == '#' || c == '!' || c == '?' }

func toASCII(r rune) rune {
	switch {
	case r >= '♔' && r <= '♟':
		return rune(figurines[(r-'♔')%6])
	case r >= '‐' && r <= '―', r == '−':
		return '-'
	case r == '×':
		return 'x'
	case r == '†', r == '‡', r == '\ufe0e', r == '\ufe0f':
		return -1
	}
	return r
}

// parseCastlingText recognises O-O and O-O-O, with letters or zeros, dashes or none.
func parseCastlingText(text string) (kingside, ok bool) {
	letters := 0
	for i := range len(text) {
		switch text[i] {
		case 'O', 'o', '0':
			letters++
		case '-':
		default:
			return false, false
		}
	}
	return letters == 2, letters == 2 || letters == 3
}

// parse takes a move apart from its end: face, destination, separator, origin, role.
func (t *moveText) parse(text string) (ok bool) {
	if len(text) == 4 && text[1] == '@' {
		t.face, t.rotation = roleOf(text[0]), true
		t.to, ok = game.ParseSquare(text[2:])
		return ok && t.face != 0
	}
	text = t.cutFace(text)
	if len(text) < 2 {
		return false
	}
	if t.to, ok = game.ParseSquare(text[len(text)-2:]); !ok {
		return false
	}
	text = text[:len(text)-2]
	if c := lastByte(text); c == 'x' || c == 'X' || c == ':' || c == '-' {
		text, t.capture = text[:len(text)-1], c != '-'
	}
	// XBoard saves a rotation as two legs, to an empty square and back: h7e4-h7q.
	if len(text) == 4 && t.face != 0 && text[:2] == game.SquareName(t.to) {
		text = text[:2]
	}
	t.origins = bitboard.All
	if c := lastByte(text); c >= '1' && c <= '8' {
		text, t.origins = text[:len(text)-1], bitboard.Rank((c-'1')<<3)
	}
	if c := lastByte(text); c >= 'a' && c <= 'h' {
		text, t.origins = text[:len(text)-1], t.origins&bitboard.File(c-'a')
	}
	t.rotation = t.face != 0 && t.origins == bitboard.Of(t.to)
	if len(text) == 1 {
		t.role = roleOf(text[0])
	}
	return text == "" || t.role != 0
}

func (t *moveText) cutFace(text string) string {
	if n := len(text); n > 3 && text[n-3] == '(' && text[n-1] == ')' && roleOf(text[n-2]) != 0 {
		t.face, t.bracketed = roleOf(text[n-2]), true
		return text[:n-3]
	}
	if c := lastByte(text); c > '9' && roleOf(c) != 0 {
		t.face, text = roleOf(c), text[:len(text)-1]
		if c := lastByte(text); c == '=' || c == '/' {
			return text[:len(text)-1]
		}
	}
	return text
}

func lastByte(text string) byte {
	if text == "" {
		return 0
	}
	return text[len(text)-1]
}
