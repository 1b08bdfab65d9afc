package protocol_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol"
	"github.com/cubist-engine/cubist/protocol/control"
)

const (
	useCubic  = "setoption name UCI_Variant value cubic\n"
	legalMove = `^bestmove [a-h][1-8][a-h][1-8]`
)

func TestUCITranscripts(t *testing.T) {
	for name, c := range map[string]struct {
		input string
		want  []string
	}{
		"handshake":              {"uci\nisready\n", []string{"^id name Cubist", "UCI_Variant type combo default chess", "^option name Clear Hash type button$", "^uciok$", "^readyok$"}},
		"a limited go finishes":  {"go depth 6\n", []string{`^info depth 6 seldepth \d+ multipv 1 score cp -?\d+ nodes \d+ nps \d+ hashfull \d+ tbhits 0 time \d+ pv \w+`, legalMove + ` ponder \w+$`}},
		"an endless go stops":    {"go infinite\n", []string{legalMove}},
		"sloppy input":           {"\ufeffuci\r\n \tsetoption  NAME uci_variant\tVALUE Cubic \r\njoho position startpos moves e2e4\rd", []string{"uciok", `^Fen: \S+\[\] b KQkq - 0 1$`}},
		"a rotation":             {useCubic + "position fen 6kr/8/2n5/3NB1K1/7p/R4R1P/1nb4B/8[RBNqq] b - - 0 1\ngo mate 1\n", []string{"score mate 1 ", "^bestmove h4h4q$"}},
		"no mate":                {"go mate 2\n", []string{"^info string there is no mate in 2$", legalMove}},
		"every key":              {"setoption name MultiPV value 8\nposition fen 7k/8/5K2/8/8/8/8/RR6 w - - 0 1\ngo mate 2\n", []string{"depth 4 .* multipv 7 score mate 2 ", "depth 4 .* multipv 8 ", legalMove}},
		"mated":                  {"position startpos moves f2f3 e7e5 g2g4 d8h4\ngo depth 5\n", []string{"^info depth 0 score mate 0$", "^bestmove 0000$"}},
		"stalemated":             {"position fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1\ngo\n", []string{"score cp 0$", "^bestmove 0000$"}},
		"an unclaimed draw":      {"position fen 4k3/8/8/8/8/8/8/R3K3 w - - 100 90\ngo depth 3\n", []string{"score cp 0 ", legalMove}},
		"no time":                {"go wtime -50 btime 1\ngo movetime 1\ngo btime 1000\n", []string{legalMove, legalMove, legalMove}},
		"a bad limit":            {"go depth x\n", []string{`error: go: depth: "x" is not a number`, legalMove}},
		"a depth past the limit": {"go depth 161 nodes 100\n", []string{"error: go: depth: 161 is more than the limit of 160", legalMove}},
		"searchmoves":            {"go searchmoves h2h4 e2e5 depth 3\n", []string{`error: go: searchmoves "e2e5"`, "^bestmove h2h4"}},
		"multipv":                {"setoption name MultiPV value 3\ngo depth 4\n", []string{"depth 4 .* multipv 3 ", legalMove}},
		"an illegal move":        {"position startpos moves e2e4 e2e4\ngo depth 1\nposition startpos\ngo depth 1\n", []string{`error: position: move 1\.\.\. "e2e4": Black has no man on e2`, "^bestmove 0000$", legalMove}},
		"a game that goes on": {"position startpos moves e2e4\nposition startpos moves e2e4 e7e5 g1f3\nd\nposition startpos moves e2e4 e7e5\nd\nposition startpos moves e2e4 e7e5 g1f3 e5e4\nd\nposition startpos moves e2e4 e7e5 g1f3 e5e4 a7a6\n",
			[]string{"5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2$", "RNBQKBNR w KQkq - 0 2$", `error: position: move 2\.\.\. "e5e4"`, "error: there is no position", `error: position: move 2\.\.\. "e5e4"`}},
		"a bad FEN":             {"position fen 8/8/8/8/8/8/8/4K3 w - - 0 1\ngo\n", []string{"error: .*Black has no king", "^bestmove 0000$"}},
		"a stock in chess":      {"position fen 4k3/8/8/8/8/8/8/4K3[Q] w - - 0 1\n", []string{"error: .*UCI_Variant value cubic"}},
		"forgotten moves":       {"position startpos e2e4\n", []string{`error: .*"moves" must come`}},
		"dropped rights":        {"position fen 4k3/8/8/8/8/8/8/4K2R w KQ e6 0 1\nd\n", []string{"warning: castling right Q", "warning: en passant", " w K - 0 1$"}},
		"bad options":           {"setoption name Threads value 0\nsetoption name Nope\nsetoption\nsetoption name Hash value 33554432\ngo depth 1\n", []string{"error: option Threads: .* 1 to 1024", `no option called "Nope"`, "error: setoption", "error: option Hash: .*memory", legalMove}},
		"unknown command":       {"flibble\nisready\n", []string{`error: unknown command "flibble"`, "readyok"}},
		"Chess960":              {"position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\nsetoption name UCI_Chess960 value true\ngo searchmoves e1h1 depth 1\n", []string{"^bestmove e1h1"}},
		"perft, then quit":      {useCubic + "go perft 5\nquit\n", []string{`^e2e4: \d+$`, "^Nodes searched: 4866185$"}},
		"eval and help":         {useCubic + "eval\nhelp\n", []string{"^Stock ", "^Final evaluation", "go perft N"}},
		"a line past the limit": {"position startpos moves" + strings.Repeat(" g1f3 g8f6 f3g1 f6g8", 60000) + "\ngo depth 1\n", []string{"error: .*limit of 1 MiB", "^bestmove 0000$"}},
		"Rubik's options": {"setoption name UCI_Variant value rubiks\nsetoption name Board value 8x6\nd\nsetoption name Board value 8x5\nsetoption name ForcedJumps value true\ngo perft 4\ngo depth 3\n",
			[]string{"^Fen: 1k1k1k1k/k1k1k1k1/8/8/", "^Nodes searched: 65$", legalMove}},
		"missing tables": {"setoption name TablebasePath value no such  folder\n", []string{"error: option TablebasePath: .*no such  folder"}},
	} {
		t.Run(name, func(t *testing.T) { mustSay(t, transcript(t, c.input), c.want...) })
	}
}

