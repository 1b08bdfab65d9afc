package plain

import (
	"bufio"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxRecord is the most text that one game or one line may have, in bytes.
const MaxRecord = 1 << 20

// UTF8 reads a text file as UTF-8. A byte-order mark says that it is UTF-8 or UTF-16, and any byte that is not UTF-8 is Latin-1.
func UTF8(r io.Reader) io.Reader { return transform.NewReader(r, transform.Chain(toUTF8()...)) }

// Decode is UTF8 for a file of games or positions. Every line ends in LF, and every kind of space becomes a plain one.
func Decode(r io.Reader) io.Reader {
	const bufferSize = 1 << 16
	steps := append(toUTF8(), &whitespace{})
	return transform.NewReader(bufio.NewReaderSize(r, bufferSize), transform.Chain(steps...))
}

// toUTF8 returns steps and not their chain, since a chain inside a chain can fail on a long file.
func toUTF8() []transform.Transformer {
	return []transform.Transformer{unicode.BOMOverride(transform.Nop), latin1{}}
}

// EncodingOf returns the encoding in which to add to a file that starts with two given bytes. UTF-8 can follow any text but UTF-16.
func EncodingOf(head []byte) encoding.Encoding {
	switch string(head) {
	case "\xff\xfe":
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case "\xfe\xff":
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}

// latin1 reads each byte that is not UTF-8 as Windows-1252, the superset of
// Latin-1. The PGN standard prescribes Latin-1, most programs write UTF-8, and a
// database joined from several sources holds both.
type latin1 struct{ transform.NopResetter }

func (latin1) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for {
		written, read, err := encoding.UTF8Validator.Transform(dst[nDst:], src[nSrc:], atEOF)
		nDst, nSrc = nDst+written, nSrc+read
		switch {
		case err != nil && len(dst)-nDst < utf8.UTFMax:
			return nDst, nSrc, transform.ErrShortDst
		case !errors.Is(err, encoding.ErrInvalidUTF8):
			return nDst, nSrc, err
		}
		nDst += utf8.EncodeRune(dst[nDst:], charmap.Windows1252.DecodeByte(src[nSrc]))
		nSrc++
	}
}
