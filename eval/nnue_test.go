package eval_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cubist-engine/cubist/eval/internal/evalfile"

	"pgregory.net/rapid"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/internal/nnue"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/testutil"
)

// wander visits positions as a search does: down, back up, and over passes.
func wander(board game.Board, random *rand.Rand, steps int, visit func()) {
	var list game.List
	for height := 0; steps > 0; steps-- {
		switch legal, choice := list.Legal(board), random.IntN(20); {
		case height > 0 && (choice < 9 || len(legal) == 0 || height > 80):
			board.Unmake()
			height--
			continue
		case len(legal) == 0:
			return
		case choice == 19 && !board.Facts().Forced:
			board.NullMove()
		default:
			board.Make(legal[random.IntN(len(legal))].Move())
		}
		height++
		visit()
	}
}

func TestAnUpdatedNetworkAgreesWithAFreshPortableOne(t *testing.T) {
	networks := 0
	testutil.Check(t, func(t *rapid.T) {
		g := testutil.RandomGame(t)
		board, _ := g.Snapshot(0)
		updated, ok := eval.Model{}.New(g.Rules(), board).(*nnue.Evaluator)
		if !ok {
			return
		}
		networks++
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		wander(board, random, 40, func() {
			if random.IntN(3) == 0 {
				return // a search leaves many positions unscored
			}
			fresh := eval.Model{}.New(g.Rules(), board).(*nnue.Evaluator)
			if fresh.Portable = true; updated.Evaluate(board) != fresh.Evaluate(board) {
				t.Fatalf("%s: %d, want %d", board.FEN(), updated.Evaluate(board), fresh.Evaluate(board))
			}
		})
	})
	if networks == 0 {
		t.Error("no game had a network")
	}
}

func TestTheCubicNetworkSeesBothStocksAndTheLastRank(t *testing.T) {
	at := func(board string) int {
		return score(eval.Network, testutil.Game(t, engine.Rules{Variant: "cubic"}, board+" w - - 0 1"))
	}
	const level = "r2qk2r/ppp2ppp/8/8/8/8/PPP2PPP/R2QK2R"
	if mine, none, theirs := at(level+"[R]"), at(level+"[]"), at(level+"[r]"); mine < none+150 || theirs > none-150 {
		t.Errorf("a rook in stock gives %d, none %d, and the enemy's %d", mine, none, theirs)
	}
	if with, without := at("1P2k3/8/8/8/8/8/8/R3K3[Q]"), at("4k3/8/8/8/8/8/8/R3K3[Q]"); with == without {
		t.Errorf("a pawn on the last rank leaves the score at %d", with)
	}
}

func TestChancesRiseWithTheScore(t *testing.T) {
	for _, start := range testutil.Starts() {
		chances := eval.Model{}.Chances(testutil.Game(t, start.Rules, start.FEN))
		levelWin, levelLoss := chances(0)
		if win, loss := chances(300); levelWin != levelLoss || win <= levelWin || loss >= levelLoss || win+loss > 1 {
			t.Errorf("%+v: %f %f, then %f %f", start.Rules, levelWin, levelLoss, win, loss)
		}
	}
}

func TestChancesDependOnTheMaterialAsTheCurveSays(t *testing.T) {
	file, err := evalfile.Load("builtin/cubic.network")
	if err != nil {
		t.Fatal(err)
	}
	file.Curve = evalfile.Curve{Margin: 200, Spread: 50, MarginSlope: 3 * math.Ln2, Normalised: true}
	path := filepath.Join(t.TempDir(), "network")
	if err := file.Save(path); err != nil {
		t.Fatal(err)
	}
	sloped, err := eval.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	// Each third of the material doubles the lead that wins half of the games. A stocked piece counts in place of a pawn.
	for fen, margin := range map[string]float64{
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1": 200,
		"r3k3/pppp4/8/8/8/8/PPPPP3/3K4[Qr] w - - 0 1":                50,
	} {
		chances := eval.Model{File: sloped}.Chances(testutil.Game(t, file.Rules, fen))
		if win, _ := chances(margin); math.Abs(win-0.5) > 1e-9 {
			t.Errorf("%s: a lead of %.0f wins %.3f", fen, margin, win)
		}
	}
}

func TestADamagedOrMismatchedFileIsRefusedByName(t *testing.T) {
	whole, err := os.ReadFile("builtin/cubic.network")
	if err != nil {
		t.Fatal(err)
	}
	flipped := append([]byte{}, whole...)
	flipped[len(whole)/2] ^= 1
	for name, content := range map[string][]byte{"flipped": flipped, "cut": whole[:len(whole)/2], "empty": nil, "text": []byte("a network")} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := eval.Open(path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: %v", name, err)
		}
	}
	file, err := eval.Open("builtin/cubic.network")
	if err != nil {
		t.Fatal(err)
	}
	chess, cubic := testutil.Game(t, engine.Rules{Variant: "chess"}, ""), testutil.Game(t, engine.Rules{Variant: "cubic"}, "")
	for want, err := range map[string]error{
		"builtin/cubic.network is for cubic on 8x8, not chess":               eval.Model{File: file}.CheckFor(chess),
		"builtin/cubic.network is for the evaluation network, not classical": eval.Model{Kind: eval.Classical, File: file}.CheckFor(cubic),
	} {
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%v, want %s", err, want)
		}
	}
}

// BenchmarkNetwork compares the two paths on the network alone: reading the
// inputs, updating and scoring. The time that the moves take is subtracted.
func BenchmarkNetwork(b *testing.B) {
	const steps = 1_000_000
	g := testutil.Game(b, engine.Rules{Variant: "cubic"}, "")
	var scored float64
	pass := func(visit func(*nnue.Evaluator, game.Board)) float64 {
		board, _ := g.Snapshot(100)
		e, started := eval.Model{}.New(g.Rules(), board).(*nnue.Evaluator), time.Now()
		scored = 0
		wander(board, rand.New(rand.NewPCG(1, 1)), steps, func() { scored++; visit(e, board) })
		return float64(time.Since(started))
	}
	moves := pass(func(*nnue.Evaluator, game.Board) {})
	vector := pass(func(e *nnue.Evaluator, board game.Board) { e.Evaluate(board) }) - moves
	portable := pass(func(e *nnue.Evaluator, board game.Board) { e.Portable = true; e.Evaluate(board) }) - moves
	b.ReportMetric(vector/scored, "ns/position")
	b.ReportMetric(portable/vector, "vector/portable")
}
