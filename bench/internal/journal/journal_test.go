package journal

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/bench/internal/referee"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// gameText returns a game as a match writes it.
func gameText(round int, variant, moves string, result engine.Result) string {
	record := referee.Record{Result: result, Termination: referee.Abandoned, Reason: "a side crashed (exit status 1)"}
	for move := range strings.FieldsSeq(moves) {
		record.Replies = append(record.Replies, player.Reply{Move: move, HasScore: true, Score: -25, Depth: 9})
	}
	job := (&referee.Conditions{Rules: engine.Rules{Variant: variant}, Controls: make([]player.Control, 2)}).Pair(referee.Opening{}, 0, 1)
	game := record.PGN(job, must(record.Replay(job)))
	game.SetTag("Event", Event)
	game.SetTag("Round", fmt.Sprint(round))
	game.SetTag("White", `Réti "\ ]`)
	return string(must(game.AppendText(nil)))
}

var games = []string{
	gameText(1, "cubic", "e4 Nf6 e5 a6 exf6 a5 h2(N) a4 Be2 a3 N1f3 b6 O-O", engine.Draw),
	gameText(2, "chess", "", engine.BlackWins),
	gameText(3, "rubiks", "d2e3 d4c3 e1d2 c3e1g3", engine.WhiteWins),
}

var nextGame = gameText(4, "chess", "e4", engine.WhiteWins)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func appendGame(j *Journal, game string) error {
	_, err := j.Write([]byte(game))
	return err
}

