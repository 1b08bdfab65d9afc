package matchplay

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/cubist-engine/cubist/bench/internal/fingerprint"
	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/bench/internal/queue"
	"github.com/cubist-engine/cubist/bench/internal/referee"
)

// TestMain lets the test binary be an engine that searches 500,000 nodes a second.
func TestMain(m *testing.M) {
	if len(os.Args) != 2 || os.Args[1] != "mock" {
		os.Exit(m.Run())
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan() && lines.Text() != "quit"; {
		command, _, _ := strings.Cut(lines.Text(), " ")
		fmt.Println(map[string]string{
			"uci":     "option name Log File type string default\noption name Hash type spin default 1 min 1 max 8\nuciok",
			"isready": "readyok", "go": "info depth 1 score cp 0 nodes 1000 time 2\nbestmove e2e4",
		}[command])
	}
}

func newRunner(t *testing.T, change func(*Spec)) (*runner, error) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	build, err := fingerprint.Identify(self, []string{"mock"})
	if err != nil {
		t.Fatal(err)
	}
	spec := Spec{
		Conditions: referee.Conditions{Controls: []player.Control{{Base: 8 * time.Second, Increment: 80 * time.Millisecond}, {Nodes: 100}}, Timeout: time.Minute},
		Engines:    []EngineSpec{{Build: build}, {Build: build, Engine: player.Engine{Options: []player.Option{{Name: "Hash", Value: "2"}}}}},
	}
	change(&spec)
	text, _ := json.Marshal(spec)
	config := WorkerConfig{Programs: []player.Engine{{Command: self, Args: []string{"mock"}}}, Concurrency: 2}
	created, err := config.NewRunner(t.Context(), queue.JobInfo{Spec: text})
	if err != nil {
		return nil, err
	}
	t.Cleanup(created.Close)
	return created.(*runner), nil
}

func TestASlowerWorkerGetsMoreTime(t *testing.T) {
	c, err := newRunner(t, func(s *Spec) { s.Speed = 750_000 })
	if err != nil || c.scale != 1.5 || c.conditions.Controls[0].String() != "12+0.12" || c.conditions.Controls[1] != (player.Control{Nodes: 100}) {
		t.Fatalf("%v: %+v", err, c)
	}
}

func TestAWorkerDeclinesWhatItsOperatorDidNotAllow(t *testing.T) {
	for _, c := range []struct {
		want   string
		change func(*Spec)
	}{
		{"no program here has SHA-256 abc", func(s *Spec) {
			s.Engines[0].Build = fingerprint.Build{SHA256: "abc", Arguments: s.Engines[0].Build.Arguments}
		}},
		{"no program here has", func(s *Spec) { s.Engines[0].Build.Arguments = "other" }},
		{"takes text", func(s *Spec) { s.Engines[0].Options = []player.Option{{Name: "log file", Value: "notes.txt"}} }},
		{"line break", func(s *Spec) { s.Engines[1].Options[0].Value = "2\nsetoption name Log File value x" }},
		{"has no option", func(s *Spec) { s.Engines[1].Options[0].Name = "Log File value x" }},
		{"--tablebase", func(s *Spec) { s.Engines[0].Tablebases = "abc" }},
		{"cannot be scaled by 20", func(s *Spec) { s.Speed = 10_000_000 }},
		{"do not go together", func(s *Spec) { s.Engines = s.Engines[:1] }},
	} {
		if _, err := newRunner(t, c.change); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v, want %s", err, c.want)
		}
	}
}

func TestAJobCannotChooseWhatIsRun(t *testing.T) {
	c, err := newRunner(t, func(s *Spec) {
		s.Engines[0].Command, s.Engines[0].Args, s.Engines[0].Dir = "other", []string{"other"}, "other"
	})
	if err != nil {
		t.Fatal(err)
	}
	if e := c.pools[0].engines[0].engine; e.Command == "other" || e.Args[0] != "mock" || e.Dir != "" {
		t.Errorf("the worker would run %+v", e)
	}
}