func TestBestMoveWaitsWhilePonderingOrInfinite(t *testing.T) {
	const mateInOne, onlyMove = "4k3/8/4K3/8/8/8/8/R7 w - - 0 1", "7k/8/5K2/8/8/8/8/6R1 b - - 0 1"
	for _, fen := range []string{mateInOne, onlyMove} {
		for start, release := range map[string]string{"go infinite depth 3": "stop", "go ponder depth 3 wtime 1 btime 1": "ponderhit", "go ponder depth 3": "stop"} {
			d := newDialogue(t)
			d.send("position fen "+fen, start)
			said := d.until("^info depth 3")
			time.Sleep(10 * time.Millisecond) // for a wrong bestmove to come in
			d.send("isready")
			if said += d.until("readyok"); strings.Contains(said, "bestmove") {
				t.Errorf("%s did not wait:\n%s", start, said)
			}
			d.send(release)
			d.until(legalMove)
		}
	}
}

func TestCommandsInMidSearchEndItFirst(t *testing.T) {
	d := newDialogue(t)
	d.send("setoption name Threads value 3")
	for _, command := range []string{"ucinewgame", "position startpos moves e2e4", "setoption name Hash value 2", "stop", "go depth 2"} {
		d.send("go infinite", "d", "eval", "isready")
		d.until("readyok")
		d.send(command, "stop", "isready")
		if said := d.until("readyok"); strings.Count(said, "bestmove") != 1+strings.Count(command, "go ") {
			t.Errorf("after %s:\n%s", command, said)
		}
	}
	d.send("go infinite", "quit")
	d.ends()
}

func TestStopEndsEveryPerftBeforeIt(t *testing.T) {
	for _, queued := range []int{0, 64, 5000} {
		d := newDialogue(t)
		go io.WriteString(d.in, "go perft 12\n"+strings.Repeat("debug on\n", queued)+"go perft 12\nstop\ngo perft 1\n") //nolint:errcheck // the replies show a failure
		d.until("go perft was stopped")
		d.until("go perft was stopped")
		d.until("^Nodes searched: 20$")
	}
}

