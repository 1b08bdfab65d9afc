package plain_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/cubist-engine/cubist/internal/sys/plain"
)

// decode also checks that the result does not depend on how the input is cut into reads.
func decode(t *testing.T, saved string) (string, error) {
	t.Helper()
	whole, err := io.ReadAll(plain.Decode(strings.NewReader(saved)))
	bytewise, bytewiseErr := io.ReadAll(plain.Decode(iotest.OneByteReader(strings.NewReader(saved))))
	if string(bytewise) != string(whole) || !errors.Is(bytewiseErr, err) {
		t.Errorf("%.80q reads as %.80q (%v), but a byte at a time as %.80q (%v)", saved, whole, err, bytewise, bytewiseErr)
	}
	return string(whole), err
}

func TestSavedTextReadsAsUTF8WithLF(t *testing.T) {
	const sample = "[Réti – ♞ 😀]\n"
	utf16 := func(order unicode.Endianness, bom unicode.BOMPolicy) string {
		saved, err := unicode.UTF16(order, bom).NewEncoder().String(strings.ReplaceAll(sample, "\n", "\r\n"))
		if err != nil {
			t.Fatal(err)
		}
		return saved
	}
	for name, c := range map[string]struct{ saved, want string }{
		"empty":                      {"", ""},
		"one byte":                   {"*", "*"},
		"UTF-8":                      {sample, sample},
		"UTF-8 with a BOM":           {"\ufeff" + sample, sample},
		"joined files with BOMs":     {"\ufeffa\n\ufeffb", "a\nb"},
		"UTF-16LE":                   {utf16(unicode.LittleEndian, unicode.UseBOM), sample},
		"UTF-16BE":                   {utf16(unicode.BigEndian, unicode.UseBOM), sample},
		"Latin-1":                    {"R\xe9ti \xbd-\xbd Caf\xe9", "Réti ½-½ Café"},
		"Windows-1252":               {"\x93a\x94 1\x960 1\x85e5", "“a” 1–0 1…e5"},
		"Latin-1 and UTF-8 together": {"R\xe9ti ♞f6\nRéti", "Réti ♞f6\nRéti"},
		"Latin-1 after a BOM":        {"\ufeffR\xe9ti", "Réti"},
		"a replacement character":    {"a\ufffdb", "a\ufffdb"},
		"line ends":                  {"a\r\nb\rc\r\r\nd\r\re\n\rf\r", "a\nb\nc\nd\n\ne\n\nf\n"},
		"other line breaks":          {"a\fb\u0085c\u2028d\u2029e", "a\nb\nc\nd\ne"},
		"spaces and controls":        {"a\tb\u00a0c\xa0d\u2009e\u202ff\u3000g\vh\x1a", "a b c d e f g h "},
		"invisible characters":       {"a\u200bb\u200ec\u200fd\u2060e\u00adf\xadg", "abcdefg"},
		"NULs between lines":         {"a;\x00\nb\x00\x00 \r\n\x00c\n" + strings.Repeat("\x00", 1e5), "a;\nb \nc\n"},
		"longer than any buffer":     {strings.Repeat("é\xe9\r\n", 20000), strings.Repeat("éé\n", 20000)},
	} {
		if got, err := decode(t, c.saved); got != c.want || err != nil {
			t.Errorf("%s: %.80q, %v; want %.80q", name, got, err, c.want)
		}
	}
}

func TestABinaryFileIsRefused(t *testing.T) {
	for name, saved := range map[string]string{
		"gzip":                   "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03KT",
		"zip":                    "PK\x03\x04\x14\x00\x00\x00\x08\x00games.pgn",
		"UTF-16LE without a BOM": "1\x00.\x00e\x004\x00",
		"UTF-16BE without a BOM": "\x001\x00.\x00e\x004",
		"zeros":                  "\x00\x00\x00\x00",
	} {
		if _, err := decode(t, saved); !errors.Is(err, plain.ErrBinary) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAReadErrorComesAfterTheTextBeforeIt(t *testing.T) {
	failure := errors.New("the disk failed")
	got, err := io.ReadAll(plain.Decode(io.MultiReader(strings.NewReader("1. e4\n"), iotest.ErrReader(failure))))
	if string(got) != "1. e4\n" || !errors.Is(err, failure) {
		t.Fatalf("%q, %v", got, err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("\ufeffa\r\r\n\xe9é\u200b\t")
	f.Add("\xff\xfea\x00\r\x00\n\x00")
	f.Fuzz(func(t *testing.T, saved string) {
		once, _ := decode(t, saved)
		if twice, err := decode(t, once); !utf8.ValidString(once) || strings.ContainsAny(once, "\r\t\x00") || twice != once || err != nil {
			t.Fatalf("%q reads as %q, and that as %q (%v)", saved, once, twice, err)
		}
	})
}
