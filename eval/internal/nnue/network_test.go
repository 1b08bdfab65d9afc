package nnue

import (
	"math/rand/v2"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/internal/rubikseval"
	_ "github.com/cubist-engine/cubist/eval/internal/rubikseval"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/testutil"
)

func TestANarrowNetworkScoresLikeItselfPaddedWithDeadNeurons(t *testing.T) {
	for _, size := range []string{"8x5", "8x6", "5x6"} {
		board, _ := testutil.Game(t, engine.Rules{Variant: "rubiks", Board: size}, "").Snapshot(100)
		layout, random := rubikseval.Layouts(board)[0], rand.New(rand.NewPCG(1, 2))
		narrow := &Network{Width: 64, Bias: make([]int16, 4), Unit: 1 << 24, Weights: make([]int16, Size(layout, 64))}
		padded := &Network{Width: 128, Bias: make([]int16, 4), Unit: 1 << 24, Weights: make([]int16, Size(layout, 128))}
		for i := range narrow.Weights {
			narrow.Weights[i] = int16(random.IntN(100) - 45)
			padded.Weights[i/64*128+i%64] = narrow.Weights[i]
		}
		a, b := narrow.NewEvaluator(layout), padded.NewEvaluator(layout)
		for ply := 0; ply < 100 && board.Facts().Verdict == game.Open; ply++ {
			if a.Evaluate(board) != b.Evaluate(board) {
				t.Fatalf("%s: %d, want %d", board.FEN(), a.Evaluate(board), b.Evaluate(board))
			}
			legal := new(game.List).Legal(board)
			board.Make(legal[random.IntN(len(legal))].Move())
		}
	}
}