func TestAFullQueueEndsTheJobAndLosesNoCommand(t *testing.T) {
	const lines = 70
	output := transcript(t, "go perft 12\n"+strings.Repeat("isready "+strings.Repeat("x", 1e6)+"\ndebug "+strings.Repeat("x", 1e6)+"\n", lines))
	mustSay(t, output, "error: go perft: stopped, .* limit of 64 MiB")
	if got := strings.Count(output, "readyok"); got != lines {
		t.Errorf("%d answers", got)
	}
}

func TestStartingOptionsAreTheListedDefaults(t *testing.T) {
	config := protocol.Config{Options: map[string]string{"uci_variant": "RUBIKS", "UCI_Chess960": "1", "ForcedJumps": "true", "Board": "8x6", "Skill Level": "+7"}}
	mustSay(t, transcriptWith(t, config, "setoption name UCI_Variant value cubic\nuci\n"), "UCI_Variant type combo default rubiks ", "UCI_Chess960 type check default true$",
		"Skill Level type spin default 7 ", "EvalFile type string default <empty>$", "ForcedJumps type check default true$", "Board type combo default 8x6 ")
	mustSay(t, transcriptWith(t, config, "xboard\nprotover 2\nsd 1\nusermove e2e4\n"), "^tellusererror XBoard cannot show rubiks", `"SkillLevel -spin 7 `, anyMove)
}

func TestTuningOptionsAreListedOnlyOnRequest(t *testing.T) {
	if output := transcript(t, "uci\n"); strings.Contains(output, control.TuningPrefix) {
		t.Error(output)
	}
	nodes := regexp.MustCompile(`info depth 7 .* nodes (\d+) `)
	for _, v := range engine.Variants() {
		config := protocol.Config{ListTuning: true, Options: map[string]string{control.VariantOption: v.Name}}
		listed := regexp.MustCompile(`option name (Tune\.\w+) type spin default (-?\d+) min -?\d+ max (\d+)`).FindAllStringSubmatch(transcriptWith(t, config, "uci\n"), -1)
		var defaults, maxima strings.Builder
		for _, o := range listed {
			fmt.Fprintf(&defaults, "setoption name %s value %s\n", o[1], o[2])
			fmt.Fprintf(&maxima, "setoption name %s value %s\n", o[1], o[3])
		}
		count := func(settings string) string {
			output := transcriptWith(t, config, settings+"go depth 7\n")
			if strings.Contains(output, "error") {
				t.Fatal(output)
			}
			return nodes.FindStringSubmatch(output)[1]
		}
		if plain := count(""); count(defaults.String()) != plain || count(maxima.String()) == plain {
			t.Errorf("%s: the %d listed defaults must leave the search as it is, and other values must change it", v.Name, len(listed))
		}
	}
}

func TestTheDialogueIsLogged(t *testing.T) {
	var out, log bytes.Buffer
	if err := protocol.Serve(t.Context(), strings.NewReader("isready\n"), &out, protocol.Config{Log: &log}); err != nil {
		t.Fatal(err)
	}
	mustSay(t, log.String(), `"in":"isready"`, `"out":"readyok"`)
}

// costly matches input that could make a fuzz run slow, big, or touch files.
var costly = regexp.MustCompile(`(?i)hash|threads|memory|cores|path|file`)

// survives checks that an engine is still answering after any input.
func survives(t *testing.T, opening, input, probe, answer string) {
	t.Helper()
	if costly.MatchString(input) || strings.Contains(strings.ToLower(strings.ReplaceAll(input, "\ufeff", "")), "quit") {
		t.Skip()
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	defer cancel()
	var out bytes.Buffer
	err := protocol.Serve(ctx, strings.NewReader(opening+input+probe), &out, protocol.Config{})
	if err != nil || ctx.Err() == nil && !strings.Contains(out.String(), answer) {
		t.Fatalf("error %v after:\n%s", err, &out)
	}
}

func FuzzUCI(f *testing.F) {
	for _, seed := range []string{
		"position startpos moves e2e4 0000\ngo wtime 10 btime 1e99 winc -3 movestogo 2",
		useCubic + "position fen 4k3/8/8/8/1b6/8/3P4/4K3[QN] w - - 0 1 moves d2d2n\ngo mate 1 searchmoves b4d2\nd\neval",
		"setoption name MultiPV value 9\ngo ponder nodes 50\nponderhit\ngo perft 1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) { survives(t, "uci\n", input, "\nstop\nisready\n", "readyok") })
}
