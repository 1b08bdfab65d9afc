package selfplay

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/bench/internal/fingerprint"
	"github.com/cubist-engine/cubist/bench/internal/queue"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/search"
)

func testRecipe(variant string) traindata.Recipe {
	return traindata.Recipe{Rules: engine.Rules{Variant: variant}, Seed: 1, Nodes: 5, RandomPlies: 6, Evaluation: string(eval.Classical)}
}

func testGenerator(t *testing.T, recipe traindata.Recipe) *generator {
	t.Helper()
	games, err := newGenerator(recipeMix{recipe}, search.Options{Evaluation: eval.Model{Kind: eval.Classical}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(games.Close)
	return games
}

func play(t *testing.T, games *generator, number int) *traindata.Batch {
	t.Helper()
	batch, err := games.Play(t.Context(), number)
	if err != nil {
		t.Fatal(err)
	}
	return batch
}

func TestABatchHasLegalGamesThatAreScoredAfterTheRandomPlies(t *testing.T) {
	for _, variant := range []string{"chess", "cubic", "rubiks"} {
		recipe := testRecipe(variant)
		batch := play(t, testGenerator(t, recipe), 3)
		if err := batch.Check(); err != nil || len(batch.Games) != traindata.GamesPerBatch || batch.Number != 3 || batch.Recipe != recipe {
			t.Fatalf("%s: %v, with %d games", variant, err, len(batch.Games))
		}
		for i, g := range batch.Games {
			random := recipe.RandomPlies + i%2
			first := slices.IndexFunc(g.Scores, func(score int16) bool { return score != traindata.NoScore })
			if len(g.Scores) != len(g.Moves) || first != random || slices.Contains(g.Scores[random:], traindata.NoScore) {
				t.Fatalf("%s, game %d: %d moves with the scores %v", variant, i, len(g.Moves), g.Scores)
			}
			// White moves at the even plies, and a score is its mover's.
			last := len(g.Scores) - 1
			if score := search.Score(g.Scores[last]); score > 0 && score.IsProved() && int(g.WhiteHalfPoints) != 2-2*(last%2) {
				t.Errorf("%s, game %d: the mover at ply %d mates, and White gets %d half points", variant, i, last, g.WhiteHalfPoints)
			}
		}
	}
}

func TestEvenOneNodeAMoveLooksAtEveryMove(t *testing.T) {
	recipe := testRecipe("chess")
	recipe.Nodes = 1
	for i, record := range play(t, testGenerator(t, recipe), 0).Games {
		played, err := record.Replay(recipe.Rules)
		if err != nil {
			t.Fatal(err)
		}
		// A game ends with the first mate that a search finds, so no earlier position may have one.
		for played.Undo(); played.Plies() > recipe.RandomPlies+1; {
			played.Undo()
			for _, m := range played.LegalMoves() {
				if played.Make(m) != nil || played.Outcome().Over() && played.Outcome().Result != engine.Draw {
					t.Fatalf("game %d missed the mate %s", i, played.FEN())
				}
				played.Undo()
			}
		}
	}
}

func TestABatchDependsOnlyOnItsRecipeAndNumber(t *testing.T) {
	recipe := testRecipe("rubiks")
	used := testGenerator(t, recipe)
	other := play(t, used, 0)
	want := play(t, testGenerator(t, recipe), 1)
	if !reflect.DeepEqual(play(t, used, 1), want) {
		t.Error("an earlier batch changed the games")
	}
	recipe.Seed++
	if reflect.DeepEqual(other.Games, want.Games) || reflect.DeepEqual(play(t, testGenerator(t, recipe), 1).Games, want.Games) {
		t.Error("another number or seed gave the same games")
	}
}

func TestAnInterruptedBatchIsDropped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if batch, err := testGenerator(t, testRecipe("cubic")).Play(ctx, 0); batch != nil || !errors.Is(err, context.Canceled) {
		t.Error(batch, err)
	}
}

func newTestRunner(t *testing.T, change func(*jobSpec)) (queue.Runner, error) {
	self := fingerprint.Build{SHA256: "this"}
	spec := jobSpec{Mix: recipeMix{testRecipe("rubiks")}, Cubist: self}
	change(&spec)
	text, err := json.Marshal(spec)
	if err != nil {
		t.Fatal(err)
	}
	return NewRunner(t.Context(), queue.JobInfo{Kind: JobKind, Spec: text, Files: &queue.Files{}}, 2, self, fingerprint.Tablebases{}, fingerprint.Tablebases{})
}

func TestARunnerReturnsTheBatchsFile(t *testing.T) {
	runner, err := newTestRunner(t, func(*jobSpec) {})
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Close()
	want, _ := play(t, testGenerator(t, testRecipe("rubiks")), 12).Encode()
	if got, err := runner.Play(t.Context(), 1, []byte("12")); err != nil || !bytes.Equal(got, want) {
		t.Errorf("%d bytes, want %d (%v)", len(got), len(want), err)
	}
	if _, err := runner.Play(t.Context(), 0, []byte("twelve")); err == nil {
		t.Error("a request that is no number was played")
	}
}

func TestAWorkerDeclinesSelfPlayThatItCannotReproduce(t *testing.T) {
	for want, change := range map[string]func(*jobSpec){
		"needs the Cubist with SHA-256 other": func(s *jobSpec) { s.Cubist.SHA256 = "other" },
		"--tablebase":                         func(s *jobSpec) { s.Mix[0].Tablebase, s.Tablebases = true, "abc" },
		"shogi":                               func(s *jobSpec) { s.Mix[0].Rules.Variant = "shogi" },
		"tarot":                               func(s *jobSpec) { s.Mix[0].Evaluation = "tarot" },
		"is not a SHA-256":                    func(s *jobSpec) { s.Mix[0].EvalFile = "network.bin" },
		"no recipe":                           func(s *jobSpec) { s.Mix = nil },
		"0 nodes":                             func(s *jobSpec) { s.Mix[0].Nodes = 0 },
		"-1 random plies":                     func(s *jobSpec) { s.Mix[0].RandomPlies = -1 },
	} {
		if _, err := newTestRunner(t, change); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %s", err, want)
		}
	}
}
