// Package plain handles other people's text. It reads files however they were saved, and keeps
// what they say from acting on a terminal, or breaking a picture or a tag that it is written into.
package plain

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// Text turns into spaces the line breaks, the other control characters, and the two characters that XML also forbids.
func Text(text string) string { return strings.Map(harmless, text) }

// OneLine is Text for a message from another machine, which it also cuts to a length that suits a log or a comment.
func OneLine(text string) string {
	const maxLength = 500
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return fmt.Sprintf("%.*s", maxLength, strings.Join(words, " "))
}

// Count writes a number with its noun, as in "1 ply" and "2 plies".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

// Abbreviate writes a count in a few characters, as in 12.3M.
func Abbreviate(n uint64) string {
	switch {
	case n >= 1e9:
		return fmt.Sprintf("%.1fG", float64(n)/1e9)
	case n >= 1e6:
		return fmt.Sprintf("%.1fM", float64(n)/1e6)
	case n >= 1e4:
		return fmt.Sprintf("%dk", n/1e3)
	}
	return fmt.Sprint(n)
}

// ParseCount reads a whole number, which may be abbreviated as in 500k, 1.5M or 2G.
func ParseCount(text string) (int, error) {
	for i, suffixes := range []string{"kK", "mM", "gG"} {
		if digits := strings.TrimRight(text, suffixes); len(digits) == len(text)-1 {
			whole, fraction, _ := strings.Cut(digits, ".")
			if zeros := 3*(i+1) - len(fraction); zeros >= 0 && whole+fraction != "" {
				return strconv.Atoi(whole + fraction + strings.Repeat("0", zeros))
			}
		}
	}
	return strconv.Atoi(text)
}

func harmless(r rune) rune {
	if unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || r == '\ufffe' || r == '\uffff' {
		return ' '
	}
	return r
}

// Writer does what Text does to all that is written through it, but keeps newlines and tabs. It is safe for use by many goroutines.
type Writer struct {
	mutex sync.Mutex
	out   io.Writer
}

// NewWriter returns a Writer that writes to out.
func NewWriter(out io.Writer) *Writer {
	return &Writer{out: transform.NewWriter(out, runes.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return harmless(r)
	}))}
}

func (w *Writer) Write(text []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.out.Write(text)
}
