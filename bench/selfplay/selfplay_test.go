package selfplay_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/bench/selfplay"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/train"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search"
)

func config(t *testing.T, games int) selfplay.Config {
	return selfplay.Config{
		Dir: t.TempDir(), Rules: engine.Rules{Variant: "cubic"}, Games: games, Seed: 1, Nodes: 30, RandomPlies: 8,
		Evaluation: eval.Model{Kind: eval.Classical}, Concurrency: 2,
	}
}

func generate(t *testing.T, c selfplay.Config) selfplay.Count {
	t.Helper()
	count, err := selfplay.Generate(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return count
}

func TestAStoppedRunResumesToTheSameBytes(t *testing.T) {
	whole, broken := config(t, 300), config(t, 300)
	all := generate(t, whole)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	broken.Concurrency, broken.Progress = 1, func(c selfplay.Count) {
		if c.Games > 0 {
			stop()
		}
	}
	first, err := selfplay.Generate(ctx, broken)
	if rest := generate(t, broken); !errors.Is(err, context.Canceled) || first.Games != 100 || first.Positions+rest.Positions != all.Positions {
		t.Fatalf("%v: %+v and %+v, want %+v", err, first, rest, all)
	}
	for _, name := range []string{"0000000.games", "0000001.games", "0000002.games"} {
		got, _ := os.ReadFile(filepath.Join(broken.Dir, name))
		if want, err := os.ReadFile(filepath.Join(whole.Dir, name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s differs (%v)", name, err)
		}
	}
	broken.Seed++
	if _, err := selfplay.Generate(t.Context(), broken); err == nil || !strings.Contains(err.Error(), "0000000.games was made with other settings") {
		t.Error(err)
	}
}

func TestAFolderIsLockedForARun(t *testing.T) {
	first := config(t, 100)
	second := first
	var secondErr error
	first.Progress = func(c selfplay.Count) {
		if c.Games == 0 {
			_, secondErr = selfplay.Generate(t.Context(), second)
		}
	}
	if generate(t, first); !errors.Is(secondErr, store.ErrLocked) || !strings.Contains(secondErr.Error(), first.Dir) {
		t.Errorf("a second run at once: %v", secondErr)
	}
	if count := generate(t, second); count.Games != 100 || count.Positions != 0 {
		t.Errorf("a second run afterwards: %+v", count)
	}
	if files, err := os.ReadDir(first.Dir); err != nil || len(files) != 1 {
		t.Errorf("the folder holds %v (%v)", files, err)
	}
}

func TestATrainedNetworkBeatsAnUntrainedOne(t *testing.T) {
	games := config(t, 600)
	generate(t, games)
	var players [2]*search.Engine
	for i, epochs := range []int{0, 4} {
		out := filepath.Join(t.TempDir(), "network")
		report, err := train.Fit(t.Context(), train.Config{
			Settings: train.Settings{Data: []string{games.Dir}, Epochs: epochs, Lookahead: 0.5, Seed: 1}, Out: out, Threads: 2,
		})
		if err != nil {
			t.Fatal(err)
		}
		if first, last := report.Losses[0].HeldOut, report.Losses[epochs].HeldOut; epochs > 0 && last > first/2 {
			t.Errorf("the held-out loss went from %f to %f", first, last)
		}
		file, err := eval.Open(out)
		if err == nil {
			players[i], err = search.New(search.Options{HashMB: 1, Evaluation: eval.Model{File: file}})
		}
		if err != nil {
			t.Fatal(err)
		}
		defer players[i].Close()
	}
	const rounds = 20
	wins := 0
	for round := range rounds {
		g, trained := testutil.Game(t, games.Rules, ""), engine.Color(round%2)
		for move := g.LegalMoves()[round]; g.Make(move) == nil && !g.Outcome().Over(); {
			move = players[1^g.Turn()^trained].Search(t.Context(), g, search.Limits{Nodes: 500}, nil).Best()
		}
		if g.Outcome().Result == engine.LossFor(trained^1) {
			wins++
		}
	}
	if wins < rounds*3/4 {
		t.Errorf("the trained network won %d of %d", wins, rounds)
	}
}

func TestWithSyzygyAGameEndsAtATableWin(t *testing.T) {
	c := config(t, 100)
	c.Rules, c.Captures, c.Syzygy = engine.Rules{Variant: "chess"}, 28, testutil.Public(t, "syzygy")
	generate(t, c)
	batch, err := traindata.Load(traindata.Path(c.Dir, 0))
	if err != nil || !batch.Recipe.Syzygy {
		t.Fatal(err)
	}
	byTables := 0
	for _, g := range batch.Games {
		last := search.Score(g.Scores[len(g.Scores)-1])
		if _, isMate := last.Mate(); last.IsProved() && !isMate {
			byTables++
		}
	}
	if c.Syzygy = ""; byTables < 5 {
		t.Errorf("%d games ended by the tables", byTables)
	}
	if _, err := selfplay.Generate(t.Context(), c); err == nil || !strings.Contains(err.Error(), "other settings") {
		t.Error(err)
	}
}

func TestNormalisingChangesTheScoresThatAreShownAndNoGame(t *testing.T) {
	games := config(t, 100)
	generate(t, games)
	position := testutil.Game(t, games.Rules, "rnbqkb1r/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1")
	var (
		models  [2]eval.Model
		scores  [2][2]float64
		batches [2]*traindata.Batch
	)
	for i := range models {
		out := filepath.Join(t.TempDir(), "network")
		_, err := train.Fit(t.Context(), train.Config{
			Settings: train.Settings{Data: []string{games.Dir}, From: "../../eval/builtin/cubic.network", Normalise: i == 1}, Out: out,
		})
		if err == nil {
			models[i].File, err = eval.Open(out)
		}
		if err != nil {
			t.Fatal(err)
		}
		more := config(t, 100)
		more.Evaluation = models[i]
		generate(t, more)
		player, _ := search.New(search.Options{HashMB: 1, Evaluation: models[i]})
		defer player.Close()
		scores[i] = [2]float64{float64(models[i].Evaluate(position)), float64(player.Search(t.Context(), position, search.Limits{Depth: 4}, nil).Lines[0].Score)}
		if batches[i], err = traindata.Load(traindata.Path(more.Dir, 0)); err != nil {
			t.Fatal(err)
		}
	}
	middlegame := testutil.Game(t, games.Rules, "rnbqk3/pppppp2/8/8/8/8/PPPPPP2/RNBQK3[] w - - 0 1") // two thirds of the material
	if win, _ := models[1].Chances(middlegame)(100); math.Abs(win-0.5) > 1e-9 {
		t.Errorf("+1.00 wins %.3f", win)
	}
	for kind, raw := range scores[0] {
		want, _ := models[0].Chances(position)(raw)
		if got, _ := models[1].Chances(position)(scores[1][kind]); raw == scores[1][kind] || math.Abs(got-want) > 0.005 {
			t.Errorf("%v wins %.3f, and normalised to %v it wins %.3f", raw, want, scores[1][kind], got)
		}
	}
	if !reflect.DeepEqual(batches[0].Games, batches[1].Games) {
		t.Error("the games differ")
	}
}

func TestANumberThatIsTooLowIsRefusedByName(t *testing.T) {
	for _, name := range []string{"Games", "Nodes", "RandomPlies", "Captures", "Takeback", "DrawClock"} {
		c := config(t, 1)
		reflect.ValueOf(&c).Elem().FieldByName(name).SetInt(-1)
		if _, err := selfplay.Generate(t.Context(), c); err == nil || !strings.Contains(err.Error(), name+" is -1") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAFitOfRubiksCheckersStartsFromTheNetworkOfAnyBoard(t *testing.T) {
	parent := filepath.Join(t.TempDir(), "8x5.network")
	if err := eval.BuiltInNetwork(testutil.Game(t, engine.Rules{Variant: "rubiks"}, "")).Save(parent); err != nil {
		t.Fatal(err)
	}
	for _, rules := range []engine.Rules{
		{Variant: "rubiks", Board: "6x5"}, {Variant: "rubiks", Board: "7x7", ForcedJumps: true}, {Variant: "rubiks", Board: "8x8"},
	} {
		games := config(t, 32)
		games.Rules = rules
		generate(t, games)
		fit := train.Config{Settings: train.Settings{Data: []string{games.Dir}, From: parent, Epochs: 1}, Out: filepath.Join(t.TempDir(), "child.network")}
		if _, err := train.Fit(t.Context(), fit); err != nil {
			t.Fatalf("%+v: %v", rules, err)
		}
		child, err := eval.Open(fit.Out)
		if err != nil {
			t.Fatal(err)
		}
		if err := (eval.Model{File: child}).CheckFor(testutil.Game(t, rules, "")); err != nil {
			t.Errorf("%+v: %v", rules, err)
		}
	}
}
