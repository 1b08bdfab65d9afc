package protocol_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/protocol"
	"github.com/cubist-engine/cubist/search/tablebase"
)

// site is a server on loopback that lasts as long as its test.
type site struct {
	testing.TB
	url string
}

func startSite(t testing.TB, config protocol.WebConfig) *site {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- protocol.ServeWeb(ctx, listener, config) }()
	t.Cleanup(func() {
		if stop(); <-ended != nil {
			t.Error("the server failed")
		}
	})
	return &site{t, "http://" + listener.Addr().String()}
}

func withTables(t *testing.T) (config protocol.WebConfig) {
	dir := t.TempDir()
	err := tablebase.Build(t.Context(), dir, testutil.Game(t, engine.Rules{Variant: "rubiks"}, ""), 4, tablebase.Work{})
	if err == nil {
		err = os.CopyFS(dir, os.DirFS("../search/solve/internal/prover/testdata/v2"))
	}
	if err == nil {
		config.Engine.Tablebase, err = tablebase.Open(dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	return config
}

// post returns the status and the body, as in `200 {...}`.
func (s *site) post(route, body string, headers ...string) string {
	request, _ := http.NewRequest(http.MethodPost, s.url+"/api/"+route, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host, request.Close = request.Header.Get("Host"), true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return fmt.Sprint(response.StatusCode, " ", string(text), response.Header.Get("Content-Security-Policy"))
}

func TestTheAPI(t *testing.T) {
	s := startSite(t, protocol.WebConfig{SearchTime: time.Second, Hosts: []string{"board.test"}})
	for _, c := range []struct {
		route, body, want string
		headers           []string
	}{
		{"position", `{"moves": ["e4", "f5", "Qh5"]}`, `^200 .*"check":"e8","last":\{"uci":"d1h5","san":"Qh5\+"\},"legal":\[\{"uci":"g7g6","san":"g6"\}\]\}\ndefault-src 'self'`, nil},
		{"position", `{"fen": "8/1k1m4/8/1M1k4/2K5 w"}`, `"paths":\["c1a3c5e3c1","c1e3c5a3c1"\]`, nil},
		{"position", `{"variant": "chess", "chess960": true, "shuffle": 0}`, `"fen":"bbqnnrkr/`, nil},
		{"position", `{"moves": ["e5"]}`, `^400 .*move 1\. .*no such pawn|^400 .*no pawn`, nil},
		{"position", `{"move": []}`, `^400 .*unknown field`, nil},
		{"position", `{"fen": "` + strings.Repeat("x", 1<<20) + `"}`, `^413 .*limit of 1 MiB`, nil},
		{"analysis", `{"fen": "P5k1/5ppp/8/8/8/8/8/K7[R] w", "depth": 3}`, `^200 .*"bestmove":"a8a8r"`, nil},
		{"analysis", `{"movetime_ms": 5000}`, `^400 .*limit of 1s`, nil},
		{"analysis", `{"multipv": 999}`, `^400 .*multipv`, nil},
		{"analysis", `{"multipv": -1}`, `^400 .*multipv`, nil},
		{"analysis", `{"depth": 161}`, `^400 .*depth: 161 is more than the limit of 160`, nil},
		{"analysis", `{"depth": 160, "movetime_ms": 1}`, `^200 .*"bestmove"`, nil},
		{"analysis", `{"depth": 1} {"depth": 2}`, `^400 .*more text after`, nil},
		{"read", `{"text": "1. e4 *", "variant": "go"}`, `^400 .*not a game that Cubist plays`, nil},
		{"read", `{"text": "1. e4 (1. d4 {x}) *\n1. e5 *"}`, `^200 .*"variations":\[\{"plies":\[\{"uci":"d2d4".*"problems":\["line:2: game 2`, nil},
		{"write", `{"tags": [["White", "a\"]\n[b"]], "line": {"plies": [{"uci": "e2e4"}]}}`, `^200 .*White \\"a\\\\\\"\] \[b\\"\].*1\. e4 \*`, nil},
		{"position", `{"forced_jumps": true, "fen": "k7/8/2k5/1K6/8 w"}`, `^200 .*"forced":true`, nil},
		{"analysis", `{"elo": 100}`, `^400 .*elo: 100 is not from`, nil},
		{"analysis", `{"elo": 1500, "skill": 3}`, `^400 .*not both`, nil},
		{"analysis", `{"book": true}`, `^200 .*"bestmove":"\w{4}","depth":0,`, nil},
		{"analysis", `{"book": true, "fen": "P5k1/5ppp/8/8/8/8/8/K7[R] w", "mate": 1}`, `^200 .*"bestmove":"a8a8r"`, nil},
		{"book", `{"variant": "rubiks"}`, `^200 \{"shipped":true,"moves":\[\{"uci"`, nil},
		{"book", `{"variant": "chess"}`, `^200 \{"shipped":false,"moves":\[\]`, nil},
		{"puzzles", `{"variant": "rubiks"}`, `^200 \[\{"id":.*"variant":"rubiks"\},"solution":\["`, nil},
		{"puzzles", `{"variant": "go"}`, `^400 .*not a game that Cubist plays`, nil},
		{"defence", `{"within": 21}`, `^400 .*within: 21 is not from 0 to 20`, nil},
		{"defence", `{"fen": "R5k1/8/6K1/8/8/8/8/8 b"}`, `^400 .*the game is over`, nil},
		{"read", `{"text": "1. e4 d5 2. exd5", "variant": "chess"}`, `^200 .*"variant":"chess"`, nil},
		{"read", `{"text": "1. e4 Nf6 2. e5 a6 3. exf6 a5 4. a2(N)", "variant": "chess"}`, `^200 .*"variant":"cubic".*"problems":\[\]`, nil},
		{"read", `{"text": "1. e5 *\n[Variant \"cubic\"] 1. e4 *\n1. d4 *", "variant": "chess"}`, `^200 .*"variant":"cubic".*"variant":"chess"`, nil},
		{"read", `{"text": "1. e4", "variant": "rubiks"}`, `^200 .*"variant":"cubic"`, nil},
		{"write", `{"tags": [["White", "` + strings.Repeat("x", 16<<20) + `"]]}`, `^413 .*limit of 16 MiB`, nil},
		{"write-collection", `{"games": [{}, {"line": {"plies": [{"uci": "e2e5"}]}}]}`, `^400 .*game 2: .*e2e5`, nil},
		{"write", `{"result": "1-0 {x}"}`, `^400 .*not a result`, nil},
		{"position", `{}`, `^403 .*host name`, []string{"Host", "elsewhere.test"}},
		{"position", `{}`, `^200`, []string{"Host", "board.test:80", "Origin", "http://board.test:80"}},
		{"position", `{}`, `^403 .*other sites`, []string{"Origin", "http://elsewhere.test"}},
		{"position", `{}`, `^403 .*other sites`, []string{"Origin", "null"}},
	} {
		mustSay(t, s.post(c.route, c.body, c.headers...), c.want)
	}
}

func TestWhatCanBeReadCanBeWritten(t *testing.T) {
	s := startSite(t, protocol.WebConfig{})
	// Variations of one move are the text that grows most as a record: these, from 200 kB to 2 MB.
	const variations = 50_000
	var read struct{ Games []json.RawMessage }
	reply := strings.TrimPrefix(s.post("read", `{"text": "[Variant \"chess\"] e4`+strings.Repeat("(a3)", variations)+`"}`), "200 ")
	if err := json.NewDecoder(strings.NewReader(reply)).Decode(&read); err != nil || len(read.Games) != 1 {
		t.Fatalf("%v: %.200s", err, reply)
	}
	if written := s.post("write", string(read.Games[0])); strings.Count(written, "a3)") != variations {
		t.Errorf("%.200s", written)
	}
}

func TestTheDefenceHoldsOutLongest(t *testing.T) {
	s := startSite(t, protocol.WebConfig{SearchTime: time.Hour})
	// Kh8 allows mate at once, and Kf8 lasts longer.
	const position = `"variant": "chess", "fen": "6k1/8/6K1/8/8/8/8/4R3 b"`
	mustSay(t, s.post("defence", `{`+position+`, "within": 5}`), `^200 .*"san":"Kf8"\},"loses_in":2`)
	mustSay(t, s.post("defence", `{`+position+`, "within": 1}`), `^200 .*"san":"Kf8"\},"loses_in":0`)
	mustSay(t, s.post("defence", `{"fen": "k7/1R6/8/1K6/8/8/8/8 b", "within": 5}`), `^200 .*"san":"Kxb7"\},"loses_in":0`)
}

// liveClient is a tab's live analysis.
type liveClient struct {
	*site
	conn *websocket.Conn
	id   int
}

func (s *site) connect() *liveClient {
	conn, _, err := websocket.Dial(s.Context(), s.url+"/api/live", nil)
	if err != nil {
		s.Error(err)
		runtime.Goexit()
	}
	return &liveClient{site: s, conn: conn}
}

// analyse returns how long the first line takes to come.
func (w *liveClient) analyse(moves ...string) time.Duration {
	w.id++
	request, _ := json.Marshal(map[string]any{"id": w.id, "analyse": map[string]any{"moves": moves, "multipv": 3}})
	started := time.Now()
	for err := w.conn.Write(w.Context(), websocket.MessageText, request); ; {
		var update []byte
		if err == nil {
			_, update, err = w.conn.Read(w.Context())
		}
		if err != nil || strings.Contains(string(update), `"error"`) {
			w.Errorf("%v %s", err, update)
			return 0
		}
		if strings.HasPrefix(string(update), fmt.Sprintf(`{"id":%d,"analysis"`, w.id)) {
			return time.Since(started)
		}
	}
}

// analyseInManyTabs has many tabs analyse at once and then close. It returns the longest
// wait for a line, and the goroutines that are left over.
func (s *site) analyseInManyTabs(tabs int) (longest time.Duration, leftOver int) {
	s.post("position", "{}")
	time.Sleep(10 * time.Millisecond)
	before, waits := runtime.NumGoroutine(), make([]time.Duration, tabs)
	var answered, gone sync.WaitGroup
	answered.Add(tabs)
	for i := range waits {
		gone.Go(func() {
			defer answered.Wait()
			defer answered.Done()
			w := s.connect()
			waits[i] = w.analyse("e4")
			go func() { answered.Wait(); _ = w.conn.CloseNow() }()
		})
	}
	gone.Wait()
	for deadline := time.Now().Add(patience); runtime.NumGoroutine() > before && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	return slices.Max(waits), max(runtime.NumGoroutine()-before, 0)
}

func TestEveryTabIsAnsweredAndAClosedOneStopsItsSearch(t *testing.T) {
	if _, left := startSite(t, protocol.WebConfig{Searches: 2, SearchTime: time.Hour}).analyseInManyTabs(6); left > 0 {
		t.Errorf("%d goroutines are left", left)
	}
}

func BenchmarkWeb(b *testing.B) {
	s := startSite(b, protocol.WebConfig{})
	w, moves := s.connect(), strings.Fields("d4 b5 e4 b4 e5 d6 f4 e6 Be2 Bb7 Bf3 Bxf3 Qxf3 c6 Ne2 c6(B) Qg3 dxe5 fxe5 Qd5")
	var slowest time.Duration
	for i := range moves {
		// As the page does, it asks for the position first.
		started := time.Now()
		request, _ := json.Marshal(map[string]any{"moves": moves[:i+1]})
		s.post("position", string(request))
		w.analyse(moves[:i+1]...)
		slowest = max(slowest, time.Since(started))
		time.Sleep(50 * time.Millisecond)
	}
	_ = w.conn.CloseNow()
	longest, left := s.analyseInManyTabs(50)
	b.ReportMetric(slowest.Seconds()*1000, "slowest-first-line-ms")
	b.ReportMetric(longest.Seconds()*1000, "slowest-of-50-ms")
	b.ReportMetric(float64(left), "goroutines-left")
	if status := strings.Join(testutil.Lines(b, "/proc/self/status"), " "); strings.Contains(status, "VmHWM:") {
		b.ReportMetric(float64(testutil.Number(b, strings.Fields(strings.Split(status, "VmHWM:")[1])[0]))/1024, "peak-MB")
	}
}

func TestALiveRequestTakesRuleOptions(t *testing.T) {
	conn, _, err := websocket.Dial(t.Context(), startSite(t, protocol.WebConfig{}).url+"/api/live", nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	defer conn.CloseNow() //nolint:errcheck // the test is over
	const jump = `"variant": "rubiks", "depth": 1, "fen": "k7/8/2k5/1K6/8 w", "moves": ["b2a1"]`
	for _, c := range [][2]string{
		{`{"analyse": {"forced_jumps": 1}, "id": 1}`, `"id":1,"error":"the request is not the JSON that was expected: forced_jumps`},
		{`{"analyse": {"forced_jumps": true, ` + jump + `}, "id": 2}`, `"id":2,"error"`},
		{`{"analyse": {"forced_jumps": false, ` + jump + `}, "id": 3}`, `"id":3,"analysis"`},
	} {
		if err := conn.Write(t.Context(), websocket.MessageText, []byte(c[0])); err != nil {
			t.Fatal(err)
		}
		if _, answer, err := conn.Read(t.Context()); err != nil || !strings.Contains(string(answer), c[1]) {
			t.Errorf("%s: %s, %v", c[0], answer, err)
		}
	}
}
