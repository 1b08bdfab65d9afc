package perft_test

import (
	"context"
	"errors"
	"flag"
	"math/big"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/board/perft"
	"github.com/cubist-engine/cubist/internal/testutil"
)

var deep = flag.Bool("deep", false, "check the Chess960 counts above a million too; it takes minutes")

func open(t testing.TB, rules engine.Rules, fen string) game.Board {
	t.Helper()
	g, err := engine.NewGame(rules, fen)
	if err != nil {
		t.Fatal(err)
	}
	board, _ := g.Snapshot(0)
	return board
}

func checkSuite(t *testing.T, path string, rules engine.Rules, maxCount uint64) {
	checked := 0
	for _, p := range testutil.Perfts(t, path) {
		board := open(t, rules, p.FEN)
		for i, want := range p.Counts {
			if want > maxCount && !*deep {
				break
			}
			options := perft.Options{Threads: runtime.NumCPU()}
			if want > 1e8 {
				options.HashMB = 64
			}
			branches, err := perft.Divide(t.Context(), board, i+1, options)
			if got := perft.Total(branches); err != nil || got != want {
				t.Fatalf("%s at depth %d: %d (%v), want %d", p.FEN, i+1, got, err, want)
			}
			checked++
		}
	}
	t.Logf("%d counts agree", checked)
}

func TestEveryVectorCount(t *testing.T) {
	for name, rules := range map[string]engine.Rules{
		"cubic-perft.epd":         {Variant: "cubic"},
		"chess-perft.epd":         {Variant: "chess"},
		"rubiks-perft.epd":        {Variant: "rubiks"},
		"rubiks-forced-perft.epd": {Variant: "rubiks", ForcedJumps: true},
	} {
		t.Run(name, func(t *testing.T) { checkSuite(t, testutil.Path(t, name), rules, 1<<63) })
	}
}

func TestPublicCounts(t *testing.T) {
	rules := engine.Rules{Variant: "chess", Chess960: true}
	checkSuite(t, testutil.Public(t, "tricky.perft"), rules, 1<<63)
	checkSuite(t, testutil.Public(t, "chess960.perft"), rules, 1e6)
}

func TestHashAndThreadsChangeNoCount(t *testing.T) {
	for _, p := range testutil.Perfts(t, testutil.Path(t, "cubic-perft.epd"))[:14] {
		branches, err := perft.Divide(t.Context(), open(t, engine.Rules{}, p.FEN), len(p.Counts), perft.Options{Threads: 3, HashMB: 1})
		if got, want := perft.Total(branches), p.Counts[len(p.Counts)-1]; err != nil || got != want {
			t.Errorf("%s: %d (%v), want %d", p.FEN, got, err, want)
		}
	}
}

func TestStoppedCountReportsNoUnfinishedBranch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	branches, err := perft.Divide(ctx, open(t, engine.Rules{}, ""), 12, perft.Options{})
	if len(branches) != 0 || !errors.Is(err, context.Canceled) {
		t.Fatalf("%d branches, error %v", len(branches), err)
	}
}

// bareKingCounts counts by depth, in big integers and with no move generator, from Ke1 and ke8.
func bareKingCounts(maxDepth int) (counts []*big.Int) {
	type kings struct{ mover, other int }
	adjacent := func(a, b int) bool { return max(a%8-b%8, b%8-a%8, a/8-b/8, b/8-a/8) <= 1 }
	for paths := map[kings]*big.Int{{4, 60}: big.NewInt(1)}; len(counts) <= maxDepth; {
		total, next := new(big.Int), map[kings]*big.Int{}
		for k, n := range paths {
			total.Add(total, n)
			for to := range 64 {
				if after := (kings{k.other, to}); to != k.mover && adjacent(k.mover, to) && !adjacent(to, k.other) {
					if next[after] == nil {
						next[after] = new(big.Int)
					}
					next[after].Add(next[after], n)
				}
			}
		}
		counts, paths = append(counts, total), next
	}
	return counts
}

func TestACountIsTrueOrRefused(t *testing.T) {
	counts := bareKingCounts(perft.MaxDepth)
	for _, depth := range []int{20, 22, 23, 24, 25, 26, 40, perft.MaxDepth} {
		board := open(t, engine.Rules{Variant: "chess"}, "4k3/8/8/8/8/8/8/4K3 w - - 0 1")
		branches, err := perft.Divide(t.Context(), board, depth, perft.Options{HashMB: 16})
		if want := counts[depth]; want.IsUint64() {
			if err != nil || perft.Total(branches) != want.Uint64() {
				t.Errorf("depth %d: %d (%v), want %d", depth, perft.Total(branches), err, want)
			}
		} else if err == nil || !strings.Contains(err.Error(), "64 bits") || depth > 25 && len(branches) > 0 {
			t.Errorf("depth %d: %v (%v), but the count is %d", depth, branches, err, want)
		}
	}
}

// The last two plies skip the moves that cannot change the count.
func TestTwoPliesCountAsEachMoveWithItsRepliesDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 600 {
		rules := engine.Rules{Variant: []string{"chess", "cubic"}[i%2], Chess960: i%3 > 0}
		board, _ := testutil.Game(t, rules, rules.ShuffledStart(random.Uint64())).Snapshot(200)
		for legal := new(game.List).Legal(board); len(legal) > 0 && board.MoveNumber() < 20+i/10; legal = new(game.List).Legal(board) {
			var want uint64
			for _, scored := range legal {
				board.Make(scored.Move())
				want += board.Perft(1)
				board.Unmake()
			}
			if got := board.Perft(2); got != want {
				t.Fatalf("%s: %d, not %d", board.FEN(), got, want)
			}
			board.Make(legal[random.IntN(len(legal))].Move())
		}
	}
}
