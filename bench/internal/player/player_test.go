package player

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// TestMain lets the test binary be an engine that writes tabs and CRLF, and does as its go command says.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && (os.Args[1] == "ponders" || os.Args[1] == "hasty") {
		mockPonderer(os.Args[1] == "hasty")
		return
	}
	if len(os.Args) != 2 || os.Args[1] != "mock" {
		os.Exit(m.Run())
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan() && lines.Text() != "quit"; {
		switch lines.Text() {
		case "uci":
			fmt.Print("id\tname  Mock 1\r\noption\tname Style\ttype combo\tvar\tVery Solid\tvar Wild\r\n",
				"option name Hash type spin\tdefault 1\tmax 8\tmin 1\r\noption name Book type string\r\n uciok \r\n")
		case "isready":
			fmt.Print("readyok\r\n")
		case "setoption name Book value missing":
			fmt.Println("info string error: no such book")
		case "go":
			fmt.Print("info\tscore\tcp\t7\tdepth\t3\r\n\tbestmove\te2e4\tponder\te7e5\r\n")
		case "go crash":
			os.Exit(3)
		case "go flood":
			fmt.Print(strings.Repeat("x", 2<<20))
		}
	}
}

func startMock(ctx context.Context, t *testing.T) *Player {
	self, err := LocateIn("", "")
	if err != nil {
		t.Fatal(err)
	}
	p, err := (Launcher{Timeout: time.Minute}).Start(ctx, Engine{Command: self, Args: []string{"mock"}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

func TestAnyWhiteSpacePartsAnEnginesWords(t *testing.T) {
	p := startMock(t.Context(), t)
	r, err := p.Go([]byte("go\n"), time.Minute)
	if r.Elapsed = 0; err != nil || p.Name != "Mock 1" || r != (Reply{Move: "e2e4", Score: 7, HasScore: true, Depth: 3}) {
		t.Errorf("%q: %+v (%v)", p.Name, r, err)
	}
}

func TestOnlyDeclaredOptionsAndValuesAreSet(t *testing.T) {
	p := startMock(t.Context(), t)
	for setting, want := range map[Option]string{
		{"style", "very solid"}: "", {"Style", "Wild"}: "", {"Hash", "8"}: "",
		{"Style", "Solid"}: "does not allow", {"Hash", "9"}: "does not allow", {"Hash", "0"}: "does not allow",
		{"Threads", "1"}: "has no option", {"Book", "a\nquit"}: "line break", {"Book", "missing"}: "no such book",
	} {
		if err := p.SetOptions([]Option{setting}); (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Error(), want) || IsFault(err)) {
			t.Errorf("%v: %v, want %q", setting, err, want)
		}
	}
}

func TestEachFaultIsNamedAndEndsTheProcess(t *testing.T) {
	for command, want := range map[string]error{"go crash": ErrCrashed, "go flood": ErrFlooded, "go hang": ErrStalled} {
		p, timeout := startMock(t.Context(), t), time.Minute
		if command == "go hang" {
			timeout = time.Millisecond
		}
		if _, err := p.Go([]byte(command+"\n"), timeout); !errors.Is(err, want) || !IsFault(err) || p.process.cmd.ProcessState == nil {
			t.Errorf("%s: %v", command, err)
		}
	}
}

func TestAnEngineEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := startMock(ctx, t)
	cancel()
	if _, err := p.Go([]byte("go hang\n"), time.Minute); !errors.Is(err, ErrCrashed) {
		t.Error(err)
	}
}

func readReply(output string) Reply {
	var r replyReader
	for line := range strings.SplitSeq(output, "\n") {
		r.read([]byte(line))
	}
	return r.Reply
}

func TestAReplyHasTheLastExactScoreOfTheBestLine(t *testing.T) {
	const first = "info depth 4 score cp 12 pv e2e4\n"
	earlier := Reply{Score: 12, HasScore: true, Depth: 4}
	for output, want := range map[string]Reply{
		"info depth 5 score cp 900 lowerbound":                     {},
		first + "info depth 5 score cp 900 lowerbound pv d2d4":     earlier,
		first + "info depth 5 score upperbound mate -3":            earlier,
		first + "info depth 5 score cp -900 wdl 0 1 9 upperbound":  earlier,
		first + "info depth 4 score cp -50 pv a2a3 multipv 2":      earlier,
		first + "info depth 4 multipv 10 score cp -50":             earlier,
		first + "info depth 5 string score cp 900":                 earlier,
		first + "info depth 5 score cp 99999999999999999999":       earlier,
		first + "info depth 5 score cp":                            earlier,
		first + "debug score cp 900\nbestmoves a2a3":               earlier,
		"info pv e2e4 e7e5 score cp +12 seldepth 9 depth 4":        earlier,
		"info depth 4\ninfo score cp 12 multipv 1\ninfo depth 5":   earlier,
		"info depth 4 score cp 12 string no lowerbound, no mate 3": earlier,
		first + "info depth 6 score mate -2":                       {Score: -2, HasScore: true, IsMate: true, Depth: 6},
		"info depth 3 score mate 2\n" + first:                      earlier,
		"info nodes 10 time 1\ninfo time 20 nodes 500\nbestmove":   {Nodes: 500, searchTime: 20 * time.Millisecond},
	} {
		if got := readReply(output); got != want {
			t.Errorf("%q: %+v, want %+v", output, got, want)
		}
	}
}

func TestInfoFieldsComeInAnyOrder(t *testing.T) {
	want := Reply{Score: -31, HasScore: true, Depth: 7, Nodes: 900, searchTime: 5 * time.Millisecond}
	rapid.Check(t, func(t *rapid.T) {
		fields := rapid.Permutation([]string{
			"depth 7", "seldepth 11", "multipv 1", "score cp -31", "wdl 1 2 997", "nodes 900", "nps 180000", "time 5", "pv e2e4 e7e5", "currline 1 d2d4",
		}).Draw(t, "fields")
		line := strings.ReplaceAll("info "+strings.Join(fields, " "), " ", rapid.StringMatching(`[ \t]{1,3}`).Draw(t, "space"))
		if got := readReply(line); got != want {
			t.Fatalf("%q: %+v", line, got)
		}
	})
}

func FuzzABoundIsNeverAScore(f *testing.F) {
	f.Add("depth 3 score cp 5 pv e2e4")
	f.Fuzz(func(t *testing.T, fields string) {
		var r replyReader
		if r.read([]byte("info lowerbound "+fields)) || r.HasScore {
			t.Fatalf("%+v", r)
		}
	})
}

func TestAProgramIsLookedForInItsFolderFirst(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"both", "outer", "d/both", "d/inner", "d/sh/x"} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	abs := func(path string) string {
		path, _ = filepath.Abs(path)
		return path
	}
	for _, c := range [][3]string{
		{"d", "./both", abs("d/both")}, {"d", "inner", abs("d/inner")}, {"d", "../both", abs("both")}, {"d", abs("both"), abs("both")},
		{"d", "./outer", abs("outer")}, {"d", "d/inner", abs("d/inner")}, {"", "./both", abs("both")}, {"d", "sh", "sh"}, {"", "both", "both"},
	} {
		if got, err := LocateIn(c[0], c[1]); got != c[2] || err != nil {
			t.Errorf("dir=%s cmd=%s: %s (%v)", c[0], c[1], got, err)
		}
	}
	if _, err := LocateIn("outer", "./both"); err == nil || err.Error() != "dir=outer is not a folder" {
		t.Error(err)
	}
}
