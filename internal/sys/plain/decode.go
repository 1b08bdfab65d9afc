package plain

import (
	"bufio"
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
	if _, done := r.(Decoded); done {
		return r
	}
	const bufferSize = 1 << 16
	return transform.NewReader(bufio.NewReaderSize(r, bufferSize), transform.Chain(decodingSteps()...))
}

// Decoded marks text that has come from [Decode], so that it is not decoded again.
type Decoded struct{ io.Reader }

func decodingSteps() []transform.Transformer { return append(toUTF8(), &whitespace{}) }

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
		// With little room, the validator cannot tell a byte that is not UTF-8 from a character that does not fit.
		r, size := utf8.DecodeRune(src[nSrc:])
		if err == nil || r != utf8.RuneError || size != 1 || !atEOF && !utf8.FullRune(src[nSrc:]) {
			return nDst, nSrc, err
		}
		r = charmap.Windows1252.DecodeByte(src[nSrc])
		if len(dst)-nDst < utf8.RuneLen(r) {
			return nDst, nSrc, transform.ErrShortDst
		}
		nDst += utf8.EncodeRune(dst[nDst:], r)
		nSrc++
	}
}
