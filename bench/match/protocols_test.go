package match_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/bench/match"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

// mockXBoard plays its first legal move in any of the games, unless it has something else to say.
func mockXBoard(features, says string) {
	var (
		g       *engine.Game
		playing bool
	)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan() && lines.Text() != "quit"; {
		command, argument, _ := strings.Cut(lines.Text(), " ")
		switch command {
		case "protover":
			fmt.Println(`feature variants="normal,rubiks" option="Own Book -check 0" usermove=1 setboard=1`, features, "done=1")
		case "ping":
			fmt.Println("pong", argument)
		case "new":
			g, _ = engine.NewGame(engine.Rules{Variant: "chess"}, "")
		case "variant":
			g, _ = engine.NewGame(engine.Rules{Variant: argument}, "")
		case "force", "go":
			playing = command == "go"
		case "usermove":
			if g.Play(argument) != nil {
				fmt.Println("Illegal move:", argument)
			}
		}
		if playing && (command == "go" || command == "usermove") {
			move := g.SAN(g.LegalMoves()[0])
			_ = g.Play(move)
			fmt.Println(strings.ReplaceAll(says, "MOVE", move))
		}
	}
}

func xboardMock(features, says string, options ...match.Option) match.Engine {
	return match.Engine{Name: "mock", Args: []string{"xboard", features, says}, XBoard: true, Control: match.Control{Depth: 1}, Options: options}
}

// runLogged plays one game at a time, and returns the log too.
func runLogged(t *testing.T, c match.Config) (*match.Report, string) {
	t.Helper()
	c.Log, c.Concurrency = filepath.Join(t.TempDir(), "log"), 1
	report := run(t, c)
	return report, strings.Join(testutil.Lines(t, c.Log), "\n")
}

// processes counts those that an engine played in, which the one that checked it is not.
func processes(log, name string) int {
	return len(slices.Compact(regexp.MustCompile(`"`+name+`","pid":\d+`).FindAllString(log, -1))) - 1
}

func TestCubistPlaysTheSameGamesByEitherProtocol(t *testing.T) {
	for _, rules := range []engine.Rules{{Variant: "cubic"}, {Variant: "chess", Chess960: true}} {
		var played [2][]*pgn.Record
		for i := range played {
			c := config(t, 2, cubist("a", 2, match.Option{Name: "Hash", Value: "1"}), cubist("b", 1))
			c.Rules, c.Engines[0].XBoard, c.Engines[1].XBoard = rules, i == 1, i == 1
			if _, log := runLogged(t, c); strings.Contains(log, `"memory 1"`) != (i == 1) {
				t.Error("Hash was not sent in the protocol's way")
			}
			played[i] = games(t, c.PGN)
		}
		if len(played[0]) != 2 || !slices.EqualFunc(played[0], played[1], func(a, b *pgn.Record) bool { return a.Final.FEN() == b.Final.FEN() && a.Result == b.Result }) {
			t.Errorf("%+v: the games differ", rules)
		}
	}
}

func TestPonderingAndRestartingInEveryGame(t *testing.T) {
	for _, variant := range engine.Variants() {
		c := config(t, 2, cubist("a", 3), cubist("b", 3))
		c.Rules.Variant, c.Adjudication.MaxMoves = variant.Name, 20
		c.Engines[0].Ponder, c.Engines[1].Ponder, c.Engines[1].Restart, c.Engines[1].XBoard = true, true, true, variant.Name != "rubiks"
		r, log := runLogged(t, c)
		if r.Forfeits != nil || !strings.Contains(log, `"ponderhit"`) || !strings.Contains(log, `"stop"`) || strings.Contains(log, `"Hint: `) != c.Engines[1].XBoard {
			t.Errorf("%s: %+v", variant.Name, r)
		}
		if a, b := processes(log, "a"), processes(log, "b"); a != 1 || b != 2 {
			t.Errorf("%s: %d and %d processes", variant.Name, a, b)
		}
	}
}

func TestAnXBoardEngineMovesResignsOrForfeits(t *testing.T) {
	for _, c := range []struct {
		variant, features, says, termination string
		processes                            int
	}{
		{"rubiks", "ping=1", "move MOVE", "normal", 1},
		{"rubiks", "ping=1 reuse=0 san=1", "move MOVE", "normal", 2},
		{"chess", "", "1. ... MOVE", "normal", 2},
		{"chess", "ping=1", "move MOVE\nresign", "resignation", 1},
		{"chess", "ping=1", "1/2-1/2 {I say so}", "illegal move", 2},
	} {
		config := config(t, 2, xboardMock(c.features, c.says, match.Option{Name: "own book", Value: "true"}), cubist("b", 3, match.Option{Name: "ProvedOpening", Value: "false"}))
		config.Rules.Variant = c.variant
		r, log := runLogged(t, config)
		if r.Terminations[c.termination] != 2 || r.Pairings[0].Losses != 2 || processes(log, "mock") != c.processes || !strings.Contains(log, "option Own Book=1") {
			t.Errorf("%+v: %+v, in %d processes", c, r, processes(log, "mock"))
		}
	}
}

func TestAnXBoardEngineIsRefusedWhatItCannotDo(t *testing.T) {
	for want, change := range map[string]func(*match.Config){
		`does not list "cubic"`:   func(c *match.Config) { c.Rules.Variant = "cubic" },
		"lacks XBoard's nps":      func(c *match.Config) { c.Engines[0].Control.Nodes = 9 },
		`has no option "Hash"`:    func(c *match.Config) { c.Engines[0].Options = []match.Option{{Name: "Hash", Value: "1"}} },
		`no option "ForcedJumps"`: func(c *match.Config) { c.Rules = engine.Rules{Variant: "rubiks", ForcedJumps: true} },
	} {
		c := config(t, 2, xboardMock("ping=1", ""), cubist("", 1))
		c.Rules.Variant = "chess"
		change(&c)
		if _, err := match.Run(t.Context(), c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %s", err, want)
		}
	}
}

// Fairy-Max has no setboard, so it is given this position by edit.
func TestAMatchAgainstFairyMax(t *testing.T) {
	t.Setenv("PATH", os.Getenv("PATH")+string(os.PathListSeparator)+"/usr/games")
	if _, err := exec.LookPath("fairymax"); err != nil {
		t.Skip(err)
	}
	c := config(t, 2, match.Engine{Command: "fairymax", XBoard: true, Control: match.Control{Depth: 2}}, cubist("", 2))
	c.Rules.Variant, c.Openings.File, c.Adjudication.MaxMoves = "chess", filepath.Join(t.TempDir(), "book"), 20
	if err := os.WriteFile(c.Openings.File, []byte("r3k2r/pp3ppp/2n5/8/8/5N2/PP3PPP/R3K2R b KQkq -\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if r := run(t, c); r.Forfeits != nil || !strings.HasPrefix(r.Pairings[0].Engine, "Fairy-Max") {
		t.Errorf("%+v", r)
	}
}
