// Package plain keeps other people's text from acting on a terminal, or breaking a picture or a
// tag that it is written into. It imports nothing else of the project.
package plain

import (
	"io"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// Text turns into spaces the line breaks, the other control characters, and the two characters that XML also forbids.
func Text(text string) string { return strings.Map(harmless, text) }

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
