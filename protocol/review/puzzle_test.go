package review_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/tablebase"
)

func newGame(t *testing.T, variant, fen string, moves ...string) *engine.Game {
	t.Helper()
	g, err := engine.NewGame(engine.Rules{Variant: variant}, fen)
	if err == nil {
		err = g.Play(moves...)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestEveryShippedPuzzleIsReadAndPlays(t *testing.T) {
	for _, variant := range []string{"cubic", "rubiks"} {
		text, err := os.ReadFile("puzzles/" + variant + ".pgn")
		puzzles, ids := review.Puzzles(variant), map[string]bool{}
		if err != nil || len(puzzles) == 0 || len(puzzles) != strings.Count(string(text), "[PuzzleId") {
			t.Fatalf("%s: %d puzzles, %v", variant, len(puzzles), err)
		}
		for i, p := range puzzles {
			known := !slices.ContainsFunc(p.Themes, func(theme string) bool { return !slices.Contains(review.Themes(), theme) })
			if ids[p.ID] || p.Rules.Variant != variant || len(p.Solution)%2 != 1 || p.Rating < max(puzzles[max(i-1, 0)].Rating, 1) || !known {
				t.Errorf("%+v", p)
			}
			ids[p.ID] = true
			line, _ := p.Text("epd")
			read, err := epd.NewReader(strings.NewReader(string(line)), "", engine.Rules{}).Next()
			if err != nil || read.ID != p.ID || read.Game.FEN() != p.FEN || read.Game.UCI(read.Best[0]) != p.Solution[0] {
				t.Errorf("%s: %v", line, err)
			}
		}
	}
	if review.Puzzles("../puzzles/cubic") != nil {
		t.Error("a variant that does not exist has puzzles")
	}
}

func mine(t *testing.T, cores int, filter review.PuzzleFilter, games ...*engine.Game) (puzzles []review.Puzzle) {
	t.Helper()
	var sources []review.Source
	for _, g := range games {
		sources = append(sources, review.Source{Game: g})
	}
	config := review.Config{Options: search.Options{HashMB: 1}, Limits: search.Limits{Nodes: 20_000}, Cores: cores}
	if err := review.Mine(t.Context(), config, filter, slices.Values(sources), func(found []review.Puzzle) error {
		puzzles = append(puzzles, found...)
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return puzzles
}

func TestSelfPlayGivesTheSamePuzzlesWhateverScaleScoresAreShownOn(t *testing.T) {
	sources, err := review.SelfPlay("../../eval/traindata/testdata/v1.games")
	if err != nil {
		t.Fatal(err)
	}
	var mined [2][]review.Puzzle
	for i, raw := range []bool{true, false} {
		config := review.Config{Options: search.Options{HashMB: 1, Evaluation: eval.Model{Raw: raw}}, Limits: search.Limits{Nodes: 2000}, Cores: 1}
		if err := review.Mine(t.Context(), config, review.PuzzleFilter{}, slices.Values(sources), func(found []review.Puzzle) error {
			mined[i] = append(mined[i], found...)
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	}
	if len(mined[0]) == 0 || !reflect.DeepEqual(mined[0], mined[1]) {
		t.Errorf("raw %v, and normalised %v", mined[0], mined[1])
	}
}

func TestAPuzzleHasExactlyOneWinningMoveAtEachStep(t *testing.T) {
	games := []*engine.Game{
		newGame(t, "chess", "3r2k1/5ppp/8/q7/8/8/4QPPP/4R1K1 w"),
		newGame(t, "chess", "6k1/5ppp/8/8/8/8/8/RR4K1 w"), // two mates
		newGame(t, "cubic", "P5k1/5ppp/6q1/8/8/8/8/K7[R] w"),
		newGame(t, "cubic", "P5k1/5ppp/6q1/8/8/8/8/K7[R] w"),
		newGame(t, "rubiks", ""),
	}
	puzzles := mine(t, 1, review.PuzzleFilter{}, games...)
	var got []string
	for _, p := range puzzles {
		got = append(got, strings.Join(slices.Concat(p.Solution, p.Themes), " "))
	}
	if want := []string{"e2e8 d8e8 e1e8 check mate sacrifice", "a8a8r check mate rotation"}; !slices.Equal(got, want) {
		t.Fatalf("%q", got)
	}
	if puzzles[0].Rating <= puzzles[1].Rating {
		t.Errorf("the ratings are %d and %d", puzzles[0].Rating, puzzles[1].Rating)
	}
	if parallel := mine(t, 3, review.PuzzleFilter{}, games...); !reflect.DeepEqual(parallel, puzzles) {
		t.Errorf("three cores find %v", parallel)
	}
	if chosen := mine(t, 1, review.PuzzleFilter{Theme: "rotation"}, games...); !reflect.DeepEqual(chosen, puzzles[1:]) {
		t.Errorf("the rotations are %v", chosen)
	}
}

var (
	confirm = flag.Int("confirm", 0, "how many of each variant's shipped puzzles to confirm by a search ten times longer")
	tables  = flag.String("tables", "", "a folder of tablebases for that search, which may misjudge an ending without them")
)

// The move must be the best, with an expected score of 0.75, and no other may have as much.
func TestALongerSearchConfirmsShippedPuzzles(t *testing.T) {
	if *confirm == 0 {
		t.Skip("it takes a second a puzzle; give -confirm N")
	}
	const wins = 0.75
	options := search.Options{MultiPV: 2}
	if *tables != "" {
		var err error
		if options.Tablebase, err = tablebase.Open(*tables); err != nil {
			t.Fatal(err)
		}
	}
	e, err := search.New(options)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	for _, variant := range []string{"cubic", "rubiks"} {
		puzzles := review.Puzzles(variant)
		for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(puzzles))[:min(*confirm, len(puzzles))] {
			p := puzzles[i]
			for ply := 0; ply < len(p.Solution); ply += 2 {
				g := newGame(t, variant, p.FEN, p.Solution[:ply]...)
				e.Clear()
				r := e.Search(t.Context(), g, search.Limits{Nodes: 10 * review.DefaultPuzzleNodes}, nil)
				for rank, line := range r.Lines {
					win, loss := eval.Model{}.Chances(g)(float64(line.Score))
					if isSolution := g.UCI(line.Moves[0]) == p.Solution[ply]; isSolution != (rank == 0) || isSolution != ((1+win-loss)/2 >= wins) {
						t.Errorf("%s, ply %d: line %d is %s, at %v", p.ID, ply+1, rank+1, g.UCI(line.Moves[0]), line.Score)
					}
				}
			}
		}
	}
}