// resume returns the Round tags of the games in a file, and then adds some.
func resume(path string, add ...string) (rounds string, err error) {
	j, err := Resume(path, engine.Rules{}, func(game *pgn.Record) error {
		if rounds += game.Tag("Round"); game.Tag("Round") == "?" {
			return errors.New("not of this match")
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	for _, game := range add {
		err = errors.Join(err, appendGame(j, game))
	}
	return rounds, errors.Join(err, j.Close())
}

func TestAWriteTornAtAnyByteCostsOnlyItsOwnGame(t *testing.T) {
	for i, game := range games {
		before := strings.Join(games[:i], "")
		for n := range len(game) {
			want := before
			if n >= len(game)-len("\n\n") {
				want += game[:n]
			}
			if got := trimTornWrite([]byte(before+game[:n]), true); string(got) != want {
				t.Fatalf("%q leaves %q", game[:n], got)
			}
		}
	}
	path, whole := filepath.Join(t.TempDir(), "out.pgn"), strings.Join(games, "")
	for lost, want := range map[int][]string{1: games, 2: games, 3: games[:2], len(games[2]) - 1: games[:2], len(whole) - 40: nil, len(whole): nil} {
		for _, zeros := range []string{"", "\x00\x00\x00"} {
			write(t, path, whole[:len(whole)-lost]+zeros)
			if rounds, err := resume(path, nextGame); err != nil || len(rounds) != len(want) || string(must(os.ReadFile(path))) != strings.Join(want, "")+nextGame {
				t.Errorf("with %d bytes lost and %q: rounds %s (%v)\n%s", lost, zeros, rounds, err, must(os.ReadFile(path)))
			}
		}
	}
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func encoded(encoder transform.Transformer) func(string) string {
	return func(text string) string {
		out, _, err := transform.String(encoder, text)
		return must(out, err)
	}
}

// editors are the ways in which a file is saved again.
var editors = map[string]func(string) string{
	"UTF-16LE":          encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()),
	"UTF-16BE":          encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder()),
	"UTF-8 with a mark": encoded(unicode.UTF8BOM.NewEncoder()),
	"Windows-1252":      encoded(charmap.Windows1252.NewEncoder()),
	"CRLF":              replacing("\n", "\r\n"),
	"CR":                replacing("\n", "\r"),
	"no blank lines":    replacing("\n\n", "\n"),
	"none after a game": replacing("\n\n[", "\n["),
	"none after tags":   replacing("]\n\n", "]\n"),
	"more blank lines":  replacing("\n\n", "\n\n\n"),
	"trailing spaces":   replacing("\n", " \n"),
	"no final newline":  strings.TrimSpace,
	"annotated":         replacing(" 1-0\n", " $1 {seen} 1-0\n"),
	"a closing note":    func(text string) string { return text + "; to be continued" },
}

func TestAFileSavedByAnEditorKeepsEveryByteAndGoesOn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.pgn")
	for name, save := range editors {
		for _, kept := range [][]string{games[:1], games} {
			saved, want := save(strings.Join(kept, "")), "123"[:len(kept)]
			write(t, path, saved)
			if rounds, err := resume(path); rounds != want || string(must(os.ReadFile(path))) != saved {
				t.Errorf("%s: rounds %q (%v), or the file changed", name, rounds, err)
			}
			_, err := resume(path, nextGame, nextGame)
			if rounds, again := resume(path); err != nil || rounds != want+"44" || !bytes.HasPrefix(must(os.ReadFile(path)), []byte(saved)) {
				t.Errorf("%s: rounds %q after two more games (%v, %v)", name, rounds, err, again)
			}
		}
	}
}

func TestWhatIsNotItsOwnTornWriteIsRefusedAndKept(t *testing.T) {
	path, whole := filepath.Join(t.TempDir(), "out.pgn"), strings.Join(games, "")
	torn := whole[:strings.LastIndex(whole, "2. ")]
	for name, text := range map[string]string{
		"torn, then saved with CRLF":   editors["CRLF"](torn),
		"torn, then saved as UTF-16":   editors["UTF-16LE"](torn),
		"torn, then saved tight":       editors["no blank lines"](torn),
		"torn, then annotated":         torn + "(1... b4a3) ",
		"torn in its tags, with CRLF":  editors["CRLF"](whole[:strings.LastIndex(whole, "[PlyCount")]),
		"torn in the middle":           games[0][:len(games[0])/2] + "\n\n" + games[1],
		"another event's game":         whole + "[Event \"Club\"]\n\n1. e4 {good} 1... e5",
		"a game that is not counted":   strings.Replace(whole, `[Round "2"]`, `[Round "?"]`, 1) + nextGame[:40],
		"notes":                        "remember to buy milk",
		"binary":                       "\x1f\x8b\x08\x00\x00\x00\x00\x00\x01\x02\x00",
		"an illegal move, then a tear": strings.Replace(whole, "Nf6", "Nf5", 1) + nextGame[:40],
	} {
		write(t, path, text)
		if _, err := resume(path, nextGame); err == nil || !strings.HasPrefix(err.Error(), path+":") || string(must(os.ReadFile(path))) != text {
			t.Errorf("%s: %v, or the file changed", name, err)
		}
	}
}

func TestAFileThatChangesDuringTheMatchIsNotWrittenTo(t *testing.T) {
	for _, replace := range []bool{false, true} {
		path := filepath.Join(t.TempDir(), "out.pgn")
		j := must(Create(path))
		t.Cleanup(func() { _ = j.Close() })
		if _, err := Create(path); err == nil || appendGame(j, games[0]) != nil {
			t.Fatal("the file was made twice, or cannot be written")
		}
		saved := editors["CRLF"](games[0])
		if replace && os.Remove(path) == nil {
			saved = games[0]
		}
		write(t, path, saved)
		if err := appendGame(j, games[1]); err == nil || string(must(os.ReadFile(path))) != saved {
			t.Errorf("replaced %v: %v", replace, err)
		}
	}
}

func FuzzNoFinishedGameIsCut(f *testing.F) {
	f.Add(games[0] + games[2][:300])
	f.Fuzz(func(t *testing.T, text string) {
		kept := trimTornWrite([]byte(text), true)
		cut := text[len(kept):]
		// What is cut is at most one game, which ends outside a comment in no result.
		outside := cut[strings.LastIndexAny(cut, "{}\"")+1:]
		ended := strings.LastIndex(cut, "}") > strings.LastIndex(cut, "{") && slices.Contains([]string{" 1-0", " 0-1", " 1/2-1/2"}, outside)
		if ended && strings.Contains(cut, "\n\n") || strings.Count(cut, "\n\n") > 1 {
			t.Fatalf("cut %q", cut)
		}
	})
}
