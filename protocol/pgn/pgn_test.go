package pgn_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

func readAll(in io.Reader) (games []*pgn.Record, problems []string) {
	for reader := pgn.NewReader(in, "games.pgn", engine.Rules{}); ; {
		game, err := reader.Next()
		switch _, local := errors.AsType[*pgn.GameError](err); {
		case err == nil:
			games = append(games, game)
		case local:
			problems = append(problems, err.Error())
		case errors.Is(err, io.EOF):
			return games, problems
		default:
			return games, append(problems, err.Error())
		}
	}
}

func rewrite(t testutil.Failer, text string) string {
	t.Helper()
	games, problems := readAll(iotest.HalfReader(strings.NewReader(text)))
	if problems != nil {
		t.Fatal(problems, text)
	}
	var out []byte
	for _, game := range games {
		var err error
		if out, err = game.AppendText(out); err != nil {
			t.Fatal(err)
		}
	}
	return string(out)
}

const clean = `[Event "Café \"Rook\""]
[Site "?"]
[Date "2026.01.02"]
[Round "1"]
[White "Alpha"]
[Black "Beta"]
[Result "1/2-1/2"]
[Opening "None [yet]"]

{Before the first move} 1. e4 Nf6 2. e5 d5 3. exd6 $5 {[%clk 0:01:00] [%odd
thing]} 3... Nc6 (3... Qxd6 4. -- (4. d4) 4... e5) 4. dxc7 e6 5. cxd8=Q+ Kxd8
6. Nf3 Bd6 7. Bb5 Re8 8. O-O 1/2-1/2

[Event "Second"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "1-0"]
[FEN "P5k1/5ppp/8/8/8/8/8/K7[R] w - - 0 1"]
[SetUp "1"]
[Variant "cubic"]

1. a8(R)# 1-0

`

func TestTheExportFormatIsRewrittenUnchanged(t *testing.T) {
	if got := rewrite(t, clean); got != clean {
		t.Fatal(got)
	}
}

