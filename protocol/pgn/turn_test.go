package pgn_test

import (
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/protocol/pgn"
)

func TestATurnIsReadAsPeopleWriteIt(t *testing.T) {
	for text, want := range map[string]string{"17": "17.", "17.": "17.", "17...": "17...", "17..": "17...", "17…": "17...", "17. ...": "17...", "0": "", "e4": "", "17.e4": "", "-1": ""} {
		if turn, err := pgn.ParseTurn(text); (err != nil) != (want == "") || err == nil && turn.String() != want {
			t.Errorf("%q: %v, %v", text, turn, err)
		}
	}
	for text, want := range map[string]string{"17...Nf6": "Nf6", "3. O-O": "O-O", "0-0": "0-0", "1-0": "1-0", "e4": "e4"} {
		if _, move := pgn.CutTurn(text); move != want {
			t.Errorf("%q: %q", text, move)
		}
	}
}

func FuzzTurn(f *testing.F) {
	f.Add("17...Nf6")
	f.Fuzz(func(t *testing.T, text string) {
		turn, rest := pgn.CutTurn(text)
		again, err := pgn.ParseTurn(turn.String())
		if !strings.HasSuffix(text, rest) || turn != (pgn.Turn{}) && (err != nil || again != turn) {
			t.Errorf("%v and %q, and then %v, %v", turn, rest, again, err)
		}
	})
}
