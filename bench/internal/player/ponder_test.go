package player

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
)

// mockPonderer plays e2e4, and expects e7e5. While it ponders it writes more than a pipe holds,
// and then says so on stderr. If it is hasty, it does not wait to be stopped.
func mockPonderer(hasty bool) {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan() && lines.Text() != "quit"; {
		fmt.Println(map[string]string{
			"uci": "option name Ponder type check default false\nuciok", "isready": "readyok",
			"go depth 1": "bestmove e2e4 ponder e7e5", "ponderhit": "bestmove g1f3", "stop": "bestmove a2a3",
		}[lines.Text()])
		if lines.Text() == "go ponder depth 1" {
			fmt.Print("info depth 9 score cp 33\n", map[bool]string{true: "bestmove h2h3\n"}[hasty], strings.Repeat("info string "+strings.Repeat("x", 999)+"\n", 200))
			fmt.Fprintln(os.Stderr, "pondered")
		}
	}
}

func TestAPonderingEngineIsReadAndThenToldOfAHitOrAMiss(t *testing.T) {
	const start = "position startpos\ngo depth 1\nposition startpos moves e2e4 e7e5\ngo ponder depth 1\n"
	for _, c := range []struct {
		mock, answer, sent, move string
		score                    int
	}{
		{"ponders", "e7e5", start + "ponderhit\n", "g1f3", 33},
		{"ponders", "c7c5", start + "stop\nposition startpos moves e2e4 c7c5\ngo depth 1\n", "e2e4", 0},
		{"hasty", "e7e5", start + "position startpos moves e2e4 e7e5\ngo depth 1\n", "e2e4", 0},
	} {
		var log strings.Builder
		transcript := NewTranscript("", &log)
		p, err := (Launcher{Timeout: time.Minute}).StartWith(t.Context(), Engine{Command: os.Args[0], Args: []string{c.mock}, Ponder: true}, transcript)
		if err != nil {
			t.Fatal(err)
		}
		turn := &Turn{Game: testutil.Game(t, engine.Rules{Variant: "chess"}, ""), Limits: [2]Limits{{Control: Control{Depth: 1}}}}
		play := func(move string) {
			if err := turn.Game.Play(move); err != nil {
				t.Fatal(err)
			}
			turn.Moves = append(turn.Moves, move)
		}
		reply, _ := p.Move(turn, time.Minute)
		play(reply.Move)
		p.Ponder(turn)
		for deadline := time.Now().Add(time.Minute); !slices.Contains(transcript.LastLines().Stderr, "pondered"); time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("the engine is blocked")
			}
		}
		play(c.answer)
		reply, err = p.Move(turn, time.Minute)
		p.Close()
		sent := ""
		for _, entry := range strings.Split(log.String(), `"in":"`)[1:] {
			command, _, _ := strings.Cut(entry, `"`)
			sent += command + "\n"
		}
		if err != nil || reply.Move != c.move || reply.Score != c.score || !strings.HasSuffix(sent, c.sent+"quit\n") || !strings.Contains(sent, "setoption name Ponder value true") {
			t.Errorf("%+v: %+v (%v) after\n%s", c, reply, err, sent)
		}
	}
}

func TestLastLinesAreFewShortAndPrintable(t *testing.T) {
	transcript := NewTranscript("", nil)
	for i := range 25 {
		transcript.sent(fmt.Appendln(nil, "go", i))
	}
	transcript.received([]byte("a" + strings.Repeat("x", 5000) + "z"))
	for _, piece := range []string{"one\r\ntw", "o\x1b[2J\n\nthree"} {
		fmt.Fprint(stderrWriter{transcript}, piece)
	}
	stderrWriter{transcript}.flush()
	l := transcript.LastLines()
	if last := l.Dialogue[9]; l.Dialogue[0] != "> go 16" || len(last) > 200 || last[:3] != "< a" || !strings.HasSuffix(last, "z") || !slices.Equal(l.Stderr, []string{"one", "two [2J", "three"}) {
		t.Errorf("%q", l)
	}
}
