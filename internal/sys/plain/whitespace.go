package plain

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// ErrBinary is the error of reading a file with a NUL at its start or in the
// middle of a line.
var ErrBinary = errors.New("this is not a text file; if it is compressed, unpack it first, and if it is UTF-16, save it with a byte-order mark")

// whitespace reduces the white space of valid UTF-8 to the two separators that
// the PGN and EPD readers know: the space and LF. It drops NULs between lines,
// which programs leave that write out C strings or pad a file.
type whitespace struct {
	last rune // the last character written, or 0
	// terminated is set if a NUL has followed text on this line.
	terminated bool
}

func (w *whitespace) Reset() { *w = whitespace{} }

func (w *whitespace) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for nSrc < len(src) {
		if len(dst)-nDst < utf8.UTFMax {
			return nDst, nSrc, transform.ErrShortDst
		}
		b, rest := src[nSrc], src[nSrc:]
		if n := plainLength(rest[:min(len(rest), len(dst)-nDst-utf8.UTFMax+1)]); n > 0 && !w.terminated {
			copy(dst[nDst:], rest[:n])
			w.last = rune(rest[n-1])
			nDst, nSrc = nDst+n, nSrc+n
			continue
		}
		if !atEOF && (!utf8.FullRune(rest) || b == '\r' && len(rest) < len("\r\r\n")) {
			return nDst, nSrc, transform.ErrShortSrc
		}
		r, size := utf8.DecodeRune(rest)
		r = normalize(r)
		switch {
		case b == 0 && w.last == 0, w.terminated && r > ' ':
			return nDst, nSrc, ErrBinary
		case b == 0:
			w.terminated = w.last != '\n'
		case r < 0:
		case bytes.HasPrefix(rest, []byte("\r\n")), bytes.HasPrefix(rest, []byte("\r\r\n")):
			// CRLF is one line end, and so is the CRCRLF that converting it twice gives.
		default:
			nDst += utf8.EncodeRune(dst[nDst:], r)
			w.last, w.terminated = r, w.terminated && r != '\n'
		}
		nSrc += size
	}
	return nDst, nSrc, nil
}

// plainLength measures the printable ASCII and line feeds at the start of some text.
func plainLength(text []byte) int {
	for i, b := range text {
		if !isPlain[b] {
			return i
		}
	}
	return len(text)
}

var isPlain = func() (table [256]bool) {
	for b := range table {
		table[b] = b >= ' ' && b <= '~' || b == '\n'
	}
	return table
}()

// normalize maps a line break to LF, any other space or control character to a
// space, and an invisible character to -1.
func normalize(r rune) rune {
	switch {
	case r == '\n', r == '\r', r == '\f', r == '\u0085', r == '\u2028', r == '\u2029':
		return '\n'
	case r < ' ', r >= '\u007f' && r <= '\u00a0', r >= '\u2000' && r <= '\u200a', r == '\u202f', r == '\u3000':
		return ' '
	case r == '\ufeff', r == '\u200b', r == '\u200e', r == '\u200f', r == '\u2060', r == '\u00ad':
		return -1
	}
	return r
}
