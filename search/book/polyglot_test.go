package book

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
)

// The keys were computed with python-chess.
func TestPolyglotKeys(t *testing.T) {
	for _, c := range []struct {
		fen, moves string
		key        uint64
	}{
		{"", "", 0x463b96181691fc9c},
		{"", "e4", 0x823c9b50fd114196},
		{"", "e4 d5 e5 f5", 0x22a48b5a8e47ff78},
		{"", "e4 d5 e5 f5 Ke2 Kf7", 0x00fdd303c946bdd9},
		{"", "a4 b5 h4 b4 c4 bxc3 Ra3", 0x5c3f9b829b279560},
		{"", "e4 h6 e5 h5 Nf3 d6", 0xe4134febeb966bdc},
		{"4r2k/3p4/8/4P3/8/8/8/4K3 b - - 0 1", "d5", 0xccc10c96ec1772c4},
		{"7k/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "", 0xb3bdcf02ccb4d781},
		{"rr2k1r1/8/8/8/8/8/8/1R2KR1R w Fb - 0 1", "", 0x793f2da996bf1e7c},
	} {
		if key := keyOf(testutil.Game(t, engine.Rules{Variant: "chess", Chess960: true}, c.fen, strings.Fields(c.moves)...)); key != c.key {
			t.Errorf("%s %s: %x", c.fen, c.moves, key)
		}
	}
}

func TestAPositionWithAPinnedEnPassantPawnIsFoundFromItsFEN(t *testing.T) {
	rules := engine.Rules{Variant: "chess"}
	for _, c := range []struct {
		before, step, fen, reply string
		found                    bool
	}{
		{"4r1k1/3p4/8/4P3/8/8/8/4K3 b", "d5", "4r1k1/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "Kd2", true},
		{"4k3/8/8/8/4p3/8/5P2/4R1K1 w", "f4", "4k3/8/8/8/4pP2/8/8/4R1K1 b - f3 0 1", "Kd7", true},
		// Where the capture is legal, the position without it is another.
		{"6k1/3p4/8/4P3/8/8/8/4K3 b", "d5", "6k1/8/8/3pP3/8/8/8/4K3 w - - 0 2", "Kd2", false},
	} {
		var b Builder
		if err := b.AddGame(testutil.Game(t, rules, c.before, c.step, c.reply), engine.Draw, 2); err != nil {
			t.Fatal(err)
		}
		if entries := b.Book(1).Entries(testutil.Game(t, rules, c.fen)); (len(entries) == 1) != c.found {
			t.Errorf("%s: %v", c.fen, entries)
		}
	}
}

func TestCastlingIsReadInBothFormsAndWrittenInOne(t *testing.T) {
	const e1h1, e1g1 = 4<<6 | 7, 4<<6 | 6
	g := testutil.Game(t, engine.Rules{Variant: "chess"}, "4k3/8/8/8/8/8/8/4K2R w K - 0 1")
	if m := moveOf(g, e1g1); g.SAN(m) != "O-O" || moveOf(g, e1h1) != m || codeOf(g, m) != e1h1 {
		t.Errorf("%s is written as %x", g.SAN(m), codeOf(g, m))
	}
}

func TestHeavyWeightsAreScaledToFit(t *testing.T) {
	b := &Book{records: []record{{1, 1, noScore, noScore, 1, 0, 1, 0}, {1, 2, noScore, noScore, 1 << 20, 1 << 20, 0, 0}, {1, 3, noScore, noScore, 1 << 20, 0, 1 << 20, 0}}}
	var out bytes.Buffer
	if err := b.writePolyglot(&out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []polyglotEntry{{1, 2, 65535}, {1, 3, 32767}, {1, 1, 1}} {
		if got := parsePolyglotEntry(out.Next(polyglotEntrySize)); got != want {
			t.Errorf("%v, want %v", got, want)
		}
	}
}

// Whatever is read without an error gives only legal moves.
func FuzzBook(f *testing.F) {
	g := testutil.Game(f, engine.Rules{Variant: "chess"}, "")
	var content bytes.Buffer
	if err := (&Book{rules: g.Rules(), records: []record{{keyOf(g), 12<<6 | 28, 5, 9, 3, 1, 1, 1}}}).write(&content); err != nil {
		f.Fatal(err)
	}
	f.Add(content.Bytes())
	f.Add(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, keyOf(g)), 1<<48))
	f.Fuzz(func(t *testing.T, data []byte) {
		if entries, err := checkPolyglot(bytes.NewReader(data)); err == nil && entries*polyglotEntrySize != len(data) {
			t.Fatalf("%d entries in %d bytes", entries, len(data))
		}
		if b := (&Book{}); b.read(bytes.NewReader(data)) == nil {
			for _, e := range append(b.Entries(g), Entry{Move: b.Pick(g, 1)}) {
				if e.Weight < 0 || e.Move != engine.NoMove && g.Clone().Make(e.Move) != nil {
					t.Fatal(e)
				}
			}
		}
	})
}
