// Package text turns a file, however it was saved, into UTF-8 with LF line
// endings. It is the one place that knows about encodings, and imports nothing
// else of the project.
package text

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxRecord is the most text that one game or one line may have, in bytes.
const MaxRecord = 1 << 20

// ErrBinary is the error of reading a file that holds zero bytes.
var ErrBinary = errors.New("this is not a text file; if it is compressed, unpack it first")

// Decode reads UTF-8, UTF-16 or Windows-1252, with or without a byte-order
// mark, and with any line endings. Every kind of space becomes a plain one.
func Decode(r io.Reader) io.Reader {
	in := bufio.NewReaderSize(r, 1<<16)
	start, _ := in.Peek(2) // an error will come again with the first read
	r = in
	if len(start) == 2 {
		switch {
		case start[0] == 0xff && start[1] == 0xfe, start[0] != 0 && start[1] == 0:
			r = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder().Reader(in)
		case start[0] == 0xfe && start[1] == 0xff, start[0] == 0 && start[1] != 0:
			r = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder().Reader(in)
		}
	}
	return transform.NewReader(r, cleaner{})
}

// cleaner takes each byte that is not UTF-8 as Windows-1252, so that files
// joined from both kinds read rightly too.
type cleaner struct{ transform.NopResetter }

func (cleaner) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for nSrc < len(src) {
		if len(dst)-nDst < utf8.UTFMax {
			return nDst, nSrc, transform.ErrShortDst
		}
		b, rest := src[nSrc], src[nSrc:]
		if b >= ' ' && b < utf8.RuneSelf || b == '\n' {
			dst[nDst] = b
			nDst, nSrc = nDst+1, nSrc+1
			continue
		}
		if !atEOF && (!utf8.FullRune(rest) || b == '\r' && len(rest) < len("\r\r\n")) {
			return nDst, nSrc, transform.ErrShortSrc
		}
		if b == 0 {
			return nDst, nSrc, ErrBinary
		}
		r, size := utf8.DecodeRune(rest)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(b)
		}
		// The CRs before an LF are one ending with it.
		if r = plain(r); r >= 0 && !bytes.HasPrefix(rest, []byte("\r\n")) && !bytes.HasPrefix(rest, []byte("\r\r\n")) {
			nDst += utf8.EncodeRune(dst[nDst:], r)
		}
		nSrc += size
	}
	return nDst, nSrc, nil
}

// plain returns what to write for a character, or -1 for nothing.
func plain(r rune) rune {
	switch {
	case r == '\r', r == '\f', r == '\u0085', r == '\u2028', r == '\u2029':
		return '\n'
	case r < ' ', r >= '\u007f' && r <= '\u00a0', r >= '\u2000' && r <= '\u200a', r == '\u202f', r == '\u3000':
		return ' '
	case r == '\ufeff', r == '\u200b', r == '\u200e', r == '\u200f', r == '\u2060', r == '\u00ad':
		return -1
	}
	return r
}
