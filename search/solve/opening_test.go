package solve_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search/solve"
)

// extract proves a small board with a supplement, and writes its opening in at most some bytes.
func extract(t testing.TB, rules engine.Rules, fen, region string, maxBytes int) (solve.Proofs, []byte) {
	dir, g := t.TempDir(), testutil.Game(t, rules, fen)
	if _, err := solve.Solve(t.Context(), g, solve.Options{MemoryMB: 64, Region: region, Proof: dir}); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, "small.opening")
	_, size, err := solve.WriteOpening(t.Context(), dir, g, path, maxBytes)
	file, _ := os.ReadFile(path)
	proofs, _ := solve.OpenProofs(dir)
	if err != nil || size != len(file) || size > maxBytes {
		t.Fatalf("%d bytes, said to be %d: %v", len(file), size, err)
	}
	return proofs, file
}

// walk visits every line of some plies from a board.
func walk(board game.Board, plies int, visit func(pliesLeft int)) {
	visit(plies)
	for _, scored := range new(game.List).Legal(board) {
		if plies > 0 {
			board.Make(scored.Move())
			walk(board, plies-1, visit)
			board.Unmake()
		}
	}
}

func TestAnOpeningHasJustTheProofsMovesInItsPliesAndNoOthersBeyond(t *testing.T) {
	// The two sides see the second board differently, so each has its own sets.
	for _, c := range []struct {
		rules       engine.Rules
		fen, region string
		maxBytes    int
	}{{smallBoard, "", "2,1,0,0", 400}, {usual, "1k1k1/5/5/5/5/K1K2 w", "2,1,0,0", 400}} {
		proofs, file := extract(t, c.rules, c.fen, c.region, c.maxBytes)
		opening, err := solve.DecodeOpening(file)
		if err != nil || opening.Plies < 3 || opening.Plies > 8 {
			t.Fatalf("%+v (%v)", opening, err)
		}
		const beyond = 2
		board, _ := testutil.Game(t, c.rules, c.fen).Snapshot(0)
		missed := 0
		walk(board, opening.Plies-1+beyond, func(pliesLeft int) {
			got, want := opening.SafeMoves(board), proofs.SafeMoves(board)
			isUnproved := func(m engine.Move) bool { return !slices.Contains(want, m) }
			if slices.ContainsFunc(got, isUnproved) || pliesLeft >= beyond && len(got) < len(want) {
				t.Fatalf("%s: %v, and the proof has %v", board.FEN(), got, want)
			}
			missed += len(want) - len(got)
		})
		if missed == 0 {
			t.Errorf("%q: the file has more plies than it says", c.fen)
		}
	}
}

func TestAnOpeningAnswersEveryAttackInTheSupplement(t *testing.T) {
	proofs, file := extract(t, smallBoard, "", "2,0,0,0", 900)
	opening, _ := solve.DecodeOpening(file)
	for grid, defences := range proofs {
		supplement := defences[0].Supplement()
		if len(supplement) == 0 {
			t.Fatal("the proof has no supplement")
		}
		for _, state := range supplement {
			board, _ := testutil.Game(t, smallBoard, grid.FEN(state)).Snapshot(0)
			walk(board, 1, func(pliesLeft int) {
				if pliesLeft == 0 && len(opening.SafeMoves(board)) == 0 {
					t.Errorf("%s has no safe move", board.FEN())
				}
			})
		}
	}
}

func TestTheBuiltInOpeningNeverLeavesASafeSideWithoutAMove(t *testing.T) {
	board, _ := testutil.Game(t, usual, "").Snapshot(0)
	opening := solve.BuiltInOpening(board)
	if opening == nil || opening.Plies < 8 || !slices.Equal(opening.Regions, []string{solve.RecordedRegion}) {
		t.Fatalf("%+v", opening)
	}
	// Whichever side keeps to the proof, and whatever the other does, the next safe move is there.
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 2000 {
		g := testutil.Game(t, usual, "")
		for g.Plies() < opening.Plies {
			moves := g.LegalMoves()
			if board, _ := g.Snapshot(0); int(g.Turn()) == round%2 {
				moves = opening.SafeMoves(board)
			}
			if len(moves) == 0 {
				t.Fatalf("there is no safe move after %s", strings.Join(g.UCIMoves(), " "))
			}
			_ = g.Make(moves[random.IntN(len(moves))])
		}
	}
}

func TestAnOpeningOfEachVersionOpens(t *testing.T) {
	file, _ := os.ReadFile(filepath.Join("testdata", "v1.opening"))
	opening, err := solve.DecodeOpening(file)
	g := testutil.Game(t, smallBoard, "")
	board, _ := g.Snapshot(0)
	if safe := opening.SafeMoves(board); err != nil || len(safe) != 1 || g.SAN(safe[0]) != "b2-a3" {
		t.Errorf("%v (%v)", safe, err)
	}
}
