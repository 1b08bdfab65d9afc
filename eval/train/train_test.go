package train_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/eval/traindata"

	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/train"
)

// games is a batch of Cubic Chess.
const games = "../traindata/testdata/v1.games"

func config(t *testing.T, kind eval.Kind) train.Config {
	return train.Config{Settings: train.Settings{Data: []string{games}, Kind: kind, Epochs: 3, Lookahead: 0.5, Seed: 1}, Out: filepath.Join(t.TempDir(), "out"), Threads: 2}
}

func fit(t *testing.T, c train.Config) (*train.Report, []byte) {
	t.Helper()
	report, err := train.Fit(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	file, err := os.ReadFile(c.Out)
	if err != nil {
		t.Fatal(err)
	}
	return report, file
}

func TestAStoppedFitResumesToTheSameBytes(t *testing.T) {
	averaged := generation(t, eval.Network, "")
	averaged.Epochs = 3
	anchored := config(t, eval.Network)
	anchored.From, anchored.Anchored, anchored.Rate = "../builtin/cubic.network", true, 0.001
	for _, c := range []train.Config{config(t, eval.Network), config(t, eval.Classical), averaged, anchored} {
		kind := c.Kind
		report, want := fit(t, c)
		if report.Losses[3].Training >= report.Losses[1].Training {
			t.Errorf("%s: the losses are %v", kind, report.Losses)
		}
		ctx, stop := context.WithCancel(t.Context())
		c.Out = config(t, kind).Out
		c.Progress = func(r *train.Report) {
			if len(r.Losses) == 2 {
				stop()
			}
		}
		if _, err := train.Fit(ctx, c); !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		stop()
		other := c
		other.Seed++
		if _, err := train.Fit(t.Context(), other); err == nil || !strings.Contains(err.Error(), "out.checkpoint: it is of a fit with other settings") {
			t.Error(err)
		}
		epochs := 0
		c.Progress = func(*train.Report) { epochs++ }
		if _, got := fit(t, c); !bytes.Equal(got, want) || epochs != 2 {
			t.Errorf("%s: the file differs, or %d epochs were run again", kind, epochs)
		}
	}
}

func TestAVersion1CheckpointResumes(t *testing.T) {
	c, epochs := config(t, eval.Classical), 0
	checkpoint, err := os.ReadFile("testdata/v1.checkpoint")
	if err != nil || os.WriteFile(c.Out+".checkpoint", checkpoint, 0o600) != nil {
		t.Fatal(err)
	}
	// The checkpoint names its games by a relative path.
	root := t.TempDir()
	c.Data = []string{"../../internal/corpus/testdata/v1.games"}
	if err := errors.Join(os.CopyFS(root+"/internal/corpus/testdata", os.DirFS(filepath.Dir(games))), os.MkdirAll(root+"/eval/train", 0o700)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(root + "/eval/train")
	c.Progress = func(*train.Report) { epochs++ }
	if report, _ := fit(t, c); epochs != 2 || len(report.Losses) != 4 {
		t.Errorf("%d epochs were run: %v", epochs, report.Losses)
	}
}

func TestACheckpointOfOtherGamesIsRefused(t *testing.T) {
	c := config(t, eval.Classical)
	c.Data = []string{t.TempDir()}
	batch, err := traindata.Load(games)
	if err != nil || batch.Save(c.Data[0]) != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	c.Progress = func(r *train.Report) {
		if len(r.Losses) > 1 {
			stop()
		}
	}
	if _, err := train.Fit(ctx, c); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	last := &batch.Games[len(batch.Games)-1]
	last.Moves, last.Scores = last.Moves[:len(last.Moves)-1], last.Scores[:len(last.Scores)-1]
	if err := batch.Save(c.Data[0]); err != nil {
		t.Fatal(err)
	}
	if _, err := train.Fit(t.Context(), c); !errors.Is(err, train.ErrOtherCheckpoint) {
		t.Errorf("with one ply fewer: %v", err)
	}
}

func TestImitationLearnsFromWalksAndNotFromScores(t *testing.T) {
	c := config(t, eval.Classical)
	plain, _ := fit(t, c)
	c = config(t, eval.Network)
	c.Imitate, c.Layout, c.Scale = 3, "chess-1", int(plain.Scale)
	// A released checkpoint holds the count 17,723, and resumes only if today's is close to that.
	if r, _ := fit(t, c); r.Positions < 17000 || r.Positions > 18500 || r.Positions < 3*plain.Positions || r.Losses[3].HeldOut > r.Losses[0].HeldOut/3 {
		t.Errorf("%d positions against %d, and the losses %v", r.Positions, plain.Positions, r.Losses)
	}
}

func TestASmallerScaleTakesTheSameScoresForSurerResults(t *testing.T) {
	c := config(t, eval.Classical)
	c.Epochs = 0
	measured, _ := fit(t, c)
	c.Out, c.Scale = c.Out+"2", int(measured.Scale/2)
	if given, _ := fit(t, c); given.Scale != float64(c.Scale) || given.Losses[0].HeldOut <= measured.Losses[0].HeldOut {
		t.Errorf("%+v at half the scale of %+v", given, measured)
	}
}

func TestBadFitsAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*train.Config){
		"exists, and is never overwritten": func(c *train.Config) { c.Out = games },
		"holds no games":                   func(c *train.Config) { c.Data = []string{t.TempDir()} },
		"train.go: this is not a Cubist":   func(c *train.Config) { c.Data = []string{"train.go"} },
		"holds games of cubic, not chess":  func(c *train.Config) { c.Rules.Variant = "chess" },
		"only a network's scores can be":   func(c *train.Config) { c.Kind, c.Normalise = eval.Classical, true },
		"anchored fit needs a network":     func(c *train.Config) { c.Anchored = true },
		"a multiple of 128":                func(c *train.Config) { c.Width = 100 },
		"is for another game":              func(c *train.Config) { c.From = "../internal/evalfile/testdata/v1-rubiks.network" },
	} {
		c := config(t, eval.Network)
		spoil(&c)
		if _, err := train.Fit(t.Context(), c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %s", err, want)
		}
	}
}

func TestTheCensusCountsEveryGameOnce(t *testing.T) {
	c, err := train.TakeCensus(t.Context(), []string{games})
	if err != nil {
		t.Fatal(err)
	}
	byMove, worth := 0, map[train.Value]float64{}
	for _, tally := range c.FirstMoves {
		byMove += tally.Games()
	}
	for _, v := range c.Values {
		worth[train.Value{Letter: v.Letter, InStock: v.InStock}] = v.Worth
	}
	if queen, pawn := worth[train.Value{Letter: "Q"}], worth[train.Value{Letter: "P"}]; c.All.Games() != 100 || byMove != 100 || queen <= max(pawn, 0) {
		t.Errorf("%+v", c)
	}
	twice, err := train.TakeCensus(t.Context(), []string{games, games})
	if c.Repeats += 100; err != nil || !reflect.DeepEqual(twice, c) {
		t.Errorf("with each game twice: %+v (%v), want %+v", twice, err, c)
	}
}
