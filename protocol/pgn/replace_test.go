package pgn_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

func nthRecord(file []byte, number int) (*pgn.Record, error) {
	reader := pgn.NewReader(bytes.NewReader(file), "file", engine.Rules{})
	for range number - 1 {
		_ = reader.Skip()
	}
	return reader.Next()
}

func TestReplacingAGameKeepsEveryOtherByte(t *testing.T) {
	good := []string{
		"[Event \"café\"]\n\n1.e4\te5 {déjà\u00a0vu} *", "[Event \"é\"]\n1. d4 (1. c4 {é}) 1-0 {é}", "{é} [Event \"x\"] 1. b2-a3 *",
		"[Event \"long\"]\n\n1. e4 {" + strings.Repeat("é ", 40_000) + "} *",
	}
	others := append(good, "[Event \"bad\"]\n\n1. e5 é *", "% an escape\nA title, with é\n[Event \"y\"]\n\n1. a3 *")
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	rapid.Check(t, func(t *rapid.T) {
		before, after := rapid.SliceOfN(rapid.SampledFrom(others), 0, 3).Draw(t, "before"), rapid.SliceOfN(rapid.SampledFrom(others), 0, 2).Draw(t, "after")
		own, lineEnd := rapid.SampledFrom(good).Draw(t, "own"), rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end")
		encoder, last := rapid.SampledFrom(encodings).Draw(t, "encoding").NewEncoder(), rapid.SampledFrom([]string{"", "\n", " \n\n"}).Draw(t, "last")
		fileWith := func(game string) []byte {
			text := strings.Join(append(append(before[:len(before):len(before)], game), after...), "\n\n") + last + "\n[Event \"é\"] *"
			file, _ := encoder.Bytes([]byte(strings.ReplaceAll(text, "\n", lineEnd)))
			return file
		}
		old, err := nthRecord(fileWith(own), len(before)+1)
		if err != nil {
			t.Fatal(err)
		}
		changed := old.Game
		changed.SetTag("Site", "Orléans")
		text, _ := changed.AppendText(nil)
		got, record, err := pgn.Replace(fileWith(own), old, &changed)
		if want := fileWith(strings.TrimSpace(string(text))); err != nil || !bytes.Equal(got, want) || record.Tag("Site") != "Orléans" {
			t.Fatalf("%v: got %.300q, want %.300q", err, got, want)
		}
	})
}

func TestReplaceFindsAGameThatHasMovedButNotOneThatHasChanged(t *testing.T) {
	const first, own = "[Event \"a\"]\n\n1. d4 *\n\n", "[Event \"b\"]\n\n1. e4 *\n"
	old, _ := nthRecord([]byte(first+own), 2)
	for file, want := range map[string]int{own: 1, first + first + own: 3, own + own + own: 2} {
		if _, record, err := pgn.Replace([]byte(file), old, &old.Game); err != nil || record.Number != want {
			t.Errorf("%q: %v, %+v", file, err, record)
		}
	}
	if _, _, err := pgn.Replace([]byte(first+strings.Replace(own, "e4", "e4 {new}", 1)), old, &old.Game); !errors.Is(err, pgn.ErrChanged) {
		t.Errorf("got %v", err)
	}
}