func TestFilesAsPeopleSaveThemReadLikeCleanOnes(t *testing.T) {
	encode := func(e encoding.Encoding) string {
		text, err := e.NewEncoder().String(strings.ReplaceAll(clean, "1/2-1/2\n", "½–½\n"))
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	swap := func(pairs ...string) string {
		for i := 0; i < len(pairs); i += 2 {
			if !strings.Contains(clean, pairs[i]) {
				t.Fatalf("no %q to change", pairs[i])
			}
		}
		return strings.NewReplacer(pairs...).Replace(clean)
	}
	for name, text := range map[string]string{
		"byte-order marks":          "\ufeff" + swap(`[Event "Second`, "\ufeff"+`[Event "Second`),
		"UTF-16":                    encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16, big-endian":        encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"Windows-1252":              encode(charmap.Windows1252),
		"CRLF":                      swap("\n", "\r\n"),
		"CR":                        swap("\n", "\r"),
		"one line":                  swap("\n", " "),
		"no blank lines":            swap("\n\n", "\n"),
		"blank lines among tags":    swap("]\n[", "]\n\n["),
		"no result after the moves": swap(" 1/2-1/2\n", "\n", " 1-0\n", "\n"),
		"no result at all":          swap("[Result \"1-0\"]\n", "", " 1-0\n", ""),
		"a title":                   "My 2 best games with e4\n=======\n\n" + clean,
		"a comment above":           "{Before the first move}\n" + swap("{Before the first move}", ""),
		"; and % lines":             "% escape\n" + swap("{Before the first move} ", "; Before the first move\n%\n"),
		"no SetUp":                  swap("[SetUp \"1\"]\n", ""),
		"no Variant":                swap("[Variant \"cubic\"]\n", ""),
		"the variant's title":       swap(`"cubic"`, `"Cubic Chess"`, "[FEN", "[Fen"),
		"curly and bare quotes":     swap(`"Alpha"`, "“Alpha”", `\"Rook\"`, `"Rook"`),
		"tight numbers":             swap(". ", "."),
		"loose numbers":             swap("3... Nc6", "3. ... Nc6", "4... e5", "4…e5", "1. e4 Nf6", "1 e4, Nf6,"),
		"non-breaking spaces":       swap(". ", ".\u00a0"),
		"zeros and dashes":          swap("O-O", "0–0", " 1-0\n", " 1–0\n", " 1/2-1/2\n", " ½ - ½\n"),
		"figurines":                 swap("Nf6", "♞f6", "Bb5", "♗b5", "(R)", "(♖)"),
		"marks":                     swap("exd6 $5", "exd6 e.p. !?", "=Q+", "Q++", "a8(R)#", "a8 (R)"),
		"a glyph on the move":       swap("exd6 $5", "exd6e.p.!?"),
		"long and loose moves":      swap("1. e4", "1. e2-e4", "Kxd8", "Kd8", "Bb5", "Bxb5", "Nf3", "Ngf3", "Re8", "h8e8", "a8(R)", "R@a8"),
		"other null moves":          swap("--", "Z0"),
	} {
		if got := rewrite(t, text); got != clean {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestAGameWithNoVariantIsReadAsWhatItIsLegalIn(t *testing.T) {
	const tags = "[Event \"e\"][Site \"s\"][Date \"d\"][White \"w\"][Black \"b\"]\n"
	games, problems := readAll(strings.NewReader("1. e4 e5\n\n1. b2-c3 d4xb2\n1. a4 b5 2. axb5 a6 3. bxa6 Bb7 4. axb7 e6 5. bxa8=Q\n" +
		tags + "1. e4\n" + tags + "1. e4 Nf6 2. e5 d6 3. exf6 e6 4. a2(N)"))
	var got []string
	for _, game := range games {
		got = append(got, fmt.Sprint(game.Rules.Variant, " ", game.Assumed))
	}
	if want := "cubic true,rubiks true,chess true,chess true,cubic true"; strings.Join(got, ",") != want || problems != nil {
		t.Fatalf("%v %v", got, problems)
	}
}

func TestABadGameIsReportedAndTheRestAreRead(t *testing.T) {
	nested := strings.Repeat("(1. e4 ", 300) + strings.Repeat(")", 300)
	for bad, want := range map[string]string{
		"[Variant \"cubic\"]\n1. e4\nh7(Q) *":            "games.pgn:4: game 2, move 1... h7(Q): Black has no queen in stock",
		"1. d4 d5 2. Nf3 Nf6 3. Nd2 *":                   "games.pgn:2: game 2, move 3. Nd2: it is ambiguous: write Nbd2 or Nfd2",
		"1. e4 (1. d4 {never closed) *":                  "a comment's { is never closed",
		"1. e4 {never closed":                            "games.pgn:2: game 2: a comment's { is never closed",
		"1. e4 (1. d4 *":                                 "game 2: a variation's ( is never closed",
		"1. e4 ) *":                                      "closes no variation",
		"1. e4 $999 *":                                   "$999 is not an annotation",
		"[Variant \"Atomic\"] 1. e4 *":                   `"Atomic" is not a game that Cubist plays`,
		"[FEN \"8/8/8/8/8/8/8/8[] w\"] *":                "White has no king",
		"[White \"unclosed\n1. e4 *":                     "is not a tag",
		"1. e4 " + nested:                                "deeper than the limit of 256",
		"1. e4 {" + strings.Repeat("long ", 1e6) + "}":   "longer than the limit of 1 MiB",
		"1. " + strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 5001): "limit of 20000 plies",
	} {
		games, problems := readAll(strings.NewReader("1. e4 *\n" + bad + "\n[Event \"last\"]\n1. d4 *"))
		if len(games) != 2 || games[1].Tag("Event") != "last" || len(problems) != 1 || !strings.Contains(problems[0], want) {
			t.Errorf("%.40q: %d games, problems %.300q, want %q", bad, len(games), problems, want)
		}
	}
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestEndlessJunkIsGivenUp(t *testing.T) {
	for junk, want := range map[endless]string{'x': "limit of 1 MiB", 0: "not a text file"} {
		if _, problems := readAll(junk); len(problems) == 0 || !strings.Contains(problems[0], want) {
			t.Errorf("%q: %v", junk, problems)
		}
	}
}

func TestALongFileStreams(t *testing.T) {
	const copies = 6000 // several buffers' worth
	games, problems := readAll(strings.NewReader(strings.Repeat(clean, copies)))
	if lines := strings.Count(clean, "\n"); len(games) != 2*copies || problems != nil || games[2*copies-2].StartLine != (copies-1)*lines+1 {
		t.Fatalf("%d games, problems %v", len(games), problems)
	}
}

func TestTheSampleGameReadsAsPrinted(t *testing.T) {
	sample := testutil.Lines(t, testutil.Path(t, "cubic-sample.txt"))[0]
	game, err := pgn.ReadMoves(sample, "", engine.Rules{})
	if err != nil {
		t.Fatal(err)
	}
	if game.Final.FEN() != "r3k3/4N3/8/3q4/7K/5nN1/1Q3n1P/1R6[RBBBBr] w q - 1 38" || len(game.Warnings) != 1 || !strings.Contains(game.Warnings[0], "Black wins by checkmate") {
		t.Fatalf("%s %v", game.Final.FEN(), game.Warnings)
	}
}

func TestPublicGamesEndInTheirKnownPositions(t *testing.T) {
	read := func(name string) ([]*pgn.Record, []string) {
		text, err := os.ReadFile(testutil.Public(t, name))
		if err != nil {
			t.Fatal(err)
		}
		return readAll(strings.NewReader(string(text)))
	}
	for _, line := range testutil.Lines(t, testutil.Public(t, "final-positions.tsv"))[1:] {
		fields := strings.Split(line, "\t")
		if games, problems := read(fields[0]); problems != nil || games[testutil.Number(t, fields[1])-1].Final.FEN() != fields[2] {
			t.Errorf("%s: %v", line, problems)
		}
	}
	if _, problems := read("saturs-jannlee-zh-lichess.pgn"); len(problems) != 1 || !strings.Contains(problems[0], `"Crazyhouse" is not a game`) {
		t.Errorf("%v", problems)
	}
}

func TestAnyGameAndAnyTextSurviveARewrite(t *testing.T) {
	words := rapid.SampledFrom([]string{"\"", "\\", "]", "[Event", "\"x\"]", "{", "}", ";", "%", "1-0", "(", "é", "e4", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"})
	testutil.Check(t, func(t *rapid.T) {
		g := testutil.RandomGame(t)
		text := strings.Join(rapid.SliceOfN(words, 1, 12).Draw(t, "text"), " ")
		record := pgn.FromGame(g)
		record.SetTag("White", text+"\n"+text)
		record.Line.Comments = []string{text}
		written, err := record.AppendText(nil)
		games, problems := readAll(strings.NewReader(string(written)))
		if err != nil || problems != nil || len(games) != 1 {
			t.Fatalf("%v %v\n%s", err, problems, written)
		}
		if back := games[0]; back.Final.FEN() != g.FEN() || back.Rules.ForcedJumps != g.Rules().ForcedJumps || back.Tag("White") != text+" "+text || !reflect.DeepEqual(back.Line.Comments, record.Line.Comments) {
			t.Fatalf("%s\nread back as %+v", written, back.Game)
		}
	})
}

func FuzzPGN(f *testing.F) {
	f.Add(clean)
	f.Add("[Result \"0-0\"]\n[A \"b\nc\"]\n\n[A \"d\"]\n(e4) 0. e4 (0. e5 {x} (Sf3)) 0-0")
	f.Add("Title\n1.b2-c3 d4xb2!? ;x\n(1... b4-a3 +- ) 0-1 {y}")
	f.Fuzz(func(t *testing.T, text string) {
		games, _ := readAll(strings.NewReader(text))
		for _, game := range games {
			written, err := game.AppendText(nil)
			again, problems := readAll(strings.NewReader(string(written)))
			if err != nil || problems != nil || len(again) != 1 || again[0].Final.FEN() != game.Final.FEN() {
				t.Fatalf("%v %v\n%s", err, problems, written)
			}
		}
	})
}
