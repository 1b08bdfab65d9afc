package chess_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/game"
)

func hints(b *chess.Board) map[game.Move]int {
	var list game.List
	b.HintedQuiet(&list)
	all := map[game.Move]int{}
	for _, scored := range list.All() {
		all[scored.Move()] = scored.Score()
	}
	return all
}

func TestHintsRankQuietMovesByWhatTheyDo(t *testing.T) {
	for name, c := range map[string]struct {
		rules chess.Rules
		// ranking has moves from the best hint to the worst.
		fen, ranking string
	}{
		"away from a lesser attacker":     {orthodox, "1r5k/6pp/4n3/7b/8/8/2N5/3R2QK w - - 0 1", "Ra1 Kh2 Qc5"},
		"away from an unanswered attack":  {orthodox, "3r3k/6pp/8/8/3N4/8/8/7K w - - 0 1", "Nb3 Kh2"},
		"not onto an unguarded square":    {orthodox, "3r3k/6pp/8/8/8/5N2/2P5/7K w - - 0 1", "Nh2 Nd4"},
		"nor a pawn":                      {orthodox, "3r3k/6pp/8/8/8/3P4/P7/7K w - - 0 1", "a3 d4"},
		"a check":                         {orthodox, "7k/8/8/8/8/8/8/R5K1 w - - 0 1", "Ra8+ Ra7"},
		"a threat to a greater piece":     {orthodox, "6rk/8/8/8/4N3/8/8/7K w - - 0 1", "Nf6 Nc3"},
		"a threat to a loose piece":       {orthodox, "7k/8/1n6/8/8/8/8/R6K w - - 0 1", "Rb1 Rc1"},
		"a threat by a pawn":              {orthodox, "7k/8/8/3r4/8/2P3P1/8/7K w - - 0 1", "c4 g4"},
		"a defence":                       {orthodox, "3r3k/6pp/8/8/3N4/8/8/R6K w - - 0 1", "Rd1 Rb1"},
		"an underpromotion":               {orthodox, "8/P7/8/7k/8/8/8/7K w - - 0 1", "Kh2 a8=R"},
		"a rotation, to the greater face": {cubic, "7k/8/8/8/8/8/P7/6K1[QN] w - - 0 1", "a2(Q) a2(N) Kf1"},
		"a rotation where it is safe":     {cubic, "1r5k/8/8/8/8/8/PP6/6K1[N] w - - 0 1", "a2(N) b2(N)"},
	} {
		b := board(t, c.rules, c.fen)
		all, ranking := hints(b), strings.Fields(c.ranking)
		for i, worse := range ranking[1:] {
			if above, below := all[move(t, b, ranking[i])], all[move(t, b, worse)]; above <= below {
				t.Errorf("%s: %s has %d, and %s has %d", name, ranking[i], above, worse, below)
			}
		}
	}
}

func TestHintsChangeNoMoveAndLeaveTheTacticalOnesAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 5))
	for _, rules := range []chess.Rules{orthodox, cubic} {
		b := board(t, rules, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
		for range 200 {
			var hinted game.List
			b.Tactical(&hinted)
			b.HintedQuiet(&hinted)
			legal := new(game.List).Legal(b)
			if !slices.EqualFunc(legal, hinted.All(), func(a, b game.ScoredMove) bool { return a == b || a.Move() == b.Move() && !a.Move().IsTactical() }) {
				t.Fatalf("the lists differ in %s", b.FEN())
			}
			if len(legal) == 0 {
				break
			}
			b.Make(legal[random.IntN(len(legal))].Move())
		}
	}
}
