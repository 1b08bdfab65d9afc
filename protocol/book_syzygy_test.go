package protocol_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/internal/testutil"
)

const (
	wrongBishop = "k7/8/8/8/8/P7/8/K1B5 w - - 0 1"
	lateMate    = "8/2K5/4B3/3N4/8/8/4k3/8 b - - 60 90"
)

func TestSyzygyTranscripts(t *testing.T) {
	dir, damaged := testutil.Public(t, "syzygy"), filepath.Join(t.TempDir(), "two words")
	if err := os.Mkdir(damaged, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, size := range map[string]int{"KQvK.rtbw": 5, "KQRvKN.rtbw": 80} {
		if err := os.WriteFile(filepath.Join(damaged, name), make([]byte, size), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	both, usePath := damaged+string(os.PathListSeparator)+dir, "setoption name SyzygyPath value "+dir+"\n"
	for name, c := range map[string]struct {
		input string
		want  []string
	}{
		"a draw":              {usePath + "position fen " + wrongBishop + "\ngo depth 3\n", []string{"^info string Syzygy: 35 WDL and 35 DTZ", `depth 3 .* score cp 0 .* tbhits [1-9]`, legalMove}},
		"a sure draw":         {usePath + "setoption name UCI_ShowWDL value true\nposition fen " + wrongBishop + "\ngo depth 1\n", []string{"score cp 0 wdl 0 1000 0 "}},
		"two knights":         {"setoption name UCI_ShowWDL value true\nposition fen 8/8/3k4/8/8/8/2NN4/7K w\ngo depth 1\n", []string{" wdl 0 1000 0 "}},
		"a bare king":         {"setoption name UCI_ShowWDL value true\nposition fen k7/8/8/8/8/P7/8/KB6 w\ngo depth 1\n", []string{` wdl [1-9]\d* \d+ 0 `}},
		"a fortress":          {"setoption name UCI_ShowWDL value true\nposition fen " + wrongBishop + "\ngo depth 1\n", []string{` wdl \d \d+ 0 `}},
		"a limit of 0":        {usePath + "position fen " + wrongBishop + "\nsetoption name SyzygyProbeLimit value 0\ngo depth 3\n", []string{"depth 3 .* tbhits 0 "}},
		"no path":             {usePath + "position fen " + wrongBishop + "\nsetoption name SyzygyPath value <empty>\ngo depth 3\n", []string{"depth 3 .* tbhits 0 "}},
		"the fifty-move rule": {usePath + "position fen " + lateMate + "\ngo depth 1\nsetoption name Syzygy50MoveRule value false\ngo depth 1\n", []string{"score cp -5 ", `score cp -28\d\d\d `}},
		"damage": {"setoption name SyzygyPath value " + both + "\nposition fen 7k/7n/8/8/8/8/8/KQR5 w - - 0 1\ngo depth 1\n",
			[]string{"^info string warning: .*two words.KQvK.rtbw is not used", "^info string Syzygy: 36 WDL", "^info string warning: .*KQRvKN.rtbw is not used", legalMove}},
		"no tables": {"setoption name SyzygyPath value nowhere\ngo depth 1\n", []string{"error: option SyzygyPath: no Syzygy tables.* nowhere", legalMove}},
		"XBoard": {"xboard\nprotover 2\negtpath gaviota x\negtpath\negtpath syzygy " + both + "\nforce\nsetboard " + wrongBishop + "\npost\nsd 2\ngo\n",
			[]string{`egt="syzygy"`, "done=1\nError .write egtpath", "^# warning: .*KQvK.rtbw", "^2 0 ", anyMove}},
	} {
		t.Run(name, func(t *testing.T) { mustSay(t, transcript(t, c.input), c.want...) })
	}
}

func TestBookTranscripts(t *testing.T) {
	const ownBook, trap = "setoption name OwnBook value true\n", "position startpos moves d2d4 d7d5 c2c4\n"
	path := filepath.Join(testutil.Public(t, "polyglot"), "lasker-trap.bin")
	useFile := "setoption name BookFile value " + path + "\n"
	for name, c := range map[string]struct {
		input string
		want  []string
	}{
		"at once":          {useFile + ownBook + trap + "go movetime 100000000\n", []string{"^info string book move$", "^bestmove e7e5 ponder "}},
		"off by default":   {useFile + trap + "go depth 5\n", []string{`\Ainfo depth 1 `, "^info depth 5 "}},
		"out of the book":  {useFile + ownBook + "position startpos moves a2a3\ngo depth 5\n", []string{`\Ainfo depth 1 `, "^info depth 5 "}},
		"not for analysis": {useFile + ownBook + trap + "go depth 5 searchmoves a7a6\nisready\nsetoption name MultiPV value 2\ngo depth 5\n", []string{"^bestmove a7a6", "^info depth 5 .* multipv 2 "}},
		"built in":         {useCubic + ownBook + "go movetime 100000000\n", []string{"^info string book move$", legalMove}},
		"for another game": {useCubic + useFile + ownBook + "isready\ngo depth 9\n", []string{"error: BookFile: .* of chess", "^readyok", "^info string book move$", legalMove}},
		"not a book":       {"setoption name BookFile value book_syzygy_test.go\n", []string{"error: option BookFile: book_syzygy_test.go is neither"}},
		"XBoard":           {"xboard\nnew\nforce\nbk\noption BookFile=" + path + "\noption OwnBook=1\nd2d4\nd7d5\nc2c4\nbk\nst 100000\ngo\n", []string{"^ The position is not in the book.\n\n", `^ e5 weight \d+\n\n`, "^move e7e5$"}},
	} {
		t.Run(name, func(t *testing.T) { mustSay(t, transcript(t, c.input), c.want...) })
	}
}

func TestBookMovesVaryUnlessTheBestIsAskedFor(t *testing.T) {
	different := func(options string) int {
		seen := map[string]bool{}
		out := transcript(t, useCubic+"setoption name OwnBook value true\n"+options+strings.Repeat("go depth 1\n", 40))
		for _, move := range regexp.MustCompile(`bestmove \w+`).FindAllString(out, -1) {
			seen[move] = true
		}
		return len(seen)
	}
	if picked, best := different(""), different("setoption name BookBestMove value true\n"); picked < 2 || best != 1 {
		t.Errorf("%d different moves by weight, and %d best ones", picked, best)
	}
}

func TestABookMoveWaitsForPonderhit(t *testing.T) {
	d := newDialogue(t)
	d.send(useCubic+"setoption name OwnBook value true", "go ponder wtime 100000000 btime 100000000")
	said := d.until("^info depth 4 ")
	d.send("isready")
	if said += d.until("^readyok$"); strings.Contains(said, "bestmove") {
		t.Fatal(said)
	}
	d.send("ponderhit")
	d.until(legalMove)
}
